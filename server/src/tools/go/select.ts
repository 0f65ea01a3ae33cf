import { dirname } from 'node:path';
import { type OutlinedFile, optionsIn, type Selector, splitAt } from '../selector';
import { ANYTHING, type GoBenchmark } from './locate';

const OPTIONS = {
  plain: /^--?(?:race|trimpath|short)$/,
  valued: /^--?(?:tags|mod|pgo|gcflags|ldflags|benchtime|cpu|timeout)$/,
};

export const selector: Selector = {
  language: 'go',
  program: /\bgo(?:\.exe)? (?:-C \S+ )?test\b/,
  benchmarksIn(file) {
    const all = file.definitions.filter((each): each is GoBenchmark => each.kind === 'go-benchmark');
    const functions = new Set(all.filter((each) => isBenchmarkFunction(file, each)).map(({ word }) => word));
    return all
      .filter((each) => functions.has(each.word) && (each.depth === 0 || isRunOfB(file, each)))
      .map((definition) => {
        const { word, qualifier = '', depth } = definition;
        // Go splits the filter at each slash outside brackets, and seeks each part anywhere in its own level.
        const levels = depth === 0 ? [word] : [word, ...qualifier.split(/(?<!\[\^)\//)];
        const filter = levels.map((level) => `^${level}$`).join('/');
        return {
          name: levels.join('/').replaceAll(ANYTHING, '*').replace(/\\(.)/g, '$1'),
          definition,
          invocation({ command }) {
            const [, rest] = splitAt(command, /^test$/);
            const own = ['-run', '^$', '-bench', filter, '-benchmem', '-count', '1'];
            return { command: ['go', 'test', ...own, ...optionsIn(rest, OPTIONS), '.'], cwd: dirname(file.path) };
          },
        };
      });
  },
};

/** Go's own rule: no lower-case letter follows `Benchmark`, and the one parameter is a `*testing.B`. */
function isBenchmarkFunction({ text }: OutlinedFile, { word, name, extent, depth }: GoBenchmark): boolean {
  const takesB = /^\s*\(\s*\w*\s*\*(?:\w+\.)?B\s*,?\s*\)/.test(text.slice(name.end, extent.end));
  return depth === 0 && takesB && !/^Benchmark\p{Ll}/u.test(word);
}

/** Other things have a method `Run` too. */
function isRunOfB({ text }: OutlinedFile, { extent }: GoBenchmark): boolean {
  const [receiver] = text.slice(extent.start, extent.end).split('.', 1);
  return new RegExp(String.raw`\b${receiver}\s+\*(?:\w+\.)?B\b`).test(text);
}
