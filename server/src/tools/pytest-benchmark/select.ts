import { delimiter, dirname, join, relative } from 'node:path';
import { named } from '../../source/definition';
import type { Member } from '../../source/members';
import { type Invocation, optionsIn, type Selector, type Surroundings, splitAt } from '../selector';

const OPTIONS = {
  plain: /^--benchmark-(?:disable-gc|warmup)$/,
  valued: /^(?:-[cop]|--(?:rootdir|import-mode|benchmark-(?:min-time|max-time|min-rounds|timer|warmup-iterations)))$/,
};
const PROJECT_FILE = /^(?:pytest\.(?:ini|toml)|pyproject\.toml|tox\.ini|setup\.(?:cfg|py))$/;

export const selector: Selector = {
  language: 'python',
  program: /\bpy\.?test\b/,
  benchmarksIn({ path, text, definitions }) {
    // A fixture of that name in the file hides the plugin's.
    if (named<Member>(definitions, 'method', 'benchmark').some(isFixture)) return [];
    return definitions
      .filter((each): each is Member => each.kind === 'method')
      .filter((member) => isTest(member) && takesBenchmark(member, text))
      .map((definition) => {
        const name = [...definition.classes, definition.word].join('::');
        return { name, definition, invocation: (project) => invocationOf(path, name, project) };
      });
  },
};

function isFixture({ attributes }: Member): boolean {
  return attributes.some((decorator) => /^@[\w.]*fixture\b/.test(decorator));
}

function isTest(member: Member): boolean {
  return (
    member.word.startsWith('test') && member.classes.every((name) => name.startsWith('Test')) && !isFixture(member)
  );
}

function takesBenchmark({ name, extent, attributes }: Member, text: string): boolean {
  const code = text.slice(name.end, extent.end).replace(/#.*/g, '');
  const [parameters = ''] = /^.*?\)\s*(?:->[^:]*)?:/s.exec(code) ?? [];
  const isValue = attributes.some((each) => /parametrize\(\s*[[(]?["'][\w\s,"']*\bbenchmark\b/.test(each));
  return /[(,]\s*benchmark\s*[,:)]/.test(parameters) && !isValue;
}

/** A node id selects one test with all its parameters, where `-k` would take every name that contains it. */
function invocationOf(path: string, name: string, project: Surroundings): Invocation {
  const [start, rest] = splitAt(project.command, /(?:^|[\\/])py\.?test(?:\.exe)?$/);
  const [settings] = project.findUp(PROJECT_FILE);
  const cwd = start.length > 0 || !settings ? project.root : dirname(settings);
  const python = process.platform === 'win32' ? 'python' : 'python3';
  const command = [
    ...(start.length > 0 ? start : [python, '-m', 'pytest']),
    `${relative(cwd, path)}::${name}`,
    ...optionsIn(rest, OPTIONS),
    // Many projects have `--benchmark-disable` or `--benchmark-skip` in their settings.
    '--benchmark-enable',
    '--benchmark-only',
    '--benchmark-json={out}/pytest.json',
  ];
  return { command, cwd, env: start.length > 0 ? {} : environmentOf(cwd, project) };
}

/** An editor does not activate the project's virtual environment, and an install there leads to the working tree. */
function environmentOf(cwd: string, project: Surroundings): Record<string, string> {
  const before = (name: string, folder: string) => ({
    [name]: [folder, process.env[name]].filter(Boolean).join(delimiter),
  });
  const environment = project.findUp(/^\.?venv$/).find((folder) => project.namesIn(folder).includes('pyvenv.cfg'));
  const programs = process.platform === 'win32' ? 'Scripts' : 'bin';
  return {
    ...(environment && !process.env.VIRTUAL_ENV && before('PATH', join(environment, programs))),
    ...(project.namesIn(cwd).includes('src') && before('PYTHONPATH', 'src')),
  };
}
