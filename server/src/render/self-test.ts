import { counted } from '../common/wording';
import { publicWarning } from '../results/stored/notices';
import type { SelfTest, Trial } from '../tuning/self-test';
import { escapeControls } from './escape';

export function selfTestText({ passed, regressions, trials, warnings, notes }: SelfTest, policyLabel: string): string {
  const blind = trials.filter(({ caught }) => !caught);
  const caught = trials.filter((trial) => trial.caught);
  const list = (title: string, items: readonly string[]) =>
    items.length > 0 ? ['', title, ...items.map((item) => `  ${item}`)] : [];
  const score = `${policyLabel} caught ${caught.length} of ${counted(trials.length, 'fault')}.`;
  const warned = warnings.map(({ message }) => `warning: ${message}`);
  // A pass that is worth little is headed by the reason.
  const pass = warned.length > 0 ? [...warned, score] : [`Passed: ${score}`];
  const lines = [
    ...(passed ? pass : [`Failed: ${policyLabel} has ${counted(blind.length, 'blind spot')}.`, ...warned]),
    ...(regressions === 0 ? ['The run against itself shows no regression.'] : []),
    ...list('Blind spots', blind.map(sentence)),
    ...list('Caught, and fails the check', caught.filter(({ failsCheck }) => failsCheck).map(sentence)),
    ...list('Caught, but would not fail the check', caught.filter(({ failsCheck }) => !failsCheck).map(sentence)),
    ...list('Notes', notes),
  ];
  return `${lines.map(escapeControls).join('\n')}\n`;
}

export function selfTestJson({ passed, regressions, trials, warnings, notes }: SelfTest, policyLabel: string) {
  const written = trials.map(({ rule, metric, caught, failsCheck, detail }) => ({
    rule,
    metric: metric ?? null,
    caught,
    fails_check: failsCheck,
    detail,
  }));
  const blindSpots = trials.filter(({ caught }) => !caught).map(sentence);
  return {
    passed,
    policy: policyLabel,
    regressions,
    blind_spots: blindSpots,
    trials: written,
    warnings: warnings.map(publicWarning),
    notes,
  };
}

function sentence({ rule, metric, detail }: Trial): string {
  return `${rule}${metric ? `, ${metric}` : ''}: ${detail}.`;
}
