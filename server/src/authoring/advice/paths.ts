import { shown } from '../../common/wording';
import { closestSlips, didYouMean } from '../../policy/check/spelling';
import { replacement } from '../../policy/edits/change';
import { keyAt, type ValueSpec } from '../../policy/keys';
import { parseTolerant } from '../../policy/tolerant/parse';
import { mentionsIn } from '../../policy/tolerant/tree';
import { spanIn } from '../../policy/toml/lines';
import { writeString } from '../../policy/toml/write';
import type { ProjectFiles } from '../model';
import type { Advice } from './rule';

export const PATH_ADVICE = [
  {
    code: 'misspelt-path',
    description: 'A path in `benchmarks.toml` does not exist, but one with a similar name does.',
  },
  {
    code: 'missing-path',
    description: 'A path in `benchmarks.toml` does not exist, perhaps because nothing has run yet.',
  },
] as const;

/** Paths in the text of `benchmarks.toml` that lead nowhere. */
export function pathAdvice(text: string, files: ProjectFiles): Advice[] {
  return mentionsIn(parseTolerant(text)).flatMap(({ role, path, word }): Advice[] => {
    const key = role === 'value' && word.closed && word.text.trim() ? keyAt('benchmarks', path) : undefined;
    if (!key || !takesPath(key.value) || files.exists(word.text)) return [];
    const meant = respellings(word.text, files);
    // A plain word may name a baseline that the tool saved within its own folder.
    if (meant.length === 0 && key.name !== 'harness' && !/[./\\]/.test(word.text)) return [];
    const advice = didYouMean(meant) || '; paths start from the folder that holds `hotpath/`';
    const fixes = () =>
      meant.map((each) => ({
        title: `Change to ${shown(each)}`,
        edits: [replacement(word, writeString(each))],
        preferred: meant.length === 1,
      }));
    const span = spanIn(text, word.start, word.end);
    const code = meant.length > 0 ? 'misspelt-path' : 'missing-path';
    return [{ code, span, message: `${shown(word.text)} does not exist${advice}`, fixes }];
  });
}

function takesPath(value: ValueSpec): boolean {
  return value.type === 'either' ? value.options.some(takesPath) : 'role' in value && value.role === 'path';
}

/** The paths that exist once the first part that does not is spelt like one of its neighbours. */
function respellings(path: string, files: ProjectFiles): string[] {
  const parts = path.split('/');
  const wrong = parts.findIndex((_, index) => !files.exists(parts.slice(0, index + 1).join('/')));
  const names = files.list(parts.slice(0, wrong).join('/')).map(({ name }) => name);
  const typed = parts[wrong] ?? '';
  const withExtension = names.filter((name) => name.startsWith(`${typed}.`));
  return [...new Set([...closestSlips(typed, names), ...withExtension])]
    .map((name) => parts.with(wrong, name).join('/'))
    .filter((each) => files.exists(each));
}
