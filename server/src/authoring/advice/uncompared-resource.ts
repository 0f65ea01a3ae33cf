import { alternatives } from '../../common/wording';
import { resourcesOf } from '../../policy/catalogue';
import { setKey } from '../../policy/edits';
import { type AdviceRule, fallbackSpan, type Hint } from './rule';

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
