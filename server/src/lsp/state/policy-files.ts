import { basename, dirname, resolve } from 'node:path';
import { messageOf } from '../../common/input-error';
import { type ParsedBenchmarks, parseBenchmarks } from '../../policy/benchmarks';
import { type FileKind, fileKindOf, NOT_UTF8 } from '../../policy/file-kind';
import type { Policy } from '../../policy/model';
import { type ParsedPolicy, parsePolicy } from '../../policy/parse';
import type { PolicyProblem } from '../../policy/problems';
import { fileStamp, statsOf } from '../../workspace/disk';
import { dialectOfFile, readPolicyText } from '../../workspace/policy-file';
import type { Documents } from '../documents';
import { Positions } from '../positions';

/** One version of a policy, gate or benchmarks file: the open buffer's, else the saved one. */
export interface PolicyFile {
  readonly path: string;
  readonly kind: FileKind;
  readonly positions: Positions;
  readonly parsed: ParsedPolicy | ParsedBenchmarks;
  /** Present when this text is valid. */
  readonly policy?: Policy;
  /** This text's policy, else that of the last valid text while the file is open, where its errors show. */
  readonly standing?: Policy;
  readonly unsaved: boolean;
  /** Why there is no text, as a sentence. */
  readonly unreadable?: string;
  /** An editor decodes what hotpath refuses, so the buffer alone would look fine. */
  readonly savedProblem?: PolicyProblem;
}

interface Saved {
  readonly stamp: string;
  readonly text?: string;
  readonly failure?: string;
}

type UnknownKeys = PolicyProblem['severity'];

/** Parses each version of each file once. */
export class PolicyFiles {
  readonly #known = new Map<string, { file: PolicyFile; saved: Saved; version?: object; unknownKeys: UnknownKeys }>();

  constructor(
    private readonly documents: Documents,
    private readonly roots: () => readonly string[],
    private readonly unknownKeys: () => UnknownKeys,
  ) {}

  /** Other tools have a `policy.toml` too, so a name counts only in a folder called `hotpath`. */
  kindOf(path: string): FileKind | undefined {
    const byName = basename(dirname(path)) === 'hotpath' ? fileKindOf(path) : undefined;
    const variable = process.env.HOTPATH_POLICY_PATH?.trim();
    if (byName || !variable) return byName;
    return [dirname(path), ...this.roots()].some((root) => resolve(root, variable) === path)
      ? dialectOfFile(path)
      : undefined;
  }

  /** Nothing unless the path is open and one of ours. */
  open(path: string): PolicyFile | undefined {
    const kind = this.documents.get(path) && this.kindOf(path);
    return kind && this.get(path, kind);
  }

  get(path: string, kind: FileKind): PolicyFile {
    const known = this.#known.get(path);
    const version = this.documents.get(path);
    // A keystroke does not wait for the disk. The update that follows it looks.
    const stamp = known?.version && version && known.version !== version ? known.saved.stamp : fileStamp(statsOf(path));
    const saved = known?.saved.stamp === stamp ? known.saved : readSaved(path, stamp);
    const unknownKeys = this.unknownKeys();
    if (known?.saved === saved && known.version === version && known.unknownKeys === unknownKeys) return known.file;

    const text = version?.text ?? saved.text ?? '';
    const parsed = kind === 'benchmarks' ? parseBenchmarks(text) : parsePolicy(text, { dialect: kind, unknownKeys });
    const policy = parsed.kind === 'benchmarks' ? undefined : parsed.policy;
    const file: PolicyFile = {
      path,
      kind,
      parsed,
      policy,
      positions: version?.positions ?? new Positions(text),
      standing: policy ?? (version && known?.unknownKeys === unknownKeys ? known.file.standing : undefined),
      unsaved: version !== undefined && text !== saved.text,
      unreadable: version ? undefined : saved.failure,
      savedProblem: saved.failure?.includes(NOT_UTF8)
        ? { code: 'encoding', severity: 'error', message: NOT_UTF8 }
        : undefined,
    };
    this.#known.set(path, { file, saved, version, unknownKeys });
    return file;
  }

  /** A buffer that was closed may have been thrown away, so its last valid text must not go on judging. */
  forget(path: string): void {
    this.#known.delete(path);
  }
}

function readSaved(path: string, stamp: string): Saved {
  try {
    return { stamp, text: readPolicyText(path, basename(path)) };
  } catch (error) {
    return { stamp, failure: messageOf(error) };
  }
}
