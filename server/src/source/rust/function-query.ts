import type { Location } from '../../results/model';
import { named, type RustFunction } from '../definition';
import { type Candidate, type Match, needleOf, type Query } from '../query';
import { LABEL_MARKER } from './labels';
import { segmentsOf } from './names';

const LABEL = 3000;
const WHOLE_NAME = 2000;
/** hotpath adds this to the later of two sites with one name. */
const SITE_SUFFIX = /@(?:(.+):)?(\d+):(\d+)$/;

/** Looks for a row of a function section: a function's path in either naming scheme, or a label. */
export function functionQuery(key: string, reported: Location | undefined): Query {
  const suffix = key.includes('@') ? SITE_SUFFIX.exec(key) : null;
  const segments = segmentsOf(suffix ? key.slice(0, suffix.index) : key);
  const word = segments.at(-1) ?? '';
  const file = reported?.file ?? suffix?.[1] ?? '';
  const location = reported ?? (suffix ? { file, line: Number(suffix[2]), column: Number(suffix[3]) } : undefined);
  return {
    language: 'rust',
    subject: key,
    words: word === key ? [key] : [word, key],
    location,
    modules: segments.length > 1 && /^[\p{L}\p{N}_]+$/u.test(segments[0] ?? '') ? segments.slice(0, -1) : undefined,
    get search() {
      return { marker: LABEL_MARKER, needles: [needleOf(key)] };
    },
    match: (candidate) => [
      ...named(candidate.definitions, key)
        .filter(({ kind }) => kind === 'label')
        .map((definition) => ({ definition, rank: LABEL })),
      ...functionMatches(segments, candidate),
    ],
  };
}

function functionMatches(segments: readonly string[], file: Candidate): Match[] {
  const name = segments.join('::');
  const anyCrate = `*${name.slice(segments[0]?.length)}`;
  return named(file.definitions, segments.at(-1) ?? '').flatMap((definition) => {
    if (definition.kind !== 'function') return [];
    const isWhole =
      !definition.adrift &&
      file.modules().some((module) => definition.paths.some((path) => [name, anyCrate].includes(`${module}::${path}`)));
    const fit = isWhole ? WHOLE_NAME : file.reported ? partialFit(definition, segments, file.text) : undefined;
    return fit === undefined ? [] : { definition, rank: fit + (definition.measured ? 0.5 : 0) };
  });
}

/** In the reported file the modules need not agree. The number of segments that do, unless the rest rules it out. */
function partialFit(definition: RustFunction, segments: readonly string[], text: string): number | undefined {
  if (definition.adrift) return 0;
  const name = `::${segments.join('::')}`;
  const fits = definition.paths.filter((path) => name.endsWith(`::${path}`)).map((path) => segmentsOf(path).length);
  const fit = Math.max(0, ...fits);
  if (fit === 0 && definition.paths[0]?.startsWith('tests::')) return undefined;

  const outer = segments.at(-1 - Math.max(fit, 1)) ?? '';
  const namesType = !/^[\p{Ll}_][\p{L}\p{N}_]*$|^$/u.test(outer) && outer !== segments[0];
  // The name belongs to a type or an inline module, and this function does not.
  if (namesType) return definition.isMethod || text.includes(needleOf(outer)) ? undefined : fit;
  return outer !== segments[0] && text.includes(`mod ${outer} {`) && fit === 1 ? undefined : fit;
}
