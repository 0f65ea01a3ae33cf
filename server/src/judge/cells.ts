import { findMetric, findSection, inCatalogueOrder } from '../policy/catalogue';
import { rulesFor } from '../policy/model';
import type { Pair, PairedSection } from '../results/comparison';
import { metricValue, unitIn } from '../results/metric-value';
import type { Entry } from '../results/model';
import { firstBase } from '../results/pair';
import { changeOf, type Movement, recordedMovement, worseDirection } from './crossing';
import type { Cell, JudgedRow, JudgedSection } from './model';
import { judgeMetric } from './movement';
import { metricsFor } from './section';

/** Every metric that an entry has on any side, in catalogue order. With a section, it also says which ones crossed. */
export function cellsOf(paired: PairedSection, pair: Pair, section?: JudgedSection): Cell[] {
  const spec = findSection(paired.id);
  if (!spec) return [];
  const names = new Set(section && metricsFor(section, rulesFor(section.rules, pair.key)));
  for (const entry of [pair.head, ...pair.bases]) for (const name in entry?.metrics) names.add(name);
  return inCatalogueOrder(spec, names).flatMap((name) => cellOf(paired, pair, name, section) ?? []);
}

/** The cells of the metrics that judge a row. */
export function judgedCells(section: JudgedSection, { pair, rules }: JudgedRow): Cell[] {
  return metricsFor(section, rules)
    .map((name) => cellOf(section.paired, pair, name, section))
    .filter((cell) => cell !== undefined);
}

/** One metric of an entry, or nothing when no side has it. */
export function cellOf(paired: PairedSection, pair: Pair, name: string, section?: JudgedSection): Cell | undefined {
  const sectionSpec = section?.rules.spec ?? findSection(paired.id);
  const spec = sectionSpec && findMetric(sectionSpec, name);
  const baseEntry = firstBase(pair);
  const head = pair.head && metricValue(pair.head, name);
  const base = baseEntry && metricValue(baseEntry, name);
  if (!spec || (head === undefined && base === undefined)) return undefined;

  const rules = section && rulesFor(section.rules, pair.key);
  const judged = section && rules ? metricsFor(section, rules).includes(name) : false;
  const comparable = !paired.mismatch && baseEntry?.basis === pair.head?.basis;
  const computed = comparable && head !== undefined && base !== undefined ? changeOf(base, head) : undefined;
  let crossed: Cell['crossed'];
  let movement: Movement | undefined;
  if (section?.rules.recorded) crossed = pair.recorded?.crossed[name];
  else if (rules && section?.recorded && pair.recorded)
    crossed = recordedMovement(rules, section.recorded, { name, spec }, pair.recorded)?.crossed;
  else if (rules && comparable && baseEntry && pair.head)
    movement = judgeMetric({ rules, paired, metric: { name, spec }, base: baseEntry, head: pair.head });
  const before = movement?.values?.[0] ?? base;
  // The tool's bounds are those of one round, and say nothing of the estimate.
  const boundsOf = (entry?: Entry) => (movement?.rounds ? undefined : entry?.bounds?.[name]);
  return {
    metric: name,
    head: movement?.values?.[1] ?? head,
    base: before,
    judged,
    unit: unitIn(spec, paired.head ?? paired.bases.find(Boolean), pair.head ?? baseEntry),
    worse: worseDirection(section?.rules.resource, spec, pair.head ?? baseEntry ?? pair),
    bases: pair.bases.map((entry) => (entry === baseEntry ? before : entry && metricValue(entry, name))),
    headBounds: boundsOf(pair.head),
    baseBounds: pair.bases.map(boundsOf),
    change: pair.recorded?.changes[name] ?? movement?.change ?? computed,
    crossed: judged ? (crossed ?? movement?.crossed) : undefined,
    rounds: movement?.rounds,
  };
}
