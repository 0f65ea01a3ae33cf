import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { TestWorkspace } from './lsp-workspace';
import { commit, committed, MEASURABLE } from './measuring';

/** One line for each thing that a script or a setting can rely on. A later release must still have every line. */
export type Surface = readonly string[];

interface Manifest {
  readonly bin: Readonly<Record<string, string>>;
  readonly contributes: {
    readonly commands: readonly { command: string }[];
    readonly configuration: {
      readonly properties: Readonly<Record<string, { type: string; default: unknown; enum?: readonly string[] }>>;
    };
  };
}

const COMMANDS = [
  'validate-policy',
  'init',
  'compare',
  'inspect',
  'run',
  'baseline save',
  'baseline show',
  'baseline drift',
  'calibrate',
  'self-test',
  'lsp',
];

/** Calls by the project that they are made in, in order. */
const CALLS = {
  orders: [
    'compare --full --format json',
    'compare --format sarif',
    'compare --head absent.json',
    'compare --no-such-flag',
    'validate-policy --file Cargo.toml --format json',
    'inspect hotpath/head.json --format json',
    'self-test --format json',
    'init',
    'init --force --format json',
  ],
  stored: [
    'compare --comparison saved.json --check --format json',
    'calibrate .hotpath/wait/base .hotpath/wait/base-after .hotpath/wait/head --format json',
    'baseline save --reason Slower --format json',
    'baseline show --format json',
    'baseline drift --check --format json',
  ],
  measurable: ['run --against main --format json'],
};

export function extensionSurface({ bin, contributes }: Manifest): Surface {
  return [
    ...Object.keys(bin).map((name) => `program ${name}`),
    ...contributes.commands.map(({ command }) => `command ${command}`),
    ...Object.entries(contributes.configuration.properties).flatMap(([name, setting]) => [
      `setting ${name} is ${setting.type}, by default ${JSON.stringify(setting.default)}`,
      ...(setting.enum ?? []).map((choice) => `setting ${name} takes ${choice}`),
    ]),
  ];
}

/** The flags of each command, as its help lists them. */
export function flagSurface(program: string): Surface {
  return COMMANDS.flatMap((command) => {
    const options = call(program, '.', `${command} --help`)
      .stdout.split(/^ {2}(?=-)/m)
      .slice(1);
    return options.flatMap((option) => {
      const [, flag, value] = /(--[\w-]+)( [<[])?/.exec(option) ?? [];
      const choices = /choices:([^)]*?)(?:default|\))/.exec(option)?.[1]?.match(/\w+/g) ?? [];
      return [value ? `${flag} VALUE` : flag, ...choices.map((choice) => `${flag} ${choice}`)].map(
        (usage) => `${command} takes ${usage}`,
      );
    });
  });
}

/** The exit status of each call, and the path and type of each field in its JSON. */
export function outputSurface(program: string): Surface {
  const orders = new TestWorkspace({});
  cpSync('examples/orders', orders.root, { recursive: true, filter: (path) => !/\b(?:target|\.hotpath)$/.test(path) });
  const measurable = committed(MEASURABLE);
  measurable.write({ 'cost.txt': '101' });
  const stored = committed({ '.gitignore': '.hotpath\n' });
  cpSync('test/fixtures/released/project', stored.root, { recursive: true });
  commit(stored, {});
  cpSync('test/fixtures/released/saved-comparison.json', stored.path('saved.json'));
  const folders = { orders, measurable, stored };
  return (['orders', 'stored', 'measurable'] as const).flatMap((project) =>
    CALLS[project].flatMap((line) => {
      const { status, stdout } = call(program, folders[project].root, line);
      const fields = /--format (?:json|sarif)/.test(line) ? new Set(fieldsOf(JSON.parse(stdout), '')) : [];
      return [`exits ${status}`, ...fields].map((fact) => `${line}: ${fact}`);
    }),
  );
}

function call(program: string, cwd: string, line: string) {
  return spawnSync(process.execPath, [program, ...line.split(' ')], { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

function fieldsOf(json: unknown, path: string): string[] {
  if (Array.isArray(json)) return [`${path} is array`, ...json.flatMap((item) => fieldsOf(item, `${path}[]`))];
  // The stored runs under `lens` are held to their format by stored-formats.test.ts.
  if (json === null || path === '.lens.runs') return [`${path} is ${json === null ? 'null' : 'object'}`];
  if (typeof json !== 'object') return [`${path} is ${typeof json}`];
  return Object.entries(json).flatMap(([name, value]) => fieldsOf(value, `${path}.${name}`));
}
