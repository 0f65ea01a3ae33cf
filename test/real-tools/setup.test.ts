// From a project that has benchmarks to a verdict, with each real tool. A test is skipped when its program is not on PATH.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { findTool } from '../../scripts/tools.mjs';
import { cli } from '../support/cli';
import { type Files, type TestWorkspace, under } from '../support/lsp-workspace';
import { commit, committed, verdictIn } from '../support/measuring';
import { describeWith } from '../support/skipping';

type Variables = Record<string, string>;

const IGNORED = 'target\nbuild\ndist\nnode_modules\n.yarn\n.pnp.*\n.gradle\n.venv\n__pycache__\n*.egg-info\n*.so\n';

/** The code under test does 1000 of something, in the one file that holds that number. */
function project(files: Files): TestWorkspace {
  return committed({ '.gitignore': IGNORED, ...files });
}

function sh({ root }: TestWorkspace, script: string, env: Variables = {}): void {
  execFileSync('sh', ['-ec', script], { cwd: root, env: { ...process.env, ...env }, stdio: 'pipe' });
}

function onPath(...folders: string[]): Variables {
  return { PATH: [...folders, process.env.PATH].join(delimiter) };
}

/** Only a baseline that runs its own code, and a working tree that runs no old build, can show the slowdown. */
function expectSlowdownFails(workspace: TestWorkspace, file: string, env: Variables = {}): void {
  const setUp = () => cli(workspace.root, ['setup', '--format', 'json'], { env }).json().written;
  expect(setUp()).toContain('hotpath/benchmarks.toml');
  commit(workspace, {});
  expect(setUp()).toEqual([]);
  workspace.write({ [file]: workspace.read(file).replace('1000', '100000') });
  const { status, state, said, stderr } = verdictIn(workspace, ['run', '--check'], env);
  // hotpath's policy judges allocations, and rightly warns that its caller's time grew too.
  const doubts = said.filter((line) => !line.startsWith('unjudged-regression'));
  expect({ status, state, doubts }, stderr.slice(-3000)).toEqual({ status: 1, state: 'regressed', doubts: [] });
  expect(workspace.git('status', '--porcelain')).toBe(`M ${file}`);
}

describeWith('cargo', 'valgrind')('Cargo', () => {
  const LIBRARY = 'pub fn squares() -> Vec<u64> {\n    (0..1000u64).map(|value| value * value).collect()\n}\n';
  const TARGET = '[[bench]]\nname = "squares"\nharness = false\n';
  const crate = (more: string, files: Files) => ({
    'Cargo.toml': `[package]\nname = "sums"\nversion = "0.1.0"\nedition = "2021"\n${more}`,
    'src/lib.rs': LIBRARY,
    ...files,
  });
  /** Each side builds every dependency, which takes minutes when they are optimised. */
  const QUICK = { CARGO_PROFILE_RELEASE_OPT_LEVEL: '0' };
  function locked(files: Files): TestWorkspace {
    const workspace = project(files);
    sh(workspace, 'cargo generate-lockfile');
    return workspace;
  }

  test('hotpath', () => {
    const files = crate('[dependencies]\nhotpath = "0.30"\n', {
      'src/lib.rs': `#[hotpath::measure]\n${LIBRARY}`,
      'examples/load.rs': '#[hotpath::main]\nfn main() {\n    (0..200).for_each(|_| drop(sums::squares()));\n}\n',
    });
    expectSlowdownFails(locked(files), 'src/lib.rs', QUICK);
  });

  test('Criterion, in a member of a workspace', () => {
    const files = crate(`[dev-dependencies]\ncriterion = { version = "0.8", default-features = false }\n${TARGET}`, {
      'benches/squares.rs': `fn squares(c: &mut criterion::Criterion) { c.bench_function("squares", |b| b.iter(sums::squares)); }
        criterion::criterion_group! {
          name = benches; config = criterion::Criterion::default().nresamples(1001); targets = squares
        }
        criterion::criterion_main!(benches);`,
    });
    const workspace = locked({ 'Cargo.toml': '[workspace]\nmembers = ["sums"]\n', ...under('sums', files) });
    expectSlowdownFails(workspace, 'sums/src/lib.rs', QUICK);
  });

  test('Divan, and a change that adds a bench target for a new function', () => {
    const measuring = (name: string) =>
      `#[divan::bench]\nfn ${name}() -> Vec<u64> { sums::${name}() }\nfn main() { divan::main() }\n`;
    const workspace = locked(
      crate(`[dev-dependencies]\ndivan = "0.1"\n${TARGET}`, { 'benches/squares.rs': measuring('squares') }),
    );
    expectSlowdownFails(workspace, 'src/lib.rs', QUICK);
    workspace.write({
      'Cargo.toml': workspace.read('Cargo.toml') + TARGET.replace('squares', 'cubes'),
      'src/lib.rs': workspace.read('src/lib.rs') + LIBRARY.replace('squares', 'cubes'),
      'benches/cubes.rs': measuring('cubes'),
    });
    const { state, stderr } = verdictIn(workspace, ['run'], QUICK);
    expect(state, stderr).toBe('regressed');
  });

  test('Gungraun, with the runner that the workflow installs', () => {
    const workspace = locked(
      crate(`[dev-dependencies]\ngungraun = "0.17"\n${TARGET}`, {
        'benches/squares.rs': `use gungraun::{library_benchmark, library_benchmark_group, main};
          #[library_benchmark]
          fn squares() -> Vec<u64> { sums::squares() }
          library_benchmark_group!(name = lists; benchmarks = squares);
          main!(library_benchmark_groups = lists);`,
      }),
    );
    cli(workspace.root, ['setup', '--ci', 'github']);
    const [, install = ''] =
      /run: (".*gungraun-runner.*")/.exec(workspace.read('.github/workflows/performance.yml')) ?? [];
    for (const folder of ['.github', 'hotpath']) workspace.remove(folder);
    sh(workspace, JSON.parse(install), { ...QUICK, CARGO_INSTALL_ROOT: workspace.path('../runner') });
    expectSlowdownFails(workspace, 'src/lib.rs', { ...QUICK, ...onPath(workspace.path('../runner/bin')) });
  });
});

describeWith('python3', 'cc')('pytest-benchmark', () => {
  const MANIFEST = `[build-system]\nrequires = ["setuptools"]\nbuild-backend = "setuptools.build_meta"
[project]\nname = "sums"\nversion = "1"\n[dependency-groups]\ndev = ["pytest-benchmark"]\n`;
  const BENCHMARK = { 'tests/test_bench.py': 'import sums\n\ndef test_total(benchmark):\n    benchmark(sums.total)\n' };
  const PURE = {
    ...BENCHMARK,
    'pyproject.toml': MANIFEST,
    'src/sums/__init__.py': 'def total():\n    return sum(range(1000))\n',
  };
  const COMPILED = {
    ...BENCHMARK,
    'pyproject.toml': MANIFEST,
    'setup.py': 'from setuptools import *\nsetup(py_modules=[], ext_modules=[Extension("sums", ["sums.c"])])\n',
    'sums.c': `#include <Python.h>
      static PyObject *total(PyObject *self, PyObject *none) {
        volatile long sum = 0;
        for (long value = 0; value < 1000; value++) sum += value;
        return PyLong_FromLong(sum);
      }
      static PyMethodDef methods[] = {{"total", total, METH_NOARGS, NULL}, {NULL}};
      static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "sums", NULL, -1, methods};
      PyMODINIT_FUNC PyInit_sums(void) { return PyModule_Create(&module); }`,
  };

  /** Installs as a developer would have, before the slowdown. */
  function expectAfter(install: string, files: Files, file: string): void {
    const workspace = project(files);
    const env = onPath(workspace.path('../environment/bin'));
    sh(workspace, `python3 -m venv ../environment && ${install}`, env);
    expectSlowdownFails(workspace, file, env);
  }
  const [PIP, UV] = ['pip install pytest-benchmark -e .', 'pip install uv && uv sync --all-packages'];

  test('pip', () => expectAfter(PIP, PURE, 'src/sums/__init__.py'));
  test('pip, with a compiled module', () => expectAfter(PIP, COMPILED, 'sums.c'));
  test('uv, with a compiled module', () => expectAfter(UV, COMPILED, 'sums.c'));
  test('uv, in a member of a workspace', () => {
    const files = { 'pyproject.toml': '[tool.uv.workspace]\nmembers = ["sums"]\n', ...under('sums', PURE) };
    expectAfter(UV, files, 'sums/src/sums/__init__.py');
  });
});

describeWith('npm', 'code-server')('Vitest', () => {
  const BENCHMARKS = {
    4: "import { bench } from 'vitest';\nbench('total', () => void total());",
    5: "import { test } from 'vitest';\ntest('sums', ({ bench }) => bench('total', () => void total()).run());",
  };

  test.each([
    ['npm', 'npm@10', 5, '.', 'dist'],
    ['npm', 'npm@10', 4, 'web', 'src'],
    ['pnpm', 'pnpm@10', 4, 'web', 'dist'],
    ['yarn', 'yarn@1', 4, 'web', 'src'],
    ['yarn', '@yarnpkg/cli-dist@4', 4, 'web', 'dist'],
  ] as const)('%s from %s, with Vitest %i in %s, importing from %s', (program, source, version, folder, imported) => {
    const manifest = {
      type: 'module',
      scripts: { build: 'mkdir -p dist && cp src/sums.js dist' },
      devDependencies: { vitest: String(version), vite: '7' },
    };
    const workspace = project(
      under(folder, {
        'package.json': JSON.stringify(manifest),
        'src/sums.js': 'export const total = () => Array.from({ length: 1000 }, (_, value) => value).length;\n',
        'sums.bench.js': `import { total } from './${imported}/sums.js';\n${BENCHMARKS[version]}\n`,
      }),
    );
    // Vitest 5 needs Node 22, which lies beside code-server.
    const env = {
      ...onPath(workspace.path('../manager/node_modules/.bin'), dirname(findTool('code-server') ?? '')),
      // Yarn 4 does not read npm's settings.
      YARN_NPM_REGISTRY_SERVER: execFileSync('npm', ['config', 'get', 'registry'], { encoding: 'utf8' }).trim(),
    };
    sh(workspace, `npm install --prefix ../manager ${source}`);
    sh(workspace, `cd ${folder} && ${program} install && ${program} run build`, env);
    expectSlowdownFails(workspace, folder === '.' ? 'src/sums.js' : `${folder}/src/sums.js`, env);
  });
});

const JAVA = {
  library: `package sums;
    public class Sums { public static int[] squares() { return java.util.stream.IntStream.range(0, 1000).toArray(); } }`,
  benchmark: `package sums;
    import org.openjdk.jmh.annotations.Benchmark;
    public class SumsBenchmark { @Benchmark public int[] squares() { return Sums.squares(); } }`,
};

describeWith('mvn')('JMH under Maven', () => {
  test('with the benchmarks in a module of their own', () => {
    const example = readFileSync('examples/jmh/pom.xml', 'utf8');
    const pom = (name: string) => example.replace('>tags<', `>${name}<`);
    const library = '<groupId>com.example</groupId><artifactId>library</artifactId><version>1</version>';
    const modules = '<packaging>pom</packaging><modules><module>library</module><module>bench</module></modules>';
    const workspace = project({
      'pom.xml': pom('all').replace('<properties>', `${modules}$&`),
      'library/pom.xml': pom('library'),
      'library/src/main/java/sums/Sums.java': JAVA.library,
      'bench/pom.xml': pom('bench').replace('<dependencies>', `$&<dependency>${library}</dependency>`),
      'bench/src/main/java/sums/SumsBenchmark.java': JAVA.benchmark,
    });
    expectSlowdownFails(workspace, 'library/src/main/java/sums/Sums.java');
  });
});

describeWith('gradle')('JMH under Gradle', () => {
  test('with the plugin in a subproject', () => {
    const workspace = project({
      'settings.gradle': "include 'library', 'bench'\n",
      'library/build.gradle': "plugins { id 'java' }\n",
      'library/src/main/java/sums/Sums.java': JAVA.library,
      'bench/build.gradle': `buildscript {
          repositories { mavenCentral() }
          dependencies { classpath 'me.champeau.jmh:jmh-gradle-plugin:0.7.3' }
        }
        apply plugin: 'me.champeau.jmh'
        repositories { mavenCentral() }
        dependencies { implementation project(':library') }`,
      'bench/src/jmh/java/sums/SumsBenchmark.java': JAVA.benchmark,
    });
    expectSlowdownFails(workspace, 'library/src/main/java/sums/Sums.java');
  });
});
