// One small shop in five languages, and a search index, each with the usual kinds of regression.
import type { Program } from './trial';

const CLONE = 'needless clone';
const QUADRATIC = 'quadratic lookup';
const CACHE = 'lost cache';
const LIBRARY = 'costly library call';
const CALLER = 'more calls';
const CONSTANT = 'changed constant';

const rust: Program = {
  language: 'Rust',
  folder: 'rust',
  setups: { 'Callgrind, DHAT': 'command = ["cargo", "run", "--quiet", "--release"]' },
  planted: [
    {
      kind: CLONE,
      cost: 'bytes',
      culprit: [['src/shop.rs', 'let cents = &order.cents;', 'let cents = std::hint::black_box(order.cents.clone());']],
    },
    { kind: CLONE, culprit: [['src/main.rs', 'shop::distinct(orders)', 'shop::distinct(&orders.to_vec())']] },
    {
      kind: QUADRATIC,
      culprit: [
        ['src/shop.rs', 'BTreeSet::new()', 'Vec::new()'],
        ['src/shop.rs', 'seen.insert(order.id)', 'seen.push(order.id)'],
      ],
      support: [['src/shop.rs', '{BTreeMap, BTreeSet}', 'BTreeMap']],
    },
    {
      kind: CACHE,
      culprit: [['src/shop.rs', '    if let Some(rate) = rates.get(&region) {\n        return *rate;\n    }\n', '']],
    },
    {
      kind: LIBRARY,
      culprit: [
        ['src/shop.rs', 'prefix.to_string() + &order.id.to_string()', 'format!("{prefix}{:>12.3}", order.id as f64)'],
      ],
    },
    {
      kind: CALLER,
      culprit: [
        [
          'src/main.rs',
          '    total += shop::checksum(orders);',
          '    for skipped in 0..3 {\n        total += shop::checksum(&orders[skipped..]);\n    }',
        ],
      ],
    },
  ],
  decoys: [
    [
      [
        'src/shop.rs',
        'pub type Rates',
        '// Rates are in tenths of a percent.\n// They never change while the program runs.\n\npub type Rates',
      ],
      ['src/shop.rs', 'let mut hash = 17;', 'let mut hash = 17;\n    debug_assert!(!orders.is_empty());'],
      ['src/main.rs', 'println!("{total}")', 'println!("total: {total}")'],
    ],
    [
      ['src/shop.rs', 'hash = (hash * 31 + amount)', 'hash = (amount + 31 * hash)'],
      [
        'src/shop.rs',
        'fn compute_rate',
        '#[allow(dead_code)]\nfn is_home(region: u64) -> bool {\n    region == 0\n}\n\nfn compute_rate',
      ],
      [
        'src/main.rs',
        'total += shop::price(order, rates);',
        'let priced = shop::price(order, rates);\n        total += priced;',
      ],
    ],
    [
      [
        'src/shop.rs',
        '    for amount in cents.iter() {\n        sum += amount % 251;',
        '    for each in cents.iter() {\n        sum += each % 251;',
      ],
      [
        'src/main.rs',
        '    let mut rates = Rates::new();',
        '    assert!(!orders.is_empty());\n    let mut rates = Rates::default();',
      ],
      ['src/shop.rs', 'pub fn distinct', '/// How many different ids there are.\npub fn distinct'],
    ],
  ],
};

const go: Program = {
  language: 'Go',
  folder: 'go',
  setups: {
    pprof: 'command = ["go", "test", "-run=^$", "-bench=.", "-benchtime=2500x", "./..."]',
    'pprof, fixed time': 'command = ["go", "test", "-run=^$", "-bench=.", "-benchtime=2s"]',
  },
  planted: [
    {
      kind: CLONE,
      cost: 'bytes',
      culprit: [['shop.go', 'cents := order.Cents', 'cents := append([]int(nil), order.Cents...)']],
    },
    {
      kind: QUADRATIC,
      culprit: [
        [
          'shop.go',
          'seen := map[int]bool{}\n\tfor _, order := range orders {\n\t\tif !seen[order.ID] {\n\t\t\tseen[order.ID] = true',
          'var seen []int\n\tfor _, order := range orders {\n\t\tif !slices.Contains(seen, order.ID) {\n\t\t\tseen = append(seen, order.ID)',
        ],
      ],
      support: [['shop.go', '"strconv"', '"slices"\n\t"strconv"']],
    },
    { kind: CACHE, culprit: [['shop.go', '\trates[region] = rate\n', '']] },
    {
      kind: LIBRARY,
      culprit: [
        [
          'shop.go',
          'prefix + strconv.Itoa(order.ID)',
          'fmt.Sprintf("%s%v%v", prefix, strconv.Itoa(order.ID), order.Cents[:4])',
        ],
      ],
      support: [['shop.go', '"strconv"', '"fmt"\n\t"strconv"']],
    },
    {
      kind: CALLER,
      culprit: [
        [
          'settle.go',
          '\t\ttotal += len(label(&orders[i]))\n',
          '\t\ttotal += len(label(&orders[i]))\n\t\ttotal += checksum(orders[:2])\n',
        ],
      ],
    },
    { kind: CONSTANT, culprit: [['shop.go', 'const rounds = 1', 'const rounds = 3']] },
  ],
  decoys: [
    [
      [
        'shop.go',
        'type Order struct',
        '// Order is what a customer asked for.\n// Its amounts are in cents.\n//\n// It is never changed.\ntype Order struct',
      ],
      ['shop.go', '\thash := 17\n', '\tif len(orders) == 0 {\n\t\treturn 0\n\t}\n\thash := 17\n'],
      ['settle.go', 'total := 0', 'var total int'],
    ],
    [
      ['shop.go', 'hash = (hash*31 + amount)', 'hash = (amount + 31*hash)'],
      ['shop.go', 'func computeRate', 'func IsHome(region int) bool {\n\treturn region == 0\n}\n\nfunc computeRate'],
      ['settle.go', 'total += price(&orders[i])', 'priced := price(&orders[i])\n\t\ttotal += priced'],
    ],
    [
      [
        'shop.go',
        'for _, amount := range cents {\n\t\tsum += amount % 251',
        'for _, each := range cents {\n\t\tsum += each % 251',
      ],
      ['shop.go', 'func Load', '// Load makes the same orders every time.\nfunc Load'],
      ['settle.go', 'total += distinct(orders)', 'total = total + distinct(orders)'],
    ],
  ],
};

const python: Program = {
  language: 'Python',
  folder: 'python',
  setups: {
    'py-spy, folded': 'command = ["python3", "main.py"]',
    'py-spy, speedscope':
      'profile = ["py-spy", "record", "-r", "250", "-s", "-f", "speedscope", "-o", "{out}/p.json", "--", "python3", "main.py"]',
  },
  planted: [
    {
      kind: CLONE,
      culprit: [
        ['shop.py', 'cents = order["cents"]', 'cents = copy.deepcopy(order["cents"][:6]) + order["cents"][6:]'],
      ],
      support: [['shop.py', 'import functools', 'import copy\nimport functools']],
    },
    {
      kind: QUADRATIC,
      culprit: [
        ['shop.py', 'seen = set()', 'seen = []'],
        ['shop.py', 'seen.add(', 'seen.append('],
      ],
    },
    { kind: CACHE, culprit: [['shop.py', '@functools.lru_cache(maxsize=None)\n', '']] },
    {
      kind: LIBRARY,
      culprit: [['shop.py', 'prefix + str(order["id"])', 'prefix + json.dumps(order)']],
      support: [['shop.py', 'import functools', 'import functools\nimport json']],
    },
    {
      kind: CALLER,
      culprit: [
        ['main.py', '    total += checksum(orders)', '    for _ in range(3):\n        total += checksum(orders)'],
      ],
    },
  ],
  decoys: [
    [
      [
        'shop.py',
        'def load(count):\n',
        'def load(count):\n    """Makes the same orders every time.\n\n    Amounts are in cents.\n    """\n',
      ],
      ['shop.py', '    digest = 17\n', '    assert orders\n    digest = 17\n'],
      ['main.py', 'print(total)', 'print("total:", total)'],
    ],
    [
      ['shop.py', '(digest * 31 + amount)', '(amount + 31 * digest)'],
      ['shop.py', 'def price(', 'def is_home(region):\n    return region == 0\n\n\ndef price('],
      ['main.py', 'total += price(order)', 'priced = price(order)\n        total += priced'],
    ],
    [
      [
        'shop.py',
        'for amount in cents:\n        subtotal += amount % 251',
        'for each in cents:\n        subtotal += each % 251',
      ],
      ['shop.py', 'def distinct(', '# Counts each id once.\ndef distinct('],
      ['main.py', 'total += settle(orders)', 'total = total + settle(orders)'],
    ],
  ],
};

const javascript: Program = {
  language: 'JavaScript',
  folder: 'js',
  setups: {
    'V8 inspector': 'command = ["node", "main.mjs"]',
    '--cpu-prof': 'profile = ["node", "--cpu-prof", "--cpu-prof-dir={out}", "main.mjs"]',
  },
  planted: [
    {
      kind: CLONE,
      cost: 'bytes',
      culprit: [['shop.mjs', 'const cents = order.cents;', 'const cents = [...order.cents];']],
    },
    { kind: CLONE, culprit: [['main.mjs', 'distinct(orders);', 'distinct(structuredClone(orders.slice(0, 300)));']] },
    {
      kind: QUADRATIC,
      culprit: [
        ['shop.mjs', 'const seen = new Set();', 'const seen = [];'],
        [
          'shop.mjs',
          'if (seen.has(order.id)) repeats++;\n    else seen.add(',
          'if (seen.some((id) => id === order.id)) repeats++;\n    else seen.push(',
        ],
      ],
    },
    { kind: CACHE, culprit: [['shop.mjs', '  if (rates.has(region)) return rates.get(region);\n', '']] },
    { kind: LIBRARY, culprit: [['shop.mjs', 'prefix + order.id;', "prefix + order.id.toLocaleString('en');"]] },
    {
      kind: CALLER,
      culprit: [
        [
          'main.mjs',
          '  total += checksum(orders);',
          '  for (let pass = 0; pass < 4; pass++) total += checksum(orders);',
        ],
      ],
    },
  ],
  decoys: [
    [
      [
        'shop.mjs',
        'export function load',
        '/**\n * Makes the same orders every time.\n * Amounts are in cents.\n */\nexport function load',
      ],
      ['shop.mjs', '  let hash = 17;', '  if (orders.length === 0) return 0;\n  let hash = 17;'],
      ['main.mjs', 'console.log(total)', "console.log('total:', total)"],
    ],
    [
      ['shop.mjs', '(hash * 31 + amount)', '(amount + 31 * hash)'],
      [
        'shop.mjs',
        'function computeRate',
        'export function isHome(region) {\n  return region === 0;\n}\n\nfunction computeRate',
      ],
      ['main.mjs', 'total += price(order);', 'const priced = price(order);\n    total += priced;'],
    ],
    [
      [
        'shop.mjs',
        'for (const amount of cents) {\n    sum += amount % 251;',
        'for (const each of cents) {\n    sum += each % 251;',
      ],
      ['shop.mjs', 'export function distinct', '// Counts each id once.\nexport function distinct'],
      ['main.mjs', 'total += settle(orders);', 'total = total + settle(orders);'],
    ],
  ],
};

const classes: Program = {
  language: 'JavaScript with classes',
  folder: 'search',
  setups: { 'V8 inspector': 'command = ["node", "bench.cjs"]' },
  planted: [
    {
      kind: QUADRATIC,
      culprit: [
        ['index.cjs', 'new Set(stopWords)', 'stopWords'],
        ['index.cjs', 'this.stopWords.has(word)', 'this.stopWords.includes(word)'],
      ],
    },
    { kind: CACHE, culprit: [['index.cjs', 'this.patterns.set(word, found);', 'this.patterns.set([word], found);']] },
    { kind: CONSTANT, culprit: [['index.cjs', 'const LIMIT = 5;', 'const LIMIT = 50;']] },
    { kind: 'lost early exit', culprit: [['index.cjs', '      if (++seen >= LIMIT) break;\n', '']] },
    {
      kind: CALLER,
      culprit: [
        [
          'bench.cjs',
          '    hits += index.search(',
          '    if (index.search(wordOf(turn % 40)) + index.search(wordOf(turn % 20)) === 0) continue;\n    hits += index.search(',
        ],
      ],
    },
  ],
  decoys: [
    [
      [
        'index.cjs',
        '  search(query) {\n',
        "  search(query) {\n    if (typeof query !== 'string') throw new TypeError('not a word');\n",
      ],
      ['index.cjs', 'return scores.size;', 'const { size } = scores;\n    return size;'],
      ['bench.cjs', 'total += ask(build());', '{\n  const index = build();\n  total += ask(index);\n}'],
    ],
    [
      ['index.cjs', '(scores.get(id) ?? 0) + 1', '(scores.get(id) || 0) + 1'],
      ['index.cjs', '  add(id, text) {', '  get size() {\n    return this.postings.size;\n  }\n\n  add(id, text) {'],
      ['bench.cjs', 'for (let turn = 0; turn < 1500; turn++)', 'for (let turn = 0; turn !== 1500; ++turn)'],
    ],
  ],
};

const COMPILE = 'build = ["cc", "-O1", "-g", "-o", "shop", "main.c", "shop.c"]';

const c: Program = {
  language: 'C',
  folder: 'c',
  setups: {
    Callgrind: `${COMPILE}\ncommand = ["./shop"]`,
    perf: `${COMPILE}\nprofile = ["sh", "-c", "perf record -q -e cpu-clock -F 500 --call-graph dwarf,8192 ./shop 1000 && perf script -F +srcline > {out}/perf.txt"]`,
  },
  planted: [
    {
      kind: CLONE,
      culprit: [
        [
          'shop.c',
          'const int *cents = order->cents;',
          'int cents[LINES];\n    for (int i = 0; i < LINES; i++) ((volatile int *)cents)[i] = order->cents[i] % 1009;',
        ],
      ],
    },
    { kind: QUADRATIC, culprit: [['shop.c', '#define BUCKETS 2048', '#define BUCKETS 4']] },
    { kind: CACHE, culprit: [['shop.c', '    if (rates[region]) return rates[region];\n', '']] },
    {
      kind: LIBRARY,
      culprit: [
        [
          'shop.c',
          "    text[0] = 'A' + order->region;\n    text[1] = 0;",
          '    snprintf(text, sizeof text, "%d %.3f", order->region, order->id / 7.0);',
        ],
      ],
    },
    {
      kind: CALLER,
      culprit: [
        [
          'main.c',
          '        total += label(&orders[i]);\n',
          '        total += label(&orders[i]);\n        total += checksum(orders, 2);\n',
        ],
      ],
    },
  ],
  decoys: [
    [
      [
        'shop.c',
        'static int rates[16];',
        '/*\n * One rate for each region.\n * Zero means that it is not known yet.\n */\nstatic int rates[16];',
      ],
      ['shop.c', '    unsigned long hash = 17;', '    if (count == 0) return 0;\n    unsigned long hash = 17;'],
      ['main.c', '"%lu\\n"', '"total: %lu\\n"'],
    ],
    [
      ['shop.c', '(hash * 31 + orders[i].cents[j])', '(orders[i].cents[j] + 31 * hash)'],
      [
        'shop.c',
        'static int compute_rate',
        'int is_home(int region) {\n    return region == 0;\n}\n\nstatic int compute_rate',
      ],
      ['main.c', 'total += price(&orders[i]);', 'unsigned long priced = price(&orders[i]);\n        total += priced;'],
    ],
    [
      [
        'shop.c',
        '    for (int i = 0; i < LINES; i++) {\n        sum += cents[i] % 251;',
        '    for (int line = 0; line < LINES; line++) {\n        sum += cents[line] % 251;',
      ],
      ['shop.c', 'unsigned long distinct', '// Counts each id once.\nunsigned long distinct'],
      ['main.c', 'total += settle(orders, ORDERS);', 'total = total + settle(orders, ORDERS);'],
    ],
  ],
};

export const SHOPS = [rust, go, python, javascript, c, classes];
