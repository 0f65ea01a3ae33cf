// `explain` with its default profilers. A test is skipped when its programs are not on PATH.
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import type { TestWorkspace } from '../support/lsp-workspace';
import { commit, committed } from '../support/measuring';
import { describeWith } from '../support/skipping';

/** An example in a repository of its own, with its regression not yet committed. */
function regressed(example: string): TestWorkspace {
  const workspace = committed({ '.gitignore': 'target\n__pycache__\n.pytest_cache\n' });
  cpSync(`examples/${example}`, workspace.root, {
    recursive: true,
    filter: (path) => !/\b(?:target|\.hotpath)$/.test(path),
  });
  workspace.git('apply', '--reverse', 'regression.patch');
  commit(workspace, {});
  workspace.git('apply', 'regression.patch');
  return workspace;
}

function firstSuspect({ root }: TestWorkspace, ...args: string[]): string {
  const { stdout, stderr } = cli(root, ['explain', '--against', 'HEAD', '--format', 'json', ...args]);
  const [suspect] = JSON.parse(stdout || '{"suspects": []}').suspects;
  return suspect ? `${suspect.file}:${suspect.line}` : stdout + stderr;
}

describeWith('cargo', 'valgrind')('Rust', () => {
  test("the allocations of a program under hotpath, chosen by the example's results", () => {
    expect(firstSuspect(regressed('orders'))).toBe('src/pricing.rs:19');
  });

  test('the time of one Criterion benchmark', () => {
    expect(firstSuspect(regressed('criterion'))).toMatch(/^src\/lib\.rs:[3-9]$/);
  });
});

describeWith('py-spy', 'pytest')('Python', () => {
  test('one test of pytest-benchmark', () => {
    expect(firstSuspect(regressed('pytest-benchmark'))).toBe('contacts.py:9');
  });

  test('a program that crashes halfway is not explained', () => {
    const workspace = committed({
      'main.py': 'sum(range(30_000_000))\n',
      'hotpath/benchmarks.toml': '[default]\ncommand = ["python3", "main.py"]\n',
    });
    workspace.write({ 'main.py': `${workspace.read('main.py')}raise SystemExit(3)\n` });
    expect(firstSuspect(workspace)).toContain('exited with status 3');
  });
});

test('TypeScript that is bundled on each side, behind `npm run`', () => {
  const source = (lookup: string) => `interface Row {
  id: number;
}

export function repeats(rows: Row[]): number {
  const ids = rows.map((row) => row.id);
  const known = new Set(ids);
  let found = 0;
  for (const row of rows) {
    if (${lookup}) found++;
  }
  return found;
}
`;
  const build = [
    `${process.cwd()}/node_modules/.bin/esbuild`,
    'src/main.ts',
    '--bundle',
    '--sourcemap',
    '--outfile=dist/main.js',
  ];
  const workspace = committed({
    '.gitignore': 'dist\n',
    'package.json': '{"scripts": {"bench": "node dist/main.js"}}',
    'src/rows.ts': source('known.has(row.id + 1)'),
    'src/main.ts':
      "import { repeats } from './rows';\n\nconst rows = Array.from({ length: 3000 }, (_, id) => ({ id }));\nfor (let i = 0; i < 1000; i++) repeats(rows);\n",
    'hotpath/benchmarks.toml': `[default]\nbuild = ${JSON.stringify(build)}\ncommand = ["npm", "run", "bench"]\n`,
  });
  workspace.write({ 'src/rows.ts': `// Rows.\n${source('ids.includes(row.id + 1)')}` });
  expect(firstSuspect(workspace)).toBe('src/rows.ts:11');
});
