import { posix } from 'node:path';
import { byManifest, filesNamed, type Setup } from '../setup';

const BENCHMARK = /^func Benchmark\w*\(\s*\w+ \*testing\.B\s*\)/m;
const OTHER_TEST = /^func (?:Test|Example|Fuzz)/m;
const MANIFEST = /^go\.mod$/;

export const setup: Setup = {
  manifest: MANIFEST,
  find(project) {
    const found = filesNamed(project, /_test\.go$/).filter((file) => BENCHMARK.test(project.read(file)));
    return byManifest(filesNamed(project, MANIFEST), found).map(([manifest, sources]) => {
      const folder = posix.dirname(manifest);
      const command = [
        ...['go', ...(folder === '.' ? [] : ['-C', folder])],
        ...['test', '-run', '^$', '-bench', '.', '-benchmem', '-benchtime', '200ms', './...'],
      ];
      // A new test of a new function would keep the baseline's package from compiling.
      const harness = sources.filter((file) => !OTHER_TEST.test(project.read(file)));
      return {
        folder,
        sources,
        table: { command, harness },
        sections: ['benchmarks.timing', 'benchmarks.alloc'],
        ci: [{ uses: 'actions/setup-go@v6', with: { 'go-version': 'stable' } }],
      };
    });
  },
  example: {
    path: 'bench_test.go',
    needs: 'Give it the package name of the files beside it.',
    text: `package main

import (
	"sort"
	"testing"
)

func BenchmarkSort(b *testing.B) {
	for i := 0; i < b.N; i++ {
		sort.Ints([]int{3, 1, 2})
	}
}
`,
  },
};
