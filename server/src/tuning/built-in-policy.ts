import { type Dialect, dialectOf, findSection, resourceOf } from '../policy/catalogue';
import type { Policy, SectionRules } from '../policy/model';
import { parsePolicy } from '../policy/parse';
import type { Run } from '../results/model';

/** Every section that a run measured, with its built-in settings. It stands in where no policy is written yet. */
export function builtInPolicy({ tool, tables }: Run): Policy {
  const sections = tables.map(({ section }) => section);
  return policyWith(sections, dialectOf(tool));
}

export function builtInRules(section: string): SectionRules {
  const spec = findSection(section);
  const rules = spec && policyWith([section], resourceOf(spec).dialect).sections[0];
  if (!rules) throw new Error(`The catalogue has no section ${section}.`);
  return rules;
}

function policyWith(sections: readonly string[], dialect: Dialect): Policy {
  const { policy } = parsePolicy(sections.map((section) => `[${section}]\n`).join(''), { dialect });
  if (!policy) throw new Error(`The sections ${sections.join(', ')} make no valid ${dialect}.`);
  return policy;
}
