import type { Policy } from '../../policy/model';
import { parsePolicy } from '../../policy/parse';
import type { Recorded } from '../../results/comparison';

const parsed = new WeakMap<Recorded, Policy | undefined>();

/** The policy that gave a body its verdict, where that is known. It tells what the unlisted rows and checks passed. */
export function recordedPolicy(body: Recorded): Policy | undefined {
  if (body.policy && !parsed.has(body)) {
    parsed.set(body, parsePolicy(body.policy.source, { dialect: body.policy.dialect, unknownKeys: 'warning' }).policy);
  }
  return parsed.get(body);
}
