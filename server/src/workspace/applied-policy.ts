import { InputError } from '../input-error';
import { type Dialect, dialectOf } from '../policy/catalogue';
import type { Policy } from '../policy/model';
import { parsePolicy } from '../policy/parse';
import type { Run } from '../results/model';
import { labelOf } from './label';
import { choosePolicy, readPolicyText } from './policy-file';

export interface ReadPolicy {
  readonly policy: Policy;
  readonly label: string;
  /** Absent when it is embedded in the head report. */
  readonly path?: string;
}

/** The policy that judges a run, from disk. One that applies but cannot be used is an error, never a reason to go on. */
export function readAppliedPolicy(
  root: string,
  benchmark: string,
  head: Run,
  explicit?: string,
): ReadPolicy | undefined {
  const file = choosePolicy({ root, benchmark, dialect: dialectOf(head.tool), explicit });
  if (file) {
    const label = labelOf(root, file.path);
    return { policy: validPolicy(readPolicyText(file.path, label), file.dialect, label), label, path: file.path };
  }
  if (!head.embeddedPolicy) return undefined;
  const label = `${head.embeddedPolicy.path ?? 'the policy'}, as embedded in the head report`;
  return { policy: validPolicy(head.embeddedPolicy.source, 'policy', label), label };
}

function validPolicy(text: string, dialect: Dialect, label: string): Policy {
  const { policy, problems } = parsePolicy(text, { dialect });
  if (policy) return policy;
  const [first, ...more] = problems.filter(({ severity }) => severity === 'error');
  const rest = more.length > 0 ? ` (and ${more.length} more; see \`hotpath-lens validate-policy\`)` : '';
  throw new InputError(`${label}${first?.span ? `:${first.span.line}` : ''}: ${first?.message}${rest}`);
}
