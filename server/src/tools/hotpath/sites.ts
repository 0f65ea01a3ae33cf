import type { Node } from 'web-tree-sitter';
import type { Location } from '../../results/model';
import { type Definition, named } from '../../source/definition';
import { needleOf, type Query } from '../../source/query';
import { callsIn, literalOf } from '../../source/rust/calls';

/** A call such as `mutex!`. Its word is the macro's name. */
interface Site extends Definition {
  readonly kind: 'site';
  /** Absent when it has none, or when it is computed. */
  readonly label: string | undefined;
  readonly computedLabel: boolean;
}

/** The macro that makes a row, by resource. */
export const SITE_MACROS: ReadonlyMap<string, string> = new Map([
  ['mutexes', 'mutex'],
  ['rw_locks', 'rw_lock'],
  ['channels', 'channel'],
  ['io', 'io'],
]);

const SITE_MARKER = new RegExp(String.raw`\b((?:\w+::)?(${[...SITE_MACROS.values()].join('|')})\s*!)\s*[([{]`);

export function sitesIn(root: Node, text: string): Site[] {
  return callsIn(root, text, new RegExp(SITE_MARKER, 'g')).map(({ head, list, extent }) => {
    const tokens = list.children.filter((token) => !token.isExtra);
    const at = tokens.findIndex((token, index) => token.text === 'label' && tokens[index + 1]?.text === '=');
    const isWhole = at >= 0 && /^[,)\]}]$/.test(tokens[at + 3]?.text ?? '');
    const label = isWhole ? literalOf(tokens[at + 2])?.value : undefined;
    const name = { start: head.index, end: head.index + (head[1]?.length ?? 0) };
    return {
      kind: 'site',
      word: `${head[2]}!`,
      name,
      extent,
      label,
      qualifier: label,
      anonymous: true,
      computedLabel: at >= 0 && label === undefined,
    };
  });
}

/** Looks for a lock, channel or I/O stream by its label, which is `file:line` when the code gives none. */
export function siteQuery(macro: string, label: string, reported: Location | undefined): Query {
  // Later instances from one site get -2, -3 and so on.
  const firstLabel = label.replace(/-(?:[2-9]|[1-9]\d+)$/, '');
  const [, file, line] = /^(.+\.rs):(\d+)$/.exec(firstLabel) ?? [];
  const rankOf = (site: Site, isReported: boolean) => {
    if (site.label !== undefined) return site.label === label ? 2 : site.label === firstLabel ? 1 : undefined;
    return isReported && site.computedLabel === (file === undefined) ? 0 : undefined;
  };
  return {
    language: 'rust',
    subject: `the ${macro}! call ${label}`,
    words: [`${macro}!`, firstLabel],
    literal: file ? undefined : firstLabel,
    location: reported ?? (file ? { file, line: Number(line) } : undefined),
    search: { marker: SITE_MARKER, needles: [needleOf(firstLabel)] },
    match: (candidate) =>
      named<Site>(candidate.definitions, 'site', `${macro}!`).flatMap((definition) => {
        const rank = rankOf(definition, candidate.reported);
        return rank === undefined ? [] : { definition, rank };
      }),
  };
}
