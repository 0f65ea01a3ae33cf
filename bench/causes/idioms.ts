// Regressions that come from a language's own features: references, decorators, coroutines, generics and closures.
import type { Program } from './trial';

const routes: Program = {
  language: 'C++ route finder',
  folder: 'routes',
  setups: {
    'Callgrind, DHAT':
      'build = ["c++", "-std=c++17", "-O2", "-g", "-o", "shop", "graph.cpp", "trips.cpp"]\ncommand = ["./shop"]',
  },
  planted: [
    {
      kind: 'parameter by value',
      culprit: [['graph.cpp', 'isOpen(const std::set<std::string> &seen', 'isOpen(std::set<std::string> seen']],
    },
    {
      kind: 'result by value, in a header',
      cost: 'bytes',
      culprit: [['graph.hpp', 'const std::vector<Road> &from', 'std::vector<Road> from']],
    },
    { kind: 'lost early exit', culprit: [['graph.cpp', '            break;\n', '']] },
    { kind: 'larger argument', culprit: [['trips.cpp', 'step < 6', 'step < 16']] },
  ],
  decoys: [
    [
      ['graph.cpp', 'int best = -1;', 'constexpr int unreachable = -1;\n    int best = unreachable;'],
      [
        'graph.hpp',
        '    int shortest',
        '    bool empty() const {\n        return roads_.empty();\n    }\n\n    int shortest',
      ],
      ['trips.cpp', 'long total', 'long long total'],
      ['trips.cpp', '%ld', '%lld'],
    ],
    [
      ['graph.cpp', 'seen.count(road.to) == 0', 'seen.find(road.to) == seen.end()'],
      ['graph.cpp', 'while (!queue.empty())', 'while (queue.size() > 0)'],
      ['trips.cpp', 'id < 60; id++', 'id < 60; ++id'],
    ],
  ],
};

const crawl: Program = {
  language: 'Python crawler',
  folder: 'crawl',
  setups: { 'py-spy, Memray': 'command = ["python3", "crawler.py"]' },
  planted: [
    {
      kind: 'lost cache of a property',
      culprit: [['page.py', '@cached_property', '@property']],
    },
    { kind: 'quadratic lookup in a coroutine', culprit: [['crawler.py', 'not in index:', 'not in list(index):']] },
    { kind: 'slower pattern', culprit: [['page.py', `r'href="([^"]*)"'`, `r'(?:\\w|\\W){0,12}?href="([^"]*)"'`]] },
    {
      kind: 'pages kept alive',
      cost: 'bytes',
      culprit: [['crawler.py', 'index[link] = page.title', 'index[link] = page.html.split()']],
    },
  ],
  decoys: [
    [
      ['page.py', 'def __init__(self, html):', 'def __init__(self, html: str) -> None:'],
      ['crawler.py', 'async def visit(number, index):', 'async def visit(number: int, index: dict) -> int:'],
      ['page.py', 'self.html[:20]', 'self.html[:24]'],
    ],
    [
      [
        'page.py',
        '[link.lower() for link in LINK.findall(self.html)]',
        'list(map(str.lower, LINK.findall(self.html)))',
      ],
      ['crawler.py', 'total += sum(counts)', 'for count in counts:\n            total += count'],
      ['crawler.py', 'print(asyncio', 'if __name__ == "__main__":\n    print(asyncio'],
    ],
  ],
};

const sensor: Program = {
  language: 'Go time series',
  folder: 'sensor',
  setups: { 'pprof, fixed time': 'command = ["go", "test", "-run=^$", "-bench=."]' },
  planted: [
    {
      kind: 'first allocation',
      cost: 'bytes',
      culprit: [['sensor.go', 'range s.items[from:]', 'range append([]T{}, s.items[from:]...)']],
    },
    {
      kind: 'linear search',
      culprit: [
        [
          'sensor.go',
          'return sort.Search(len(readings), func(i int) bool {\n\t\treturn readings[i].At > at\n\t})',
          'return slices.IndexFunc(readings, func(reading Reading) bool {\n\t\treturn reading.At > at\n\t})',
        ],
      ],
      support: [['sensor.go', '"sort"', '"slices"']],
    },
    {
      kind: 'costly call in a closure',
      culprit: [['sensor.go', 'sum += reading.Value', 'sum += math.Pow(reading.Value, 1.01)']],
      support: [['sensor.go', 'import "sort"', 'import "math"\nimport "sort"']],
    },
  ],
  decoys: [
    [
      ['sensor.go', 'sum := 0.0', 'var sum float64'],
      [
        'sensor.go',
        '\treturn sum / float64(len(series.items)-from)',
        '\tcount := len(series.items) - from\n\treturn sum / float64(count)',
      ],
    ],
    [
      ['sensor.go', 'visit func(T)) {', 'yield func(T)) {'],
      ['sensor.go', 'visit(item)', 'yield(item)'],
      ['sensor.go', 'func Mean', '// Mean is of the readings after a time.\nfunc Mean'],
    ],
  ],
};

export const IDIOMS = [routes, crawl, sensor];
