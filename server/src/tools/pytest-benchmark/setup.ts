import { posix } from 'node:path';
import { groupBy } from '../../common/group-by';
import { at, isObject, textOf } from '../../results/input/json';
import {
  type CiStep,
  filesNamed,
  harnessAmong,
  isUnder,
  lockFiles,
  nearest,
  type ProjectTree,
  type Setup,
  type Suite,
  type SuiteTable,
} from '../setup';

const MANIFEST = /^(?:pyproject\.toml|setup\.py|setup\.cfg)$/;
/** A test that takes the `benchmark` fixture. */
const BENCHMARK = /^[ \t]*(?:async )?def (?:test|bench)\w*\([^)]*?(?<=[(,]\s*)benchmark(?:_weave)?\s*[,:)]/m;
const COLLECTED = /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/;
/** Besides `src`, the folders in which a project's packages usually lie. */
const IMPORT_FOLDERS = ['.', 'lib', 'python'];
const NOT_THE_PACKAGE = /^(?:tests?|testing|bench\w*|docs?|examples?|scripts|tools)$/;
const COMPILES = /maturin|setuptools[-_]rust|scikit[-_]build|mesonpy|cython|pybind11|mypyc|ext[-_]modules/i;
/** A checkout lacks the version file that these write. */
const GENERATES = /\b(?:version[-_]file|write_to)\s*["']?\s*[=:]/;

export const setup: Setup = {
  manifest: /^(?:pyproject\.toml|requirements.*\.txt|.*\.py)$/,
  find(project) {
    const found = filesNamed(project, /\.py$/).filter(
      (file) => /test|bench|perf/i.test(file) && BENCHMARK.test(project.read(file)),
    );
    const manifests = filesNamed(project, MANIFEST);
    const byFolder = groupBy(found, (file) => posix.dirname(nearest(manifests, file) ?? '.'));
    return [...byFolder].map(([folder, sources]) => suiteOf(project, folder, sources));
  },
  example: {
    path: 'tests/test_benchmarks.py',
    needs: 'Run `pip install pytest-benchmark`.',
    text: `def test_sort(benchmark):
    benchmark(sorted, [3, 1, 2])
`,
  },
};

/** How each side's Python comes to import that side's code. */
interface Environment extends Pick<SuiteTable, 'prepare' | 'build' | 'env'>, Pick<Suite, 'notes' | 'ci'> {
  readonly python: readonly string[];
}

function suiteOf(project: ProjectTree, folder: string, sources: string[]): Suite {
  const { python, notes, ci, ...steps } = environmentOf(project, folder);
  const settings = ['pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini']
    .map(
      (name) => /^addopts\s*=\s*(?:\[[^\]]*|.*(?:\r?\n[ \t]+.*)*)/m.exec(project.read(posix.join(folder, name)))?.[0],
    )
    .join('\n');
  // A folder also takes in the benchmarks that are added to it later, but only from files that pytest collects.
  const paths = sources.map((file) => (COLLECTED.test(file) ? posix.dirname(file) : file));
  const outermost = [...new Set(paths)].filter(
    (path) => path.endsWith('.py') || !paths.some((other) => other !== path && isUnder(other, path)),
  );
  const command = [
    ...[...python, '-m', 'pytest', ...outermost],
    ...['--benchmark-only', '--benchmark-max-time=0.3', '--benchmark-json={out}/pytest.json'],
    // The project's own options may turn benchmarks off, or slow them down.
    ...(settings.includes('--benchmark-disable') ? ['--benchmark-enable'] : []),
    ...(/--cov\b/.test(settings) ? ['--no-cov'] : []),
    ...(/[\s"']-n|--numprocesses|--dist\b/.test(settings) ? ['--numprocesses=0', '--dist=no'] : []),
  ];
  const table = { ...steps, command, harness: harnessAmong(sources) };
  return { folder, sources, table, sections: ['benchmarks.timing'], notes, ci };
}

function environmentOf(project: ProjectTree, folder: string): Environment {
  const inside = (name: string) => posix.join(folder, name);
  const manifest = project.data(inside('pyproject.toml'));
  const extra = groupWithPlugin(at(manifest, 'project', 'optional-dependencies'));
  const group = groupWithPlugin(at(manifest, 'dependency-groups'));
  const setUpPython = { uses: 'actions/setup-python@v6', with: { 'python-version': '3.x' } };
  const pipInstall = (...args: string[]): CiStep => ({ run: ['python', '-m', 'pip', 'install', ...args], folder });
  const buildSettings = ['pyproject.toml', 'setup.py', 'setup.cfg']
    .map((name) => project.read(inside(name)))
    .join('\n');

  // `uv run` installs each side into an environment in its own tree.
  if (usesUv(project, folder)) {
    const place = folder === '.' ? [] : ['--project', folder];
    const chosen = group ? ['--group', group] : extra ? ['--extra', extra] : ['--with', 'pytest-benchmark'];
    const name = textOf(at(manifest, 'project', 'name'));
    // uv does not compile again when only a source file has changed, so the working tree would run an old build.
    const build =
      name && COMPILES.test(buildSettings)
        ? ['uv', 'sync', ...place, '--inexact', '--reinstall-package', name]
        : undefined;
    return {
      python: ['uv', 'run', ...place, ...chosen, 'python'],
      build,
      ci: [setUpPython, pipInstall('uv', 'py-spy')],
    };
  }

  const isInstallable = project.exists(inside('setup.py')) || /^\[(?:build-system|project)\]/m.test(buildSettings);
  const requirements = filesNamed(project, /^(?:.*[-_])?requirements(?:[-_](?:dev|tests?|bench\w*))?\.txt$/)
    .filter((file) => posix.dirname(file) === folder)
    .flatMap((file) => ['-r', posix.basename(file)]);
  const own = isInstallable ? ['-e', extra ? `.[${extra}]` : '.', ...(group ? ['--group', group] : [])] : [];
  const ci = [setUpPython, pipInstall(...requirements, ...own, 'pytest-benchmark', 'py-spy')];
  const virtual = ['.venv', 'venv'].map(inside).find((path) => project.exists(`${path}/pyvenv.cfg`));
  const notes = virtual ? [`Activate \`${virtual}\` before you run, since the command takes Python from PATH.`] : [];
  const python = [virtual || project.hasProgram('python') ? 'python' : 'python3'];

  const imported = importFolder(project, folder);
  const isBuilt = COMPILES.test(buildSettings) || GENERATES.test(buildSettings);
  if (isInstallable && (isBuilt || imported === undefined)) {
    const prepare = [
      ...python,
      '-m',
      'pip',
      'install',
      '--quiet',
      '--no-deps',
      '-e',
      folder === '.' ? '.' : `./${folder}`,
    ];
    return { python, prepare, notes, ci };
  }
  // Python looks here before it looks at what is installed. `python -m` puts the root there by itself.
  return { python, env: imported && imported !== '.' ? { PYTHONPATH: imported } : undefined, notes, ci };
}

/** The members of a workspace share the lock file at its top. */
function usesUv(project: ProjectTree, folder: string): boolean {
  const lock = nearest(lockFiles(project, 'uv.lock'), `${folder}/pyproject.toml`);
  if (lock === undefined || !project.hasProgram('uv')) return false;
  const top = posix.dirname(lock);
  return top === folder || at(project.data(`${top}/pyproject.toml`), 'tool', 'uv', 'workspace') !== undefined;
}

/** The folder that the project's code is imported from. A stray script in the root does not make it that folder. */
function importFolder({ files }: ProjectTree, folder: string): string | undefined {
  const code = files.filter((file) => file.endsWith('.py') && isUnder(folder, file));
  const isPackage = (file: string) =>
    file.endsWith('/__init__.py') && !NOT_THE_PACKAGE.test(posix.relative(folder, file).replace(/\/.*/, ''));
  const packages = code.filter(isPackage).map((file) => posix.dirname(posix.dirname(file)));
  const source = posix.join(folder, 'src');
  if (code.some((file) => isUnder(source, file)) && !code.includes(`${source}/__init__.py`)) return source;
  const usual = IMPORT_FOLDERS.map((name) => posix.join(folder, name)).find((path) => packages.includes(path));
  return usual ?? (packages.length === 0 ? folder : undefined);
}

function groupWithPlugin(groups: unknown): string | undefined {
  const entries = isObject(groups) ? Object.entries(groups) : [];
  return entries.find(([, packages]) => /pytest[-_]benchmark/i.test(JSON.stringify(packages)))?.[0];
}
