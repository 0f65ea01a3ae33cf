import { setKey } from '../../policy/edits';
import type { AdviceRule, Hint } from './rule';

export const failCheckUnused: AdviceRule = {
  code: 'fail-check-unused',
  description: '`fail_check = true` is written, but `pr_check` is `"off"`, so there is no check to fail.',
  check({ prCheck, sections, budgets }) {
    // "report" is a deliberate trial run, in which `fail_check` marks what would fail.
    if (prCheck.value !== 'off') return [];
    const state = prCheck.span ? 'is "off"' : 'is not set, and is "off" by default';
    const message = `\`fail_check\` has no check to fail, because \`pr_check\` ${state}`;
    const fixes: Hint['fixes'] = (file) => [
      { title: 'Set pr_check = "fail"', edits: setKey(file, ['pr_check'], 'fail') },
    ];
    // The parser already warns of `fail_check` in a section that is not judged.
    return [...sections.filter(({ judged }) => judged.value), ...budgets].flatMap(({ failCheck: { value, span } }) =>
      value && span ? [{ span, message, fixes }] : [],
    );
  },
};
