import { describe, expect, test } from 'vitest';
import { explained } from '../../support/profiles';

/** Folded stacks in one file, from the short form `main:3 price:8 copy=400`. A frame without a line is a library's. */
function stacks(file: string, ...lines: string[]): string {
  const frame = (text: string) =>
    text.replace(/^(.+):(\d+)$/, `$1 (${file}:$2)`).replace(/^\w+$/, '$& (/usr/lib/x.py:1)');
  return lines
    .map((line) => `${line.replace(/=.*/, '').split(' ').map(frame).join(';')} ${line.split('=')[1]}\n`)
    .join('');
}

const inPython = (diff: string, base: string[], head: string[], circumstances = {}) =>
  explained({ 'a.py': diff }, stacks('a.py', ...base), stacks('a.py', ...head), circumstances);

describe('lines are carried through the diff', () => {
  const inserted = `
+# One.
+# Two.
 def work(items):
+    assert items
     a = hot(items)
     return cold(a)`;

  test('inserted lines move no cost', async () => {
    const { named, codes } = await inPython(inserted, ['work:2=900', 'work:3=100'], ['work:5=1000', 'work:6=110']);
    expect([named, codes]).toEqual([[], ['no-cause']]);
  });

  test('nor does a renamed file', async () => {
    const { named } = await explained(
      { 'a.py>b.py': inserted },
      stacks('a.py', 'work:2=900'),
      stacks('b.py', 'work:5=1100'),
    );
    expect(named).toEqual([]);
  });

  test('a rewritten hunk is compared as a whole, and named by its heaviest line', async () => {
    const diff = `
 def work(items):
-    return sum(parse(items))
+    parsed = parse(items)
+    ordered = sorted(parsed)
+    return sum(ordered)`;
    const base = ['work:2 parse=500'];
    expect((await inPython(diff, base, ['work:2 parse=480', 'work:3 sorted=90'])).named).toEqual([]);
    expect((await inPython(diff, base, ['work:2 parse=500', 'work:3 sorted=900'])).named).toEqual(['a.py:3 500>1400']);
  });

  test('a hot loop that becomes a function of its own is no suspect', async () => {
    const diff = `
+def digest(items):
+    h = 0
+    for i in items:
+        h = mix(h, i)
+    return h
+
 def work(items):
     first = items[0]
-    value = 0
-    for item in items:
-        value = mix(value, item)
+    value = digest(items)
     return value + first`;
    expect((await inPython(diff, ['work:5=900', 'work:6=100'], ['work:9 digest:4=1050', 'work:10=100'])).named).toEqual(
      [],
    );
  });

  test('nor is a function that is split in two around lines that stay', async () => {
    const diff = `
 def work(items):
     first = items[0]
+    return digest(items)
+
+def digest(items):
     for item in items:
         mix(item)`;
    expect((await inPython(diff, ['work:4=900'], ['work:3 digest:7=1050'])).named).toEqual([]);
  });

  test('nor is a function that moves to another file', async () => {
    const body = (sign: string) => `${sign}def hot(items):\n${sign}    return sum(item * item for item in items)`;
    const diffs = { 'a.py': ` import b\n${body('-')}`, 'b.py': ` import math\n${body('+')}` };
    expect((await explained(diffs, stacks('a.py', 'hot:3=900'), stacks('b.py', 'hot:3=1100'))).named).toEqual([]);
  });
});

describe('who answers for growth', () => {
  test('the deepest touched line, also for what a library spends', async () => {
    const diff = `
 def main():
-    price(order)
+    price(order, strict=True)
 def price(order, strict=False):
-    lines = order.lines
+    lines = deepcopy(order.lines)
     return total(lines)`;
    const rest = 'main:2 price:5=300';
    const { suspects } = await inPython(diff, ['main:2 price:4=5', rest], ['main:2 price:4 deepcopy inner=400', rest]);
    expect(suspects).toMatchObject([{ line: 4, function: 'price', base: 5, head: 400, delta: 395, changed: true }]);
    expect(suspects[0]?.path.map((step) => step.function)).toEqual(['main', 'price', 'deepcopy']);
  });

  test('an untouched line, when no change bears on it', async () => {
    const diff = ' def work():\n     hot()\n     cold()\n def other():\n+    pass';
    const { suspects } = await inPython(diff, ['work:2=200', 'work:3=300'], ['work:2=900', 'work:3=300']);
    expect(suspects).toMatchObject([{ line: 2, base: 200, head: 900, changed: false }]);
  });

  test.each([
    [
      'lookup',
      ' def rate(key):\n-    if key in known:\n-        return known[key]\n     value = compute(key)\n     known[key] = value',
      4,
      2,
      2,
    ],
    [
      'store',
      ' def rate(key):\n     if key in known: return known[key]\n     value = compute(key)\n-    known[key] = value\n     return value',
      3,
      3,
      4,
    ],
    ['decorator', '-@cache\n def rate(key):\n     return compute(key)', 3, 2, 1],
  ])(
    "a cache's deleted %s, where it stood, though the caller's line changed too",
    async (_, diff, before, after, line) => {
      const main = ' def main():\n-    rate(region)\n+    rate(region.strip())\n     other()';
      const side = (at: number, cost: number) => `main (m.py:2);rate (a.py:${at}) ${cost}\nmain (m.py:3) 400\n`;
      const { suspects } = await explained({ 'a.py': diff, 'm.py': main }, side(before, 10), side(after, 800));
      expect(suspects).toMatchObject([{ file: 'a.py', line, kind: 'deleted', changed: true, delta: 790 }]);
    },
  );

  test('a changed constant that the function uses, rather than a harmless line in it', async () => {
    const diff = `
-ROUNDS = 10
+ROUNDS = 40
 def work(x):
+    assert x
     for _ in range(ROUNDS):
         x = mix(x)`;
    expect((await inPython(diff, ['work:4=300'], ['work:5=1200'])).named).toEqual(['a.py:1 300>1200']);
  });

  test('a member that became a list in another method', async () => {
    const diff = `
 class Index:
     def __init__(self):
-        self.seen = set()
+        self.seen = []
     def has(self, key):
+        assert key
         return key in self.seen`;
    expect((await inPython(diff, ['has:5=20'], ['has:6=900'])).named).toEqual(['a.py:3 20>900']);
  });

  test('a constant of a function whose result the line uses, and then the line', async () => {
    const diff = `
-BUCKETS = 512
+BUCKETS = 4
 def slot(key):
     return hash(key) % BUCKETS
 def find(key):
     at = slot(key)
     return key in table[at]`;
    expect((await inPython(diff, ['find:6=90'], ['find:6=900'])).named).toEqual(['a.py:1 90>900', 'a.py:6 90>900']);
  });

  test('a touched line that does nothing new, and then the constant that feeds it', async () => {
    const diff = `
-WINDOW = 8
+WINDOW = 800
 def mean(times):
     recent = times[-WINDOW:]
-    return sum(recent) / len(recent)
+    return sum(recent) // len(recent) + 1`;
    expect((await inPython(diff, ['mean:4=90'], ['mean:4=900'])).named).toEqual(['a.py:4 90>900', 'a.py:1 90>900']);
  });

  test('the constant first, when an untouched line that it feeds grew too', async () => {
    const diff = `
-WINDOW = 8
+WINDOW = 800
 def mean(times):
     recent = times[-WINDOW:]
-    return sum(recent) / len(recent)
+    return sum(recent) // len(recent)`;
    const { named } = await inPython(diff, ['mean:3=20', 'mean:4=90'], ['mean:3=200', 'mean:4=900']);
    expect(named).toEqual(['a.py:1 20>1010', 'a.py:4 20>1010']);
  });

  test('the line that gives a thread more to do, though it is on none of its stacks', async () => {
    const diff = `
 def main():
-    pool.map(work, range(16))
+    pool.map(work, range(48))
 def work(day):
     total(parse(day))
 def parse(day):
     return split(day)
 def total(rows):
     return sum(rows)`;
    const side = (times: number) => [
      `work:4=${100 * times}`,
      `work:4 parse:6=${200 * times}`,
      `work:4 total:8=${300 * times}`,
    ];
    expect((await inPython(diff, side(1), side(3))).named).toEqual(['a.py:2 600>1800']);
  });

  test('a second recursive call, rather than a number that the function uses', async () => {
    const diff = `
-WIDTH = 60
+WIDTH = 72
 def html(section):
     body = escaped(section.text[:WIDTH])
-    return body + html(section.rest)
+    return body + (html(section.rest) and html(section.rest))`;
    const { named } = await inPython(diff, ['html:3=300', 'html:4=100'], ['html:3=1500', 'html:4=500']);
    expect(named[0]).toBe('a.py:4 400>2000');
  });

  test('a line that empties a cache, and then the touched line that fills it', async () => {
    const diff = `
 def grade(essay):
+    speller.reset()
     for word in essay:
-        if speller.closest(word) != word:
+        if not speller.closest(word) == word:
             return 0`;
    const { named } = await inPython(diff, ['grade:3 closest=50'], ['grade:4 closest=900']);
    expect(named).toEqual(['a.py:2 50>900', 'a.py:4 50>900']);
  });

  test('the deleted mark that setting up is done, though a line of the setting up changed too', async () => {
    const diff = `
 def prepare(self):
-    self.gain = curve(256)
+    self.gain = curve(size=256)
     self.bias = offsets()
-    self.ready = True
 def row(self):
     if not self.ready:
         self.prepare()`;
    const head = ['row:6 prepare:2=500', 'row:6 prepare:3=400'];
    const { suspects } = await inPython(diff, ['row:7 prepare:2=5', 'row:7 prepare:3=4'], head);
    expect(suspects).toMatchObject([{ line: 4, kind: 'deleted', delta: 891 }]);
  });

  test('of two numbers that could feed the line, the one that changed by the larger factor comes first', async () => {
    const diff = `
-BUCKETS = 4_096
+BUCKETS = 16
 def slot(key):
-    return (key * 31) % BUCKETS
+    return (key * 33) % BUCKETS
 def find(key):
     return key in table[slot(key)]`;
    expect((await inPython(diff, ['find:5=90'], ['find:5=900'])).named[0]).toBe('a.py:1 90>900');
  });

  test('but a number that was only doubled does not come before an edit of that function', async () => {
    const diff = `
-LONGEST = 32
+LONGEST = 64
 def slot(key):
-    return hash(key[:LONGEST])
+    return hash(type(key[:LONGEST]))
 def find(key):
     return key in table[slot(key)]`;
    expect((await inPython(diff, ['find:5=90'], ['find:5=900'])).named[0]).toBe('a.py:3 90>900');
  });

  test('a cache that became smaller, though a line of its function changed too', async () => {
    const diff = `
-@lru_cache(maxsize=1024)
+@lru_cache(maxsize=2)
 def route(path):
-    if is_digits(path):
+    if is_number(path):
         return ":id"
     return tidy(path)`;
    const { named } = await inPython(diff, ['route:5=1'], ['route:3=300', 'route:5=400']);
    expect(named).toEqual(['a.py:1 1>700']);
  });

  test('a pattern in a long string, and not the documentation', async () => {
    const diff = `
 LINE = re.compile(
     r"""
-(?P<host>\\S+)
+(?P<host>.*.*)
 """)
 def add(line):
-    """Adds a line."""
+    """Counts a line."""
     found = LINE.match(line)
+    assert found`;
    expect((await inPython(diff, ['add:7=50'], ['add:7=900'])).named).toEqual(['a.py:3 50>900']);
  });

  test('an argument on a later line of the same call, rather than a condition above it', async () => {
    const diff = `
 def load(keys):
-    if not keys:
+    if len(keys) == 0:
         return []
     return fetch(
         keys,
-        batch,
+        None,
     )`;
    expect((await inPython(diff, ['load:4 fetch=50'], ['load:4 fetch=900'])).named).toEqual(['a.py:6 50>900']);
  });

  test('a space inside a string, which no formatter would change', async () => {
    const diff = " function words(text) {\n-  return text.split(' ');\n+  return text.split('');\n }";
    const { suspects } = await explained({ 'a.js': diff }, 'words (a.js:2) 50\n', 'words (a.js:2) 900\n');
    expect(suspects).toMatchObject([{ line: 2, changed: true }]);
  });

  test("a copy, also for what freeing it costs below a caller's harmless edit", async () => {
    const diff = `
 def main():
-    return reach(graph)
+    return 1 + reach(graph)
 def reach(graph):
     return len(label(graph))
 def label(graph):
-    return graph.name
+    return copy(graph.name)`;
    const head = ['main:2 reach:4 free=500', 'main:2 reach:4 label:6 copy=400'];
    expect((await inPython(diff, ['main:2 reach:4=50'], head)).named).toEqual(['a.py:6 0>850']);
  });

  test('a changed line, when the baseline was over before a sample fell in the project', async () => {
    const diff = ' def work():\n-    return known\n+    return compute()';
    expect((await inPython(diff, ['startup=8'], ['startup=8', 'work:2=900'])).named).toEqual(['a.py:2 0>900']);
  });

  test('a small growth with no reason in the diff is a side effect of a large one', async () => {
    const diff = ' def a():\n-    x = one()\n+    x = two()\n def b():\n     hot()\n def c():\n     warm()';
    const { named } = await inPython(diff, ['a:2=50', 'b:4=50', 'c:6=900'], ['a:2=3000', 'b:4=300', 'c:6=900']);
    expect(named).toEqual(['a.py:2 50>3000']);
  });

  const loop = `
 def main():
-    work(items)
+    for _ in range(4):
+        work(items)
 def work(items):
     a = parse(items)
-    return sum(a)
+    return reduce(add, a)`;

  test("the caller, when the callee's touched line grew no more than its other lines", async () => {
    const head = ['main:3 work:5=800', 'main:3 work:6=1600'];
    expect((await inPython(loop, ['main:2 work:4=200', 'main:2 work:5=400'], head)).named).toEqual(['a.py:3 600>2400']);
  });

  test('both, when the profile cannot tell them apart', async () => {
    const { named, codes } = await inPython(loop, ['main:2 work:5=400'], ['main:3 work:6=1600']);
    expect([named, codes]).toEqual([['a.py:6 400>1600', 'a.py:3 400>1600'], ['rivals']]);
  });

  test('the caller, when Callgrind counts more calls at the same cost each', async () => {
    const side = (call: number, line: number, calls: number) =>
      `events: Ir\nfl=a.py\nfn=main\ncfn=work\ncalls=${calls} ${line}\n${call} ${calls * 400}\nfn=work\n${line} ${calls * 400}\n`;
    expect((await explained({ 'a.py': loop }, side(2, 5, 1), side(3, 6, 4))).named).toEqual(['a.py:3 400>1600']);
  });

  test('a new call, when the touched code that it calls costs its old callers no more', async () => {
    const diff = `
 def main():
     work(items)
+    audit = work(history)
 def work(items):
-    return sum(items)
+    return reduce(add, items)`;
    const { named } = await inPython(diff, ['main:2 work:4=300'], ['main:2 work:5=310', 'main:3 work:5=900']);
    expect(named).toEqual(['a.py:3 0>900']);
  });

  test('with names alone, the changed line within the function, and a note says so', async () => {
    const diff = `
 fn price(order: &Order) -> u64 {
+    let count = 1;
     let first = order.id;
-    let lines = &order.lines;
+    let lines = order.lines.clone();
     total(lines) + first
 }`;
    const side = (cloning: number) =>
      `shop::main;shop::price 300\nshop::main;shop::price;<alloc::vec::Vec<T> as core::clone::Clone>::clone ${cloning}\n`;
    const { named, codes } = await explained({ 'src/main.rs': diff }, side(0), side(500));
    expect([named, codes]).toEqual([['src/main.rs:4 0>500'], ['functions-only']]);
  });
});

test('with names alone, a changed line in a loop comes before one that runs once', async () => {
  const diff = `
 function list(pages) {
-  const titles = [];
+  let titles = [];
   for (const page of pages) {
-    titles.push(page);
+    titles = [...titles, page];
   }
 }`;
  expect((await explained({ 'a.js': diff }, 'list 50\n', 'list 900\n')).named).toEqual(['a.js:4 50>900']);
});

describe('what is no growth', () => {
  const diff = ' def a():\n-    x = one()\n+    x = two()\n def b():\n     hot()\n def c():\n     warm()';
  const of = (a: number, b: number, c: number) => [`a:2=${a}`, `b:4=${b}`, `c:6=${c}`];

  test.each([
    ['drift of 30%', of(5000, 5000, 500), of(6500, 5000, 500)],
    ['drift in both directions', of(100, 5000, 5000), of(100, 6400, 3700)],
    ['a few samples', of(2, 300, 100), of(9, 300, 100)],
    ['a wait for a core, during which one line is sampled', of(9, 300, 200), of(36, 310, 230)],
    ['a machine that is twice as slow', of(500, 800, 400), of(1100, 1600, 780)],
    ['the larger share that an improvement leaves', of(900, 500, 400), of(100, 500, 400)],
  ])('%s', async (_, base, head) => {
    expect((await inPython(diff, base, head)).named).toEqual([]);
  });

  test("the measured change counts although a harness's setting up costs the same on both sides", async () => {
    const side = (cost: number) => `criterion::run;a (a.py:2) ${cost}\nb (a.py:4) 200\n`;
    const { named } = await explained({ 'a.py': diff }, side(1000), side(800), { measuredRatio: 6 });
    expect(named).toEqual(['a.py:2 1000>5760']);
  });

  test('equal totals are compared by shares, and a note says so', async () => {
    const { named, codes } = await inPython(diff, of(500, 300, 200), of(660, 200, 140));
    expect([named, codes]).toEqual([['a.py:2 500>660'], ['shares']]);
  });

  test.each([[{ measuredRatio: 2 }], [{ iterations: { base: 100, head: 50 } }]])('or scaled by %o', async (known) => {
    const { named, codes, totals } = await inPython(diff, ['a:2=1000'], ['a:2=1000'], known);
    expect([named, codes, totals]).toEqual([['a.py:2 1000>2000'], ['scaled'], { base: 1000, head: 1000 }]);
  });
});

describe("which frames are the project's", () => {
  const diffs = { 'src/shop/sort.py': ' def order(x):\n-    return x\n+    return sorted(x)' };

  test.each([
    '/tmp/checkout/src/shop/sort.py',
    'shop/sort.py',
    'sort.py',
    'C:\\ci\\src\\shop\\sort.py',
    '/env/lib/python3.11/site-packages/shop/sort.py',
  ])('those in %s', async (path) => {
    const { named } = await explained(diffs, `order (${path}:2) 100\n`, `order (${path}:2) 900\n`);
    expect(named).toEqual(['src/shop/sort.py:2 100>900']);
  });

  test("not those in a library's file of the same name", async () => {
    const side = (count: number) => `order (/ci/src/shop/sort.py:2);merge (/opt/other/sort.py:1) ${count}\n`;
    expect((await explained(diffs, side(100), side(900))).suspects[0]?.path.at(-1)).toEqual({ function: 'merge' });
  });

  test('with none, a note says how to get them', async () => {
    const { named, codes } = await explained(diffs, 'memcpy 100\n', 'order (sort.py:2) 900\n');
    expect([named, codes]).toEqual([[], ['no-cause', 'no-project-code']]);
  });
});

test('profiles of different things are refused', async () => {
  await expect(explained({}, 'a 1\n', 'events: Ir\nfn=a\n1 5\n')).rejects.toThrow(
    "counts samples and head's counts instructions",
  );
});

test('the flame graph joins a renamed function, and lists each frame before its callees, the heaviest first', async () => {
  const diff = ' def main():\n     small()\n-    old()\n+    new()\n-def old():\n+def new():\n     spin()';
  const graph = (
    await inPython(diff, ['main:2 small=30', 'main:3 old:5=50'], ['main:2 small=30', 'main:3 new:5=200'])
  ).flameGraph();
  expect(
    graph.function.map((id, at) => [graph.functions[id], graph.depth[at], graph.base?.[at], graph.head[at]]),
  ).toEqual([
    [{ name: 'all' }, 0, 80, 230],
    [{ name: 'main', file: 'a.py', line: 1 }, 1, 80, 230],
    [{ name: 'new', file: 'a.py', line: 4 }, 2, 50, 200],
    [{ name: 'small' }, 2, 30, 30],
  ]);
});
