import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** In a file of test/fixtures/causes, one piece of text becomes another. */
type Change = readonly [file: string, from: string, to: string];
type Renaming = readonly [file: string, name: string];

interface Planted {
  readonly kind: string;
  /** A suspect on any line that these write, or where they delete, is right. */
  readonly culprit: readonly Change[];
  /** What the regression needs in order to compile. */
  readonly support?: readonly Change[];
  readonly cost?: 'bytes';
}

export interface Program {
  readonly language: string;
  readonly folder: string;
  /** Lines of hotpath/benchmarks.toml, by the profiler that they lead to. Without `profile`, that is the default one. */
  readonly setups: Readonly<Record<string, string>>;
  readonly planted: readonly Planted[];
  /** Each set is a harmless diff. A regression gets those decoys of one set that do not touch its own lines. */
  readonly decoys: readonly (readonly (Change | Renaming)[])[];
}

/** One diff of one program under one profiler. Without `planted`, the diff is harmless. */
export interface Trial {
  readonly program: Program;
  readonly setup: string;
  readonly planted?: Planted;
  readonly decoys: Program['decoys'][number];
}

export interface Line {
  readonly file: string;
  readonly line: number;
}

/** Each regression under each profiler, with the sets of decoys in turn, and each set of decoys by itself. */
export function trialsOf(programs: readonly Program[]): Trial[] {
  return programs.flatMap((program) =>
    Object.entries(program.setups).flatMap(([setup, table], turn) => [
      ...program.planted
        // A `profile` command here is for time alone.
        .filter(({ cost }) => !cost || !table.includes('profile ='))
        .map((planted, index) => ({
          program,
          setup,
          planted,
          decoys: program.decoys[(index + turn) % program.decoys.length] ?? [],
        })),
      ...program.decoys.map((decoys) => ({ program, setup, decoys })),
    ]),
  );
}

/** Commits the program in a new repository, makes the diff in its working tree, and gives the culprit's lines. */
export function plant({ program, setup, planted, decoys }: Trial, folder: string): Line[] {
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=', ...args], { cwd: folder, encoding: 'utf8' });
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');
  const apply = ([file, from, to]: Change) => {
    if (!read(file).includes(from)) throw new Error(`${program.folder}/${file} does not hold ${JSON.stringify(from)}`);
    writeFileSync(
      join(folder, file),
      read(file).replace(from, () => to),
    );
  };
  cpSync(join('test/fixtures/causes', program.folder), folder, { recursive: true });
  mkdirSync(join(folder, 'hotpath'));
  writeFileSync(join(folder, 'hotpath/benchmarks.toml'), `[default]\n${program.setups[setup]}\n`);
  writeFileSync(join(folder, '.gitignore'), 'target\ndist\n__pycache__\n/shop\nperf.data\n');
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '--no-gpg-sign', '--message', 'base');

  const culprit = planted?.culprit ?? [];
  const spares = ([file, from, to]: Change) =>
    culprit.every((change) => change[0] !== file || read(file).replace(from, to).includes(change[1]));
  const edits = decoys.filter((decoy) => decoy.length === 3);
  for (const change of [...edits.filter(spares), ...(planted?.support ?? [])]) apply(change);
  git('add', '.');
  for (const change of culprit) apply(change);
  const hunksIn = (file: string, ...since: string[]) =>
    [...git('diff', '--unified=0', ...since, '--', file).matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].map(
      ([, first, count = '1']) => {
        // Deleted lines stood before the line that follows the gap.
        const start = Number(first) + (count === '0' ? 1 : 0);
        return { start, end: start + Number(count) };
      },
    );
  // A decoy on the very next line is in the same hunk.
  const lines = [...new Set(culprit.map(([file]) => file))].flatMap((file) =>
    hunksIn(file, 'HEAD')
      .filter(({ start, end }) => hunksIn(file).some((own) => own.start >= start && own.end <= end))
      .flatMap(({ start, end }) =>
        Array.from({ length: end - start || 1 }, (_, index) => ({ file, line: start + index })),
      ),
  );
  const names = new Map(decoys.filter((decoy) => decoy.length === 2));
  for (const [file, name] of names) renameSync(join(folder, file), join(folder, name));
  return lines.map(({ file, line }) => ({ file: names.get(file) ?? file, line }));
}

/** The suspects of `hotpath-lens explain`, which profiles both sides. */
export function suspectsIn(folder: string, cli: string, { planted }: Trial): Line[] {
  const args = [cli, 'explain', '--against', 'HEAD', '--cost', planted?.cost ?? 'time', '--format', 'json'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr.trim().split('\n').at(-1));
  return (JSON.parse(stdout) as { suspects: Line[] }).suspects;
}

/** The program's lines that grew, in the order that `go tool pprof -diff_base -lines` gives for the same profiles. */
export function pprofLines(folder: string, { planted }: Trial, order: '-flat' | '-cum'): Line[] {
  const [base = '', head = ''] = ['base', 'head'].map((side) => {
    const kept = join(folder, '.hotpath/default/.profiles', side);
    const parts = readdirSync(kept, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.pprof'));
    goTool(['-proto', `-output=${kept}.pprof`, ...parts.map((name) => join(kept, name))]);
    return `${kept}.pprof`;
  });
  const index = planted?.cost ? 'alloc_space' : 'cpu';
  // The sides were built in different folders, which pprof would take for different files.
  const root = new RegExp(`\\S+/${basename(folder)}(?=/)`);
  const roots = [base, head].flatMap((profile) => root.exec(goTool(['-raw', profile]))?.[0] ?? []);
  const table = goTool([
    '-top',
    '-lines',
    order,
    `-sample_index=${index}`,
    `-trim_path=${roots.join(':')}`,
    `-diff_base=${base}`,
    head,
  ]);
  return [...table.matchAll(/^\s*(\S+)\s+\S+%\s+\S+%\s+(\S+)\s+\S+%\s+example\.test\S+ (\S+):(\d+)/gm)]
    .filter(([, flat, cum]) => Number.parseFloat((order === '-flat' ? flat : cum) ?? '') > 0)
    .map(([, , , file = '', line]) => ({ file, line: Number(line) }));
}

function goTool(args: readonly string[]): string {
  return execFileSync('go', ['tool', 'pprof', ...args], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });
}

/** From 1, or Infinity when no line is the culprit's. */
export function rankOf(culprit: readonly Line[], named: readonly Line[]): number {
  return (
    named.findIndex(({ file, line }) => culprit.some((own) => own.file === file && own.line === line)) + 1 || Infinity
  );
}
