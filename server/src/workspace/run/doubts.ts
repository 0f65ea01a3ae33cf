import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { someOf } from '../../common/wording';
import { at, textOf } from '../../results/input/json';
import { namesIn, orNothing, readText } from '../disk';
import { isInside, labelOf } from '../paths';
import type { Commits } from './commits';
import type { Recipe } from './recipe';
import type { Relocation } from './relocate';

/** A sentence for each way in which both sides may run the same code, so that any regression would pass. */
export function doubtsBeforeMeasuring(recipe: Recipe, { repository, changed }: Commits, against: string): string[] {
  const isHarness = (file: string) => recipe.harness.some((path) => isInside(path, join(repository, file)));
  const doubts: string[] = [];
  if (changed.length === 0) doubts.push(`Nothing has changed since \`${against}\`, so both sides are the same code.`);
  else if (changed.every(isHarness)) doubts.push('Only the harness has changed, so both sides are the same code.');

  const installed = recipe.prepare ? [] : pythonPackagesFrom(repository);
  if (installed.length > 0) {
    doubts.push(
      `Python has ${someOf(installed)} installed from the working tree, so the baseline may import the candidate's code; install it in \`prepare\`.`,
    );
  }
  return doubts;
}

/** The same for what the baseline's commands were pointed at. */
export function doubtsOn({ missing, shared, repository }: Relocation, { prepare }: Recipe): string[] {
  const doubts: string[] = [];
  if (missing.size > 0) {
    doubts.push(
      `The baseline has no ${someOf([...missing])}; add it to \`harness\` or make it in \`prepare\`. Put tools that both sides share on PATH, and output in \`{out}\`.`,
    );
  }
  // A prepare step installs each side's package into the one Python environment.
  const python = prepare && pythonEnvironment();
  const folders = [...shared].filter((folder) => !python || !isInside(python, folder));
  if (folders.length > 0) {
    const labels = folders.map((folder) => labelOf(repository, folder));
    doubts.push(`PATH holds ${someOf(labels)}, which the baseline lacks, so programs there are the candidate's.`);
  }
  return doubts;
}

function pythonEnvironment(): string | undefined {
  return process.env.VIRTUAL_ENV ?? process.env.CONDA_PREFIX;
}

/** Installers record the folder that a package came from, whether it is editable or not. */
function pythonPackagesFrom(repository: string): string[] {
  const prefix = pythonEnvironment();
  if (!prefix) return [];
  const versions = namesIn(join(prefix, 'lib')).map((name) => join(prefix, 'lib', name));
  const source = `${pathToFileURL(repository).href}/`;
  return [join(prefix, 'Lib'), ...versions].flatMap((library) =>
    namesIn(join(library, 'site-packages')).flatMap((name) => {
      const record = readText(join(library, 'site-packages', name, 'direct_url.json')) ?? '';
      const json: unknown = orNothing(() => JSON.parse(record));
      const url = textOf(at(json, 'url'));
      return `${url}/`.startsWith(source) ? [name.replace(/-.*/, '')] : [];
    }),
  );
}
