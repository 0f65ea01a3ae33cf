import { counted } from '../../common/wording';
import { findMetric, findSection } from '../../policy/catalogue';
import { compilePattern } from '../../policy/pattern';
import { typedPart } from '../../policy/tolerant/parse';
import { writeString } from '../../policy/toml/write';
import { formatValue } from '../../policy/units';
import { metricValue, unitIn } from '../../results/metric-value';
import { listsEverything, type Scope } from '../evidence';
import type { Completion } from '../model';
import type { ValueCursor } from './cursor';
import { knownEntries, type Measurement, type Offer } from './known-entries';
import type { Request } from './template';

const MOST = { entries: 100, modules: 25 };

interface Options {
  readonly wildcards: boolean;
  /** A budget reads head alone, so an entry that was removed is of no use to it. */
  readonly headOnly: boolean;
}

/** Entries and modules of the results that hold what has been typed. Those that begin with it come first. */
export function completeEntry(request: Request, cursor: ValueCursor, scope: Scope, options: Options): Completion[] {
  const { file, offset, results } = request;
  const { start, end } = cursor.word;
  const typed = typedPart(file.text, cursor.word, offset).toLowerCase();
  const holdsTyped = typed.includes('*') ? compilePattern(`*${typed}*`) : (key: string) => key.includes(typed);
  const tests = [(key: string) => key.startsWith(typed), ...(typed ? [holdsTyped] : [])];
  const seen = new Set(cursor.listed);
  const items: Completion[] = [];

  for (const group of options.wildcards ? (['entries', 'modules'] as const) : (['entries'] as const)) {
    const most = items.length + MOST[group];
    for (const test of tests) {
      for (const comparison of results) {
        const whole = listsEverything(comparison, scope);
        for (const offer of knownEntries(comparison, scope)[group]) {
          if (items.length >= most) break;
          if (!test(offer.lowerCase) || seen.has(offer.pattern)) continue;
          const single = group === 'entries' && offer.entries === 1;
          if (single && options.headOnly && !offer.measurements.some(({ pair }) => pair.head)) continue;
          seen.add(offer.pattern);
          const label = offer.pattern.replace(/\p{Cc}/gu, ' ');
          items.push({
            label: label.trim() ? label : writeString(offer.pattern),
            kind: group === 'entries' ? 'entry' : 'module',
            start,
            end,
            text: writeString(offer.pattern),
            // The choice is made here, so the editor's own filter must let every item through.
            filterText: typed ? file.text.slice(start, offset) : cursor.word.quote + label,
            detail: single ? figures(offer.measurements, scope) : entryCount(offer, whole),
          });
        }
      }
    }
  }
  return items;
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
