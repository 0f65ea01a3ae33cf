// Programs of other shapes than the shop's: several packages, threads, recursion, generators, inlining and source maps.
import { resolve } from 'node:path';
import type { Program } from './trial';

const weblog: Program = {
  language: 'Python log reader',
  folder: 'weblog',
  setups: { 'py-spy': 'command = ["python3", "report.py"]' },
  planted: [
    {
      kind: 'costly call in a generator, in a renamed file',
      culprit: [['weblog/reader.py', '"at": seconds(clock)', '"at": time.strptime(clock, "%H:%M:%S")']],
    },
    { kind: 'constant in another file', culprit: [['weblog/settings.py', 'WINDOW = 8', 'WINDOW = 800']] },
    {
      kind: 'lost cache in a recursion',
      culprit: [['weblog/summary.py', '    if (a, b) in known:\n        return known[a, b]\n', '']],
    },
    { kind: 'default argument', culprit: [['weblog/reader.py', 'rounds=1', 'rounds=12']] },
    { kind: 'larger argument, for a thread', culprit: [['report.py', 'range(1, 17)', 'range(1, 49)']] },
  ],
  decoys: [
    [
      ['report.py', 'weblog.reader', 'weblog.parser'],
      ['weblog/reader.py', 'def seconds', '# Times are local.\n\n\ndef seconds'],
      ['weblog/summary.py', 'self.pages.get(page, 0) + 1', '1 + self.pages.get(page, 0)'],
      ['weblog/reader.py', 'weblog/parser.py'],
    ],
    [
      [
        'weblog/summary.py',
        '        self.worst = max(self.worst, sum(recent) / len(recent))',
        '        mean = sum(recent) / len(recent)\n        if mean > self.worst:\n            self.worst = mean',
      ],
      ['weblog/settings.py', 'SEPARATOR', 'VERSION = 2\nSEPARATOR'],
      ['weblog/reader.py', 'user.encode()', 'user.encode("utf-8")'],
    ],
  ],
};

const ESBUILD = [resolve('node_modules/.bin/esbuild'), 'src/build.ts', '--bundle', '--sourcemap', '--outdir=dist'];

const site: Program = {
  language: 'TypeScript site builder',
  folder: 'site',
  setups: { 'V8, source map': `build = ${JSON.stringify(ESBUILD)}\ncommand = ["node", "dist/build.js"]` },
  planted: [
    {
      kind: 'clone in an async function',
      culprit: [['src/render.ts', 'await load();', 'structuredClone(await load());']],
    },
    { kind: 'option in another file', culprit: [['src/options.ts', 'checkLinks: false', 'checkLinks: true']] },
    {
      kind: 'sort in a recursive generator',
      culprit: [
        [
          'src/tree.ts',
          'of section.children) {',
          "of section.children.toSorted((a, b) => a.title.localeCompare(b.title, 'en', { numeric: true }))) {",
        ],
      ],
    },
    {
      kind: 'quadratic copy',
      cost: 'bytes',
      culprit: [['src/render.ts', 'contents.push(section.title);', 'contents = [...contents, section.title];']],
      support: [['src/render.ts', 'const contents', 'let contents']],
    },
    {
      kind: 'second recursive call',
      culprit: [
        [
          'src/render.ts',
          'body += html(child);',
          "body += child.title.endsWith('1.1') && !html(child) ? '' : html(child);",
        ],
      ],
    },
  ],
  decoys: [
    [
      ['src/render.ts', "'./tree'", "'./sections'"],
      ['src/build.ts', "'./tree'", "'./sections'"],
      ['src/tree.ts', '  title: string;', '  /** Unique within a page. */\n  title: string;'],
      ['src/options.ts', 'width: 60', 'width: 72'],
      ['src/tree.ts', 'src/sections.ts'],
    ],
    [
      ['src/render.ts', 'escaped(section.text.slice(0, options.width))', 'summary(section)'],
      [
        'src/render.ts',
        'function brokenLinks',
        'function summary({ text }: Section): string {\n  return escaped(text.slice(0, options.width));\n}\n\nfunction brokenLinks',
      ],
      ['src/build.ts', 'n++', 'n += 1'],
    ],
  ],
};

const words: Program = {
  language: 'Go word counter',
  folder: 'words',
  setups: { 'pprof, fixed time': 'command = ["go", "test", "-run=^$", "-bench=.", "./..."]' },
  planted: [
    {
      kind: 'costly call in a goroutine',
      culprit: [['count.go', 'strings.TrimSuffix(word, ",")', 'strings.ToUpper(strings.ReplaceAll(word, ",", ""))']],
    },
    {
      kind: 'inlined function',
      culprit: [['text/split.go', "c == ' ' || c == '\\n'", 'strings.ContainsAny(string(rune(c)), " \\n\\t\\r")']],
    },
    {
      kind: 'lost capacity',
      cost: 'bytes',
      culprit: [['text/split.go', 'words := make([]string, 0, strings.Count(text, " ")+1)', 'var words []string']],
      support: [['text/split.go', 'import "strings"\n\n', '']],
    },
    { kind: 'constant in another file', culprit: [['table/limits.go', 'Buckets = 512', 'Buckets = 4']] },
    { kind: 'copied receiver', culprit: [['table/table.go', '(t *Table) slot', '(t Table) slot']] },
  ],
  decoys: [
    [
      ['table/table.go', 'type Table struct', '// Table counts words.\n// Its zero value is empty.\ntype Table struct'],
      ['table/table.go', 'found.count++', 'found.count += 1'],
      ['table/limits.go', 'Longest = 32', 'Longest = 64'],
      ['count.go', 'commonest.go'],
    ],
    [
      ['text/split.go', 'for i := 0; i < len(text); i++ {', 'for i := range []byte(text) {'],
      ['table/table.go', 'hash*31 + uint32(word[i])', 'hash*33 + uint32(word[i])'],
      ['count.go', '\tvar group', '\tif len(documents) == 0 {\n\t\treturn nil\n\t}\n\tvar group'],
    ],
  ],
};

const calc: Program = {
  language: 'Rust calculator',
  folder: 'calc',
  setups: { 'Callgrind, DHAT': 'command = ["cargo", "run", "--quiet", "--release"]' },
  planted: [
    {
      kind: 'clone in a recursion',
      culprit: [['src/parse.rs', 'Box::new(left), Box::new(right)', 'Box::new(left), Box::new(right.clone())']],
    },
    {
      kind: 'inlined function',
      culprit: [
        [
          'src/parse.rs',
          "byte.is_ascii_digit().then(|| u64::from(byte - b'0'))",
          'char::from(byte).to_string().parse().ok()',
        ],
      ],
    },
    {
      kind: 'clone for each thread',
      cost: 'bytes',
      culprit: [['src/main.rs', 'Arc::clone(&formulas)', 'formulas.to_vec()']],
    },
    {
      kind: 'check at every level of a recursion',
      culprit: [
        ['src/eval.rs', '            let first', '            assert!(height(left) < 100);\n            let first'],
      ],
    },
  ],
  decoys: [
    [
      ['src/main.rs', 'mod eval;', 'mod evaluate;'],
      ['src/main.rs', 'eval::value', 'evaluate::value'],
      ['src/parse.rs', '#[derive(Clone)]', '/// A formula, as a tree.\n#[derive(Clone, Debug)]'],
      ['src/eval.rs', 'src/evaluate.rs'],
    ],
    [
      [
        'src/parse.rs',
        '    let mut number = 0;',
        '    number(text, at)\n}\n\nfn number(text: &[u8], at: &mut usize) -> Expression {\n    let mut number = 0;',
      ],
      ['src/eval.rs', '1 + height(left).max(height(right))', 'u64::max(height(left), height(right)) + 1'],
      ['src/main.rs', 'println!("{total}")', 'println!("total: {total}")'],
    ],
  ],
};

export const SHAPES = [weblog, site, words, calc];
