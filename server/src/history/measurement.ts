import * as z from 'zod/mini';
import { UNITS } from '../policy/catalogue';
import { at, isObject } from '../results/input/json';
import { metricValue } from '../results/metric-value';
import type { Entry, Machine, Run } from '../results/model';
import { checked } from '../results/stored/schema';
import { FORMAT_VERSION, requireKnownVersion } from '../results/stored/version';

/** One suite, measured once at one commit. It is all that a file of the history holds. */
export interface Measurement {
  readonly commit: string;
  /** Orders commits that git does not know: the commit's own date where that was known. */
  readonly date: string;
  readonly measuredAt?: string;
  readonly machine: Omit<Machine, 'architecture'>;
  /** The commit's page, for an imported one. */
  readonly url?: string;
  readonly tables: readonly MeasuredTable[];
}

export interface MeasuredTable {
  readonly section: string;
  readonly mode?: string;
  readonly entries: readonly MeasuredValues[];
}

export type MeasuredValues = Pick<Entry, 'key' | 'metrics' | 'count' | 'share' | 'unit' | 'basis' | 'worse'>;

export const COMMIT_ID = /^[0-9a-f]{7,64}$/;
export const COMMIT_URL = /^https?:\/\/[^\s/@]+\/\S*$/;

const TYPE = 'hotpath_lens_measurement';
/** Kept although no policy names them today, since samples are not kept and a policy may name them later. */
const USUAL_PERCENTILES = ['p50', 'p95', 'p99'];

const text = z.optional(z.string());
const date = z.iso.datetime({ offset: true });

export const measuredTables = z.array(
  z.object({
    // A section of a later release must not make the others unreadable.
    section: z.string(),
    mode: text,
    // A schema for each entry would take several times as long as parsing the file.
    entries: z.custom<MeasuredValues[]>((entries) => Array.isArray(entries) && entries.every(isMeasuredValues)),
  }),
);

/** Users keep these files, so fields may be added but never changed. */
const schema = z.object({
  commit: z.string().check(z.regex(COMMIT_ID)),
  date,
  measuredAt: z.optional(date),
  machine: z.object({ cpu: text, cores: z.optional(z.number()), os: text }),
  url: z.optional(z.string().check(z.regex(COMMIT_URL))),
  tables: measuredTables,
});

export function measurementText(measurement: Measurement): string {
  return `${JSON.stringify({ type: TYPE, version: FORMAT_VERSION, ...measurement })}\n`;
}

export function readMeasurement(json: unknown): Measurement {
  requireKnownVersion(at(json, 'type') === TYPE ? at(json, 'version') : undefined, 'measurement');
  return checked(schema, json, 'measurement');
}

/** A run's figures and nothing else: no path, sample, note or output. `wanted` names percentiles that a policy judges. */
export function tablesOf({ tables }: Run, wanted: readonly string[] = []): MeasuredTable[] {
  const percentiles = [...USUAL_PERCENTILES, ...wanted];
  const valuesOf = (entry: Entry): MeasuredValues => {
    const { key, count, share, unit, basis, worse } = entry;
    const metrics = { ...entry.metrics };
    for (const name of percentiles) {
      const value = metricValue(entry, name);
      if (value !== undefined) metrics[name] = value;
    }
    return { key, metrics, count, share, unit, basis, worse };
  };
  return tables.flatMap(({ section, mode, entries }) =>
    entries.length > 0 ? { section, mode, entries: entries.map(valuesOf) } : [],
  );
}

function isMeasuredValues(entry: unknown): boolean {
  if (!isObject(entry) || typeof entry.key !== 'string' || !isObject(entry.metrics)) return false;
  for (const name in entry.metrics) if (!Number.isFinite(entry.metrics[name])) return false;
  const { count = 0, share = 0, basis = '', unit, worse = 'up' } = entry;
  return (
    typeof count === 'number' &&
    typeof share === 'number' &&
    typeof basis === 'string' &&
    (worse === 'up' || worse === 'down') &&
    (unit === undefined || UNITS.some((known) => known === unit))
  );
}
