import { dialectOf, findSection } from '../policy/catalogue';
import type { Policy } from '../policy/model';
import { parsePolicy } from '../policy/parse';
import type { Run } from '../results/model';

/** Every section that a run measured, with its built-in settings. It stands in where no policy is written yet. */
export function builtInPolicy({ tool, tables }: Run): Policy {
  const text = tables.map(({ section }) => (findSection(section)?.shownOnly ? '' : `[${section}]\n`)).join('');
  const { policy } = parsePolicy(text, { dialect: dialectOf(tool) });
  if (!policy) throw new Error(`The sections of ${tool} make no valid policy.`);
  return policy;
}
