import { setKey } from '../../policy/edits';
import { type AdviceRule, fallbackSpan } from './rule';

export const checkCannotFail: AdviceRule = {
  code: 'check-cannot-fail',
  description: '`pr_check` lets the check fail, but no judged section and no budget has `fail_check = true`.',
  check(policy) {
    const { prCheck, sections, budgets } = policy;
    if (prCheck.value !== 'fail' && prCheck.value !== 'failures_only') return [];
    const judged = sections.filter((section) => section.judged.value);
    if ([...judged, ...budgets].some(({ failCheck }) => failCheck.value)) return [];
    return [
      {
        span: prCheck.span ?? fallbackSpan(policy),
        message: `\`pr_check\` is "${prCheck.value}", but no finding can fail the check: no judged section or budget has \`fail_check = true\``,
        fixes: (file) =>
          judged.map(({ spec }) => ({
            title: `Let [${spec.id}] fail the check`,
            edits: setKey(file, [spec.resource, spec.family, 'fail_check'], true),
          })),
      },
    ];
  },
};
