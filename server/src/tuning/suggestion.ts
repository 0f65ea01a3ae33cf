import { groupBy } from '../common/group-by';
import { counted, someOf } from '../common/wording';
import type { NamedJudgement } from '../judge/model';
import { LIMITS } from '../policy/catalogue';
import { addIgnores, setKey } from '../policy/edits';
import type { Fix } from '../policy/fixes';
import type { Policy, SectionRules, Span } from '../policy/model';
import { ignoresOf, rulesFor } from '../policy/model';
import { parsePolicy } from '../policy/parse';
import { matches } from '../policy/pattern';
import { formatChange } from '../policy/units';
import { WIDEST_USEFUL } from './calibrate';
import type { SavedCalibration } from './saved-calibration';

export interface Suggestion {
  readonly code: 'below-noise' | 'above-noise';
  readonly section: string;
  readonly threshold: number;
  readonly message: string;
  readonly span: Span;
  readonly fixes: () => Fix[];
}

type NoisyEntry = SavedCalibration['sections'][number]['noisiest'][number];

const MOST_IGNORED = 5;
const MARGIN = 1.5;

/**
 * One suggestion for each threshold of a file that several benchmarks may share. It must suit the noisiest, so it is
 * the highest of theirs, and a lower threshold is offered only when every one that has the section calls for it.
 */
export function sharedSuggestions(
  policy: Policy,
  calibrations: readonly SavedCalibration[],
  benchmarks: readonly NamedJudgement[],
): Suggestion[] {
  const all = calibrations.flatMap((saved) => suggestionsFor(policy, saved));
  return [...groupBy(all, ({ section }) => section)].flatMap(([id, suggestions]) => {
    const highest = suggestions.reduce((most, each) => (each.threshold > most.threshold ? each : most));
    const calibrated = calibrations.filter(({ sections }) => sections.some(({ section }) => section === id));
    const uncalibrated = benchmarks.filter(
      ({ name, judgement }) =>
        judgement.comparison.sections.some((paired) => paired.id === id) &&
        !calibrated.some(({ benchmark }) => benchmark === name),
    );
    const allAgree = suggestions.length === calibrated.length && uncalibrated.length === 0;
    return highest.code === 'below-noise' || allAgree ? highest : [];
  });
}

/** What a calibration says about each threshold as it is written now, given what has been ignored or overridden since. */
function suggestionsFor(policy: Policy, saved: SavedCalibration): Suggestion[] {
  return policy.sections.flatMap((rules) => {
    const measured = saved.sections.find(({ section }) => section === rules.spec.id);
    const span = rules.minPercentChange.span ?? rules.span;
    if (!measured || !span) return [];
    const isExempt = (key: string) => {
      const own = rulesFor(rules, key);
      return own.minPercentChange !== rules.minPercentChange || ignoresOf(own).some(({ value }) => matches(value, key));
    };
    const noisy = measured.noisiest.filter(({ key }) => !isExempt(key));
    const entries = measured.entries - (measured.noisiest.length - noisy.length);
    // Only the noisiest were saved. With all of them ignored, the noise of the rest is not known.
    if (noisy.length === 0 && measured.noisiest.length > 0) return [];
    return suggest(policy, rules, { noisy, entries, span }, saved) ?? [];
  });
}

/** The few entries whose ignoring would let a threshold stand. None when they are many, or all that there is. */
export function worthIgnoring(noisiest: readonly NoisyEntry[], entries: number, threshold: number): string[] {
  const keys = noisiest.filter((entry) => leastThreshold(entry) > threshold).map(({ key }) => key);
  return keys.length <= MOST_IGNORED && keys.length < entries ? keys : [];
}

/** A calibration of the first release knows only the noise, and suggested a margin above it. */
function leastThreshold({ threshold, noise }: NoisyEntry): number {
  return threshold ?? withMargin(noise);
}

/** The allowance keeps 10.000000000000009 from giving 16. */
function withMargin(percent: number): number {
  return Math.max(1, Math.ceil(MARGIN * percent - 1e-9));
}

export function formatNoise(noise: number): string {
  return formatChange(noise).replace('+', '');
}

function suggest(
  policy: Policy,
  { spec, resource, minPercentChange: { value: current } }: SectionRules,
  { noisy, entries, span }: { noisy: readonly NoisyEntry[]; entries: number; span: Span },
  saved: SavedCalibration,
): Suggestion | undefined {
  const [worst] = noisy;
  const least = worst ? leastThreshold(worst) : 1;
  const raise = least > current;
  // A threshold that works is lowered only as far as leaves room for noise that these few runs did not show.
  const suggested = raise ? least : withMargin(worst?.threshold ?? worst?.noise ?? 0);
  if (raise ? !worst : suggested >= current) return undefined;
  const machine = saved.machine || 'a machine that the results do not name';
  const where = `${counted(saved.runs, 'run')} of \`${saved.benchmark}\` on ${machine} (${saved.date.slice(0, 10)})`;
  const noise = worst ? `varied by up to ${formatNoise(worst.noise)} (\`${worst.key}\`)` : 'did not vary at all';
  const rounds = raise && saved.sections.find(({ section }) => section === spec.id)?.rounds;
  const verdict = suggested > WIDEST_USEFUL ? ' That is too noisy to judge without rounds.' : '';
  const better = rounds ? ` With \`rounds = "auto"\` in benchmarks.toml, ${rounds.threshold} would do.` : '';
  const ignorable = raise && !resource.spec.byName ? worthIgnoring(noisy, entries, current) : [];
  const fixes = () => {
    const file = parsePolicy(policy.text, { dialect: policy.dialect });
    const threshold =
      suggested <= LIMITS.percentChange ? setKey(file, [...spec.id.split('.'), 'min_percent_change'], suggested) : [];
    return [
      { title: `${raise ? 'Raise' : 'Lower'} the threshold to ${suggested}`, edits: threshold },
      {
        title: `Ignore ${someOf(ignorable)} and keep the threshold at ${current}`,
        edits: addIgnores(file, spec.id, ignorable, `noisy on ${machine}`),
      },
    ].filter(({ edits }) => edits.length > 0);
  };
  const message = `In ${where}, unchanged code ${noise}, which suggests a threshold of ${suggested}${suggested > least ? ', with room to spare' : ''}.${verdict}${better}`;
  return { code: raise ? 'below-noise' : 'above-noise', section: spec.id, threshold: suggested, message, span, fixes };
}
