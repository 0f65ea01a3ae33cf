import { alternatives, shown } from '../../common/wording';
import { resourcesOf } from '../../policy/catalogue';
import { addToList, setKey, setThreshold } from '../../policy/edits';
import { variantsOf } from '../../policy/model';
import { sectionsIn } from '../evidence';
import { type AdviceRule, fallbackSpan, type Hint } from './rule';

export const checkCannotFail: AdviceRule = {
  code: 'check-cannot-fail',
  description: '`pr_check` lets the check fail, but no judged section and no budget has `fail_check = true`.',
  check(policy) {
    const { prCheck, sections, budgets } = policy;
    if (prCheck.value !== 'fail' && prCheck.value !== 'failures_only') return [];
    const judged = sections.filter((section) => section.judged.value);
    const variants = judged.flatMap(variantsOf).filter((rules) => rules.judged.value);
    if ([...variants, ...budgets].some(({ failCheck }) => failCheck.value)) return [];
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

export const failCheckUnused: AdviceRule = {
  code: 'fail-check-unused',
  description: '`fail_check = true` is written, but `pr_check` is `"off"`, so there is no check to fail.',
  check({ prCheck, sections, budgets }) {
    // "report" is a deliberate trial run, in which `fail_check` marks what would fail.
    if (prCheck.value !== 'off') return [];
    const state = prCheck.span ? 'is "off"' : 'is not set, and is "off" by default';
    const message = `\`fail_check\` has no effect, because \`pr_check\` ${state}`;
    const fixes: Hint['fixes'] = (file) => [
      { title: 'Set pr_check = "fail"', edits: setKey(file, ['pr_check'], 'fail') },
    ];
    // The parser already warns of `fail_check` in a section that is not judged.
    return [...sections.filter(({ judged }) => judged.value), ...budgets].flatMap(({ failCheck: { value, span } }) =>
      value && span ? [{ span, message, fixes }] : [],
    );
  },
};

export const thresholdAbove100: AdviceRule = {
  code: 'threshold-above-100',
  description:
    '`min_percent_change` is above 100. A drop, or growth from zero, counts as 100% at most, and so is never flagged.',
  check: ({ sections }) =>
    sections.flatMap((rules) =>
      [undefined, ...(rules.overrides ?? [])].flatMap((override): Hint[] => {
        const { value = 0, span } = (override?.settings ?? rules).minPercentChange ?? {};
        if (!span || value <= 100) return [];
        const message = `a drop, or growth from zero, counts as 100% at most, so a threshold of ${value}% never flags it`;
        return [
          {
            span,
            message,
            fixes: (file) => [{ title: 'Lower it to 100', edits: setThreshold(file, rules, 100, override) }],
          },
        ];
      }),
    ),
};

export const uncomparedResource: AdviceRule = {
  code: 'uncompared-resource',
  description: 'The results hold entries of a resource that no section compares. Threads count once `names` is set.',
  check(policy, results) {
    const measured = new Set(
      results.flatMap(({ sections }) => sections.filter(({ head }) => head?.entries.length).map(({ id }) => id)),
    );
    return resourcesOf(policy.dialect).flatMap((resource): Hint[] => {
      const rules = policy.resources.find(({ spec }) => spec === resource);
      const sections = resource.sections.filter(({ id }) => measured.has(id));
      if (sections.length === 0 || policy.sections.some(({ spec }) => spec.resource === resource.name)) return [];
      // Every report lists its threads, whether or not anyone cares about them.
      if (resource.byName && !rules?.names.length) return [];
      const headers = alternatives(sections.map(({ id }) => `[${id}]`));
      return [
        {
          span: rules?.span ?? fallbackSpan(policy),
          message: `the results hold \`${resource.name}\`, which no section compares; add ${headers}`,
          fixes: (file) =>
            sections.map(({ id, family, defaults }) => ({
              title: `Add [${id}]`,
              edits: setKey(file, [resource.name, family, 'judged'], defaults.judged),
            })),
        },
      ];
    });
  },
};

const NAMES_OFFERED = 5;
// An unnamed thread gets a new name on each run.
const UNNAMED = /^thread_\d+$/;

export const threadsWithoutNames: AdviceRule = {
  code: 'threads-without-names',
  description: '`[threads.alloc]` is written, but `names` lists no thread, so nothing is compared.',
  check: ({ sections }, results) =>
    sections.flatMap(({ spec, resource, span }): Hint[] => {
      if (!span || !resource.spec.byName || resource.names.length > 0) return [];
      const fixes: Hint['fixes'] = (file) => {
        const measured = results
          .flatMap((comparison) => sectionsIn(comparison, { resource: resource.spec }))
          .flatMap(({ pairs }) => pairs.filter(({ key, head }) => head && !UNNAMED.test(key)).map(({ key }) => key));
        return [...new Set(measured.length > 0 ? measured : ['main'])].slice(0, NAMES_OFFERED).map((name) => ({
          title: `Compare the ${resource.spec.noun} ${shown(name)}`,
          edits: addToList(file, [spec.resource, 'names'], [name]),
        }));
      };
      const message = `[${spec.id}] compares nothing until [${spec.resource}] has \`names\``;
      return [{ span, message, fixes }];
    }),
};
