/** What a verdict comes to, from best to worst. Every headline, icon and colour follows from it. */
export const STATES = ['passed', 'passed_with_warnings', 'not_judged', 'regressed', 'invalid'] as const;
export type State = (typeof STATES)[number];

/** With nothing to go by, nothing was judged. */
export function worstState(states: readonly State[]): State {
  return STATES.findLast((state) => states.includes(state)) ?? 'not_judged';
}
