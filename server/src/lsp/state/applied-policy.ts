import { dialectOf } from '../../policy/catalogue';
import { parsePolicy } from '../../policy/parse';
import { firstError } from '../../policy/problems';
import { labelOf } from '../../workspace/paths';
import { choosePolicy, embeddedLabel } from '../../workspace/policy-file';
import type { Documents } from '../documents';
import type { AppliedPolicy } from '../session';
import type { PolicyFile, PolicyFiles } from './policy-files';
import type { Result } from './result-slot';

export interface Applied extends AppliedPolicy {
  /** Why the text as it is now cannot judge, as a sentence. */
  readonly fault?: string;
}

/** Finds the policy of each benchmark under one root. The answer is the same object until that policy changes. */
export class AppliedPolicies {
  readonly #known = new WeakMap<object, Applied>();

  constructor(
    private readonly root: string,
    private readonly documents: Documents,
    private readonly files: PolicyFiles,
  ) {}

  of({ benchmark, comparison: { head } }: Result): Applied | undefined {
    const { root } = this;
    const isOpen = (path: string) => this.documents.get(path) !== undefined;
    const chosen = choosePolicy({ root, benchmark, dialect: dialectOf(head.tool), from: root, isOpen });
    const source = chosen ? this.files.get(chosen.path, chosen.dialect) : head.embeddedPolicy;
    if (!source) return undefined;
    const applied = this.#known.get(source) ?? ('source' in source ? embedded(source) : fromFile(root, source));
    this.#known.set(source, applied);
    return applied;
  }
}

function fromFile(root: string, { path, parsed, policy, standing, unsaved, unreadable }: PolicyFile): Applied {
  const label = labelOf(root, path);
  return {
    path,
    label,
    unsaved,
    policy: standing,
    state: policy ? 'valid' : standing ? 'last-valid' : 'invalid',
    parsed: unreadable || parsed.kind === 'benchmarks' ? undefined : parsed,
    fault: unreadable ?? firstError(label, parsed.problems),
  };
}

function embedded({ source, path }: { source: string; path?: string }): Applied {
  const label = embeddedLabel(path);
  const parsed = parsePolicy(source, { dialect: 'policy' });
  const { policy } = parsed;
  return {
    label,
    policy,
    state: policy ? 'valid' : 'invalid',
    unsaved: false,
    fault: firstError(label, parsed.problems),
  };
}
