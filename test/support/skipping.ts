import { describe, test } from 'vitest';
import { findTool } from '../../scripts/tools.mjs';

/** A suite that needs something of the machine. Without that it is one skipped test, whose reason `npm test` prints. */
export function describeIf(condition: unknown, otherwise: string) {
  return (name: string, suite: () => void): void => {
    if (condition) describe(name, suite);
    else test(name, ({ skip }) => skip(otherwise));
  };
}

export function describeWith(...programs: string[]) {
  return describeIf(
    programs.every((program) => findTool(program)),
    `It needs ${programs.join(' and ')} on PATH.`,
  );
}
