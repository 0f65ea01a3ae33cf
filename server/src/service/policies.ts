import { InputError, messageOf } from '../common/input-error';
import { type ParsedBenchmarks, parseBenchmarks } from '../policy/benchmarks';
import { dialectOf } from '../policy/catalogue';
import { EncodingError, type FileKind } from '../policy/file-kind';
import type { Policy } from '../policy/model';
import { type ParsedPolicy, parsePolicy } from '../policy/parse';
import { firstError, type PolicyProblem } from '../policy/problems';
import type { Run } from '../results/model';
import { fileStamp, statsOf } from '../workspace/disk';
import { choosePolicy, policyLabel, readPolicyFile } from '../workspace/policy-file';

/** An editor's buffer, by path. Each edit gives a new object. */
export type OpenDocument = (path: string) => { readonly text: string } | undefined;

/** One version of a policy, gate or benchmarks file: the open buffer's, else the saved one. */
export interface PolicyFile {
  readonly path: string;
  readonly kind: FileKind;
  readonly parsed: ParsedPolicy | ParsedBenchmarks;
  /** Present when this text is valid. */
  readonly policy?: Policy;
  /** This text's policy, else that of the last valid text while the file is open, where its errors show. */
  readonly lastValid?: Policy;
  readonly unsaved: boolean;
  /** Why there is no text. */
  readonly unreadable?: string;
  /** An editor decodes what hotpath refuses, so the buffer alone would look fine. */
  readonly savedProblem?: PolicyProblem;
}

/** The policy or gate that judges one benchmark. */
export interface AppliedPolicy {
  /** Absent when it is embedded in the results, or comes from a commit. */
  readonly path?: string;
  /** Its path from the root, or where else it came from. */
  readonly label: string;
  /** `last-valid`: the text is invalid now and an earlier one judges. `invalid`: it never was valid. */
  readonly state: 'valid' | 'last-valid' | 'invalid';
  /** What judged. Its spans fit the file only while the state is `valid`. */
  readonly policy?: Policy;
  /** The text as it is now, which quick fixes edit. Absent when there is no file, or it cannot be read. */
  readonly parsed?: ParsedPolicy;
  /** The open buffer differs from the file. */
  readonly unsaved: boolean;
  /** Why the text as it is now cannot judge, as a sentence. */
  readonly error?: string;
}

export interface RunToJudge {
  readonly root: string;
  readonly benchmark: string;
  readonly head: Pick<Run, 'tool' | 'embeddedPolicy'>;
  /** The file that the user named. */
  readonly explicit?: string;
  /** The folder that a relative path starts from. By default, the working directory. */
  readonly from?: string;
}

interface SavedText {
  readonly stamp: string;
  readonly text?: string;
  readonly error?: unknown;
}

type UnknownKeys = PolicyProblem['severity'];

/** Says which policy applies, and parses each version of each file once. */
export class Policies {
  /** With `warning`, unknown keys are passed over. */
  unknownKeys: UnknownKeys = 'error';
  readonly #files = new Map<
    string,
    { file: PolicyFile; saved: SavedText; buffer?: object; unknownKeys: UnknownKeys }
  >();
  readonly #applied = new WeakMap<object, Map<string, AppliedPolicy>>();

  constructor(private readonly openDocument: OpenDocument = () => undefined) {}

  /** The answer is the same object until that policy changes. */
  applied({ head, ...query }: RunToJudge): AppliedPolicy | undefined {
    const isOpen = (path: string) => this.openDocument(path) !== undefined;
    const chosen = choosePolicy({ ...query, dialect: dialectOf(head.tool), isOpen });
    const source = chosen ? this.file(chosen.path, chosen.dialect) : head.embeddedPolicy;
    if (!source) return undefined;
    const byRoot = this.#applied.get(source) ?? new Map<string, AppliedPolicy>();
    const applied = byRoot.get(query.root) ?? ('source' in source ? embedded(source) : fromFile(query.root, source));
    this.#applied.set(source, byRoot.set(query.root, applied));
    return applied;
  }

  file(path: string, kind: FileKind): PolicyFile {
    const known = this.#files.get(path);
    const buffer = this.openDocument(path);
    // A keystroke does not wait for the disk. The update that follows it looks.
    const stamp = known?.buffer && buffer && known.buffer !== buffer ? known.saved.stamp : fileStamp(statsOf(path));
    const saved = known?.saved.stamp === stamp ? known.saved : readSaved(path, stamp);
    const { unknownKeys } = this;
    if (known?.saved === saved && known.buffer === buffer && known.unknownKeys === unknownKeys) return known.file;

    const text = buffer?.text ?? saved.text ?? '';
    const parsed = kind === 'benchmarks' ? parseBenchmarks(text) : parsePolicy(text, { dialect: kind, unknownKeys });
    const policy = parsed.kind === 'benchmarks' ? undefined : parsed.policy;
    const file: PolicyFile = {
      path,
      kind,
      parsed,
      policy,
      lastValid: policy ?? (buffer && known?.unknownKeys === unknownKeys ? known.file.lastValid : undefined),
      unsaved: buffer !== undefined && text !== saved.text,
      unreadable: buffer || saved.text !== undefined ? undefined : messageOf(saved.error),
      savedProblem:
        saved.error instanceof EncodingError
          ? { code: 'encoding', severity: 'error', message: saved.error.message }
          : undefined,
    };
    this.#files.set(path, { file, saved, buffer, unknownKeys });
    return file;
  }

  /** A buffer that was closed may have been thrown away, so its last valid text must not go on judging. */
  forget(path: string): void {
    this.#files.delete(path);
  }
}

/** The saved policy that judges a run. One that applies but cannot be used is an error, never a reason to go on. */
export function policyFor(query: RunToJudge): (AppliedPolicy & { readonly policy: Policy }) | undefined {
  const applied = new Policies().applied(query);
  return applied && { ...applied, policy: requireValid(applied) };
}

export function requireValid({ policy, parsed, error }: AppliedPolicy): Policy {
  if (policy) return policy;
  const more = (parsed?.problems.filter(({ severity }) => severity === 'error').length ?? 0) - 1;
  throw new InputError(`${error}${more > 0 ? ` (and ${more} more; see \`hotpath-lens validate-policy\`)` : ''}`);
}

/** Fails before a measurement where its results could not be judged, whichever tool they turn out to be from. */
export function requireUsablePolicy(root: string, benchmark: string, explicit?: string): void {
  const applied = (['policy', 'gate'] as const).flatMap((dialect) => {
    const chosen = choosePolicy({ root, benchmark, dialect, explicit });
    return chosen ? [fromFile(root, new Policies().file(chosen.path, chosen.dialect))] : [];
  });
  if (applied[0] && !applied.some(({ policy }) => policy)) requireValid(applied[0]);
}

function fromFile(root: string, { path, parsed, policy, lastValid, unsaved, unreadable }: PolicyFile): AppliedPolicy {
  const label = policyLabel(root, path);
  return {
    path,
    label,
    unsaved,
    policy: lastValid,
    state: policy ? 'valid' : lastValid ? 'last-valid' : 'invalid',
    parsed: unreadable || parsed.kind === 'benchmarks' ? undefined : parsed,
    error: unreadable ? `${label}: ${unreadable}.` : firstError(label, parsed.problems),
  };
}

function embedded({ source, path = 'the policy' }: { source: string; path?: string }): AppliedPolicy {
  return fromText(`${path}, as embedded in the head report`, parsePolicy(source, { dialect: 'policy' }));
}

/** A policy that no file holds, so nothing can edit it. */
export function fromText(label: string, { policy, problems }: ParsedPolicy): AppliedPolicy {
  return { label, policy, state: policy ? 'valid' : 'invalid', unsaved: false, error: firstError(label, problems) };
}

function readSaved(path: string, stamp: string): SavedText {
  try {
    return { stamp, text: readPolicyFile(path) };
  } catch (error) {
    return { stamp, error };
  }
}
