import type { Judgement } from './model';

/** Whether the command line exits 0. With `checkOnly`, findings count only where they fail the pull request check. */
export function passes({ verdict, check, policy }: Judgement, checkOnly = false): boolean {
  if (!verdict.judged || verdict.invalid > 0) return false;
  return checkOnly ? policy !== undefined && check !== 'failure' : !verdict.regressed;
}
