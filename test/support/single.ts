/** Stands in for pytest. It reports the times in `costs.txt`, in seconds, and takes a node id as a prefix. */
const PYTEST = String.raw`for word; do case $word in *::*) id=$word;; --benchmark-json=*) out=$(echo "$word" | cut -d= -f2-);; esac; done
while read -r name cost; do
  case test_speed.py::$name in "$id"*) grep -q "def $name(" test_speed.py &&
    echo "{\"fullname\": \"test_speed.py::$name\", \"stats\": {\"mean\": $cost, \"median\": $cost, \"stddev\": 0.01, \"rounds\": 9}}";; esac
done < costs.txt | paste -sd, | sed 's/^/{"machine_info": {}, "benchmarks": [/; s/$/]}/' > "$out"
`;

export const SPEED_TESTS = `def test_sort(benchmark):
    benchmark(sorted, [])

def test_sort_more(benchmark):
    benchmark(sorted, [1])

def test_plain():
    pass
`;

/** A project of two benchmarks that start at once. */
export const SELECTABLE = {
  'test_speed.py': SPEED_TESTS,
  'costs.txt': 'test_sort 1\ntest_sort_more 1\n',
  pytest: PYTEST,
  'hotpath/benchmarks.toml': '[speed]\ncommand = ["sh", "pytest", "--benchmark-json={out}/all.json"]\n',
};

export const SLOWER = { 'costs.txt': 'test_sort 1.5\ntest_sort_more 3\ntest_new 1\n' };
