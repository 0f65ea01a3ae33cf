import { InputError } from '../common/input-error';
import { type Dialect, dialectOf } from '../policy/catalogue';
import type { Policy } from '../policy/model';
import { parsePolicy } from '../policy/parse';
import { firstError } from '../policy/problems';
import type { Run } from '../results/model';
import { labelOf } from './paths';
import { choosePolicy, embeddedLabel, type PolicyFile, readPolicyText } from './policy-file';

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
  if (file) return readPolicyFile(root, file);
  if (!head.embeddedPolicy) return undefined;
  const label = embeddedLabel(head.embeddedPolicy.path);
  return { policy: validPolicy(head.embeddedPolicy.source, 'policy', label), label };
}

/** Fails before a measurement where its results could not be judged, whichever tool they turn out to be from. */
export function requireUsablePolicy(root: string, benchmark: string, explicit?: string): void {
  const files = (['policy', 'gate'] as const).flatMap(
    (dialect) => choosePolicy({ root, benchmark, dialect, explicit }) ?? [],
  );
  const failures = files.flatMap((file) => {
    try {
      readPolicyFile(root, file);
      return [];
    } catch (error) {
      return [error];
    }
  });
  if (failures.length > 0 && failures.length === files.length) throw failures[0];
}

function readPolicyFile(root: string, { path, dialect }: PolicyFile): ReadPolicy {
  const label = labelOf(root, path);
  return { policy: validPolicy(readPolicyText(path, label), dialect, label), label, path };
}

function validPolicy(text: string, dialect: Dialect, label: string): Policy {
  const { policy, problems } = parsePolicy(text, { dialect });
  if (policy) return policy;
  const more = problems.filter(({ severity }) => severity === 'error').length - 1;
  const rest = more > 0 ? ` (and ${more} more; see \`hotpath-lens validate-policy\`)` : '';
  throw new InputError(`${firstError(label, problems)}${rest}`);
}
