import { counted } from '../../common/wording';
import { findMetric, findSection } from '../../policy/catalogue';
import { compilePattern } from '../../policy/pattern';
import { typedPart } from '../../policy/tolerant/parse';
import { writeString } from '../../policy/toml/write';
import { formatValue } from '../../policy/units';
import { metricValue, unitIn } from '../../results/metric-value';
import { listsEverything, type Scope } from '../evidence';
import type { Completion, CompletionList } from '../model';
import type { ValueCursor } from './cursor';
import { knownEntries, type Measurement, type Offer } from './known-entries';
import type { CompletionRequest } from './template';

/** An editor narrows a whole list by itself, at once. It must ask again for a cut one on every key, so that is short. */
const WHOLE_LIST = 1000;
const CUT_LIST = { entry: 100, module: 25 };

interface Options {
  readonly wildcards: boolean;
  /** A budget reads head alone, so an entry that was removed is of no use to it. */
  readonly headOnly: boolean;
}

/** Entries and modules of the results that hold what has been typed. Those that begin with it come first. */
export function completeEntry(
  request: CompletionRequest,
  cursor: ValueCursor,
  scope: Scope,
  options: Options,
): CompletionList {
  const { file, offset, results } = request;
  const { start, end, quote } = cursor.word;
  const typed = typedPart(file.text, cursor.word, offset).toLowerCase();
  const isPattern = typed.includes('*');
  const holdsTyped = isPattern ? compilePattern(`*${typed}*`) : (key: string) => key.includes(typed);
  const tests = [(key: string) => key.startsWith(typed), ...(typed ? [holdsTyped] : [])];
  const seen = new Set(cursor.listed);
  const sources = results.map((comparison) => {
    const known = knownEntries(comparison, scope, holdsTyped);
    return { known, whole: !known.isCut && listsEverything(comparison, scope) };
  });

  const find = (kind: 'entry' | 'module') => {
    const found: { offer: Offer; whole: boolean }[] = [];
    for (const test of tests) {
      for (const { known, whole } of sources) {
        for (const offer of known[kind === 'entry' ? 'entries' : 'modules']) {
          if (found.length > WHOLE_LIST) break;
          if (!test(offer.lowerCase) || seen.has(offer.pattern)) continue;
          const isRemoved =
            kind === 'entry' && offer.entries === 1 && !offer.measurements.some(({ pair }) => pair.head);
          if (isRemoved && options.headOnly) continue;
          seen.add(offer.pattern);
          found.push({ offer, whole });
        }
      }
    }
    return { kind, found };
  };
  const groups = [find('entry'), ...(options.wildcards ? [find('module')] : [])];
  const isCut = sources.some(({ known }) => known.isCut) || groups.some(({ found }) => found.length > WHOLE_LIST);
  const items = groups.flatMap(({ kind, found }) =>
    found.slice(0, isCut ? CUT_LIST[kind] : WHOLE_LIST).map(({ offer, whole }): Completion => {
      const label = offer.pattern.replace(/\p{Cc}/gu, ' ');
      const isOne = kind === 'entry' && offer.entries === 1;
      return {
        label: label.trim() ? label : writeString(offer.pattern),
        kind,
        start,
        end,
        text: writeString(offer.pattern),
        // An editor's filter knows no wildcards, so it must let through what they matched.
        filterText: isPattern ? file.text.slice(start, offset) : quote + label,
        detail: isOne ? figures(offer.measurements, scope) : entryCount(offer, whole),
      };
    }),
  );
  return { items, incomplete: isCut };
}

function entryCount({ entries }: Offer, whole: boolean): string {
  return `${whole ? '' : 'at least '}${counted(entries, 'entry')}`;
}

/** The built-in metrics of one section, or the first of each section's, and then the count. */
function figures(measurements: readonly Measurement[], { resource }: Scope): string {
  const several = measurements.length > 1;
  const values = measurements.flatMap(({ paired, pair: { head } }) => {
    const section = findSection(paired.id);
    if (!section || !head) return [];
    return section.defaults.metrics.slice(0, several ? 1 : 2).flatMap((name) => {
      const metric = findMetric(section, name);
      const value = metricValue(head, name);
      if (!metric || value === undefined) return [];
      return `${several ? `${section.family} ` : ''}${name} ${formatValue(value, unitIn(metric, paired.head, head))}`;
    });
  });
  const head = measurements.find(({ pair }) => pair.head)?.pair.head;
  if (!head) return 'only in the baseline';
  return [...values, ...(head.count === undefined ? [] : [`${resource.countKey} ${head.count}`])].join(', ');
}
