import { InputError } from '../../common/input-error';
import { note } from '../../common/notice';
import { MILLISECOND } from '../../results/amounts';
import type { Content } from '../../results/input/content';
import { amountOf, at, isObject, type JsonObject, listOf, membersOf, numberOf, textOf } from '../../results/input/json';
import { READ_LIMITS } from '../../results/input/limits';
import { CUT_OFF, eachRecord } from '../../results/input/records';
import type { Reading } from '../../results/reading';
import { k6Cases } from './cases';
import { isIncidental, type K6Metric } from './metric';
import { type Allowance, EXACT_SAMPLES, Samples } from './samples';

/** Each of these is stamped when it ends, so the run began that much earlier. */
const SPANS = new Set(['http_req_duration', 'iteration_duration']);

/** The stream of `--out json`, which can be gigabytes long and is never held whole. */
export async function readK6Points(content: Content): Promise<Reading> {
  const allowance = { left: EXACT_SAMPLES };
  const declared = new Map<string, Series>();
  let began = Number.POSITIVE_INFINITY;
  let ended = Number.NEGATIVE_INFINITY;

  function take({ type, metric, data }: JsonObject): boolean {
    const name = textOf(metric);
    if (!name || !isObject(data)) return false;
    if (type === 'Metric') {
      if (declared.has(name)) throw new InputError('it holds several k6 runs, so save each to a file of its own');
      if (declared.size === READ_LIMITS.metrics)
        throw new InputError(`it has more than ${READ_LIMITS.metrics} metrics, which is the limit`);
      declared.set(name, new Series(name, data, allowance));
      return true;
    }
    const value = numberOf(data.value);
    if (type !== 'Point' || value === undefined || !declared.get(name)?.add(value, data.tags)) return false;
    if (!SPANS.has(name)) return true;
    const time = Date.parse(textOf(data.time) ?? '');
    if (Number.isNaN(time)) return false;
    began = Math.min(began, time - value);
    ended = Math.max(ended, time);
    return true;
  }

  const { fault, isCutOff } = await eachRecord(content, take);
  const series = [...declared.values()];
  const metrics = series.flatMap((each) => each.metrics((ended - began) / 1000));
  const { cases, notices = [] } = k6Cases(metrics);
  const remarks = [
    series.some((each) => each.hasTooManyNames) &&
      note(
        'too-many-names',
        `Requests have more than ${MOST_NAMES} different \`name\` tags, so only those that a threshold names are listed.`,
      ),
    metrics.some(({ trend }) => trend?.error) &&
      note('approximate', 'There are too many samples to keep, so some percentiles may be off by up to 0.05%.'),
  ];
  return {
    format: 'k6-points',
    cases,
    notices: [...notices, ...remarks.filter((remark) => remark !== false)],
    faults: [...(fault ? [fault] : []), ...(isCutOff ? [CUT_OFF] : [])],
  };
}

/** Past this many, `name` tags hold ids and not the names of endpoints. */
const MOST_NAMES = 200;

const COUNTED = new Set(['http_reqs', 'http_req_failed', 'checks', 'iterations', 'dropped_iterations']);
const SPLIT_BY_NAME = new Set(['http_req_duration', 'http_reqs', 'http_req_failed']);

/** The running totals of a metric, or of the points of it that a selector chooses. */
interface Tally {
  readonly name: string;
  readonly tags: readonly [string, unknown][];
  readonly samples?: Samples;
  points: number;
  nonZero: number;
  sum: number;
}

/** One declared metric of a stream, with its sub-metrics, which have no points of their own. */
class Series {
  readonly #type: unknown;
  readonly #isTime: boolean;
  readonly #thresholds: K6Metric['thresholds'];
  readonly #tallies: Tally[];
  readonly #byNameTag = new Map<string, Tally>();
  hasTooManyNames = false;

  constructor(
    private readonly name: string,
    declared: JsonObject,
    private readonly allowance: Allowance,
  ) {
    this.#type = declared.type;
    this.#isTime = declared.contains === 'time';
    this.#thresholds = listOf(declared.thresholds).map((expression) => ({ expression: textOf(expression) ?? '' }));
    const isUsed = this.#type === 'trend' || COUNTED.has(name);
    const isWanted = !isIncidental(name) || name === 'iteration_duration' || this.#thresholds.length > 0;
    const parts = listOf(declared.submetrics).map((part) =>
      this.#tally(textOf(at(part, 'name')) ?? name, membersOf(at(part, 'tags'))),
    );
    this.#tallies = isUsed
      ? [...parts.filter((part) => part.name !== name), ...(isWanted ? [this.#tally(name, [])] : [])]
      : [];
  }

  /** Answers whether the value makes sense. A negative time in a part that is not judged does no harm. */
  add(value: number, tags: unknown): boolean {
    if (this.#tallies.length === 0) return true;
    if (this.#isTime && amountOf(value, MILLISECOND) === undefined) return false;
    for (const tally of this.#tallies) {
      if (tally.tags.every(([tag, wanted]) => at(tags, tag) === wanted)) count(tally, value);
    }
    const named = SPLIT_BY_NAME.has(this.name) ? this.#named(textOf(at(tags, 'name'))) : undefined;
    if (named) count(named, value);
    return true;
  }

  metrics(seconds: number): K6Metric[] {
    const tallies = [...(this.hasTooManyNames ? [] : this.#byNameTag.values()), ...this.#tallies];
    return tallies.map(({ name, samples, points, nonZero, sum }) => ({
      name,
      thresholds: name === this.name ? this.#thresholds : [],
      isTime: this.#isTime,
      trend: this.#type === 'trend' ? (samples?.trend() ?? { stats: {} }) : undefined,
      counter:
        this.#type === 'counter' ? { count: sum, perSecond: seconds > 0 ? sum / seconds : undefined } : undefined,
      rate: this.#type === 'rate' ? { hits: nonZero, total: points } : undefined,
    }));
  }

  /** A request that the script did not name has its URL there, with a host, a port and ids that change between runs. */
  #named(tag: string | undefined): Tally | undefined {
    if (tag === undefined || tag.includes('://') || this.hasTooManyNames) return undefined;
    const tally = this.#byNameTag.get(tag) ?? this.#tally(`${this.name}{name:${tag}}`, []);
    this.#byNameTag.set(tag, tally);
    this.hasTooManyNames = this.#byNameTag.size > MOST_NAMES;
    return tally;
  }

  #tally(name: string, tags: Tally['tags']): Tally {
    const samples = this.#type === 'trend' && this.#isTime ? new Samples(this.allowance) : undefined;
    return { name, tags, samples, points: 0, nonZero: 0, sum: 0 };
  }
}

function count(tally: Tally, value: number): void {
  tally.points += 1;
  tally.sum += value;
  if (value !== 0) tally.nonZero += 1;
  tally.samples?.add(value);
}
