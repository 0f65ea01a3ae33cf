import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Advice, adviceFor } from '../authoring/advice';
import { pathAdvice } from '../authoring/advice/paths';
import { InputError } from '../common/input-error';
import { judge } from '../judge/judge';
import { parseBenchmarks } from '../policy/benchmarks';
import { fileKindOf } from '../policy/file-kind';
import type { Policy, Span } from '../policy/model';
import { parsePolicy } from '../policy/parse';
import { sharedSuggestions } from '../tuning/suggestion';
import { isPresent } from '../workspace/disk';
import { isInside } from '../workspace/paths';
import { choosePolicy, dialectOfFile, policyLabel, readPolicyFile } from '../workspace/policy-file';
import { filesAround } from '../workspace/project-files';
import { findGitRoot } from '../workspace/root';
import type { Analysis } from './analysis';
import type { PolicyFile } from './policies';
import { ProjectHost } from './project';

export interface Remark {
  /** Both are 1-based, and null for the whole file. */
  readonly line: number | null;
  readonly column: number | null;
  readonly code: string;
  readonly message: string;
}

export interface Validation {
  /** What the file is called. */
  readonly path: string;
  readonly valid: boolean;
  readonly problems: readonly Remark[];
  readonly advice: readonly Remark[];
}

/** Advice on a file in an editor. For a valid policy: what its benchmarks' results say, then what `calibrate` found. */
export function adviceOn(
  analysis: Analysis,
  { path, parsed, policy }: PolicyFile,
  disabled: readonly string[],
): Advice[] {
  const isWanted = ({ code }: Advice) => !disabled.includes(code);
  if (parsed.kind === 'benchmarks') return pathAdvice(parsed.text, filesAround(path)).filter(isWanted);
  if (!policy) return [];
  const benchmarks = analysis.judgedBy(path);
  const calibrations = analysis.projects.flatMap(({ root, calibrations }) =>
    calibrations.filter((saved) => resolve(root, saved.policy) === path),
  );
  const judgements = benchmarks.map(({ judgement }) => judgement);
  return [
    ...adviceFor(policy, judgements, disabled),
    ...sharedSuggestions(policy, calibrations, benchmarks).filter(isWanted),
  ];
}

/** Checks the named file or, without one, the file that a benchmark would use. */
export function validateFile(root: string, { file, benchmark }: { file?: string; benchmark?: string }) {
  const path = file === undefined ? applicableFile(root, benchmark) : resolve(file);
  const label = file ?? policyLabel(root, path);
  if (!isPresent(path)) throw new InputError(`${label}: there is no such file.`);
  return validate(root, { label, path }, () => {
    if (file === undefined) requireInRepository(root, path);
    return readPolicyFile(path);
  });
}

/** Checks a text. Without a `path`, it stands in for the shared policy. `read` may refuse it with an InputError. */
export async function validate(
  root: string,
  { label, path }: { label: string; path?: string },
  read: () => string | Promise<string>,
): Promise<Validation> {
  let text: string;
  try {
    text = await read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problems = [{ line: null, column: null, code: 'unusable-file', message: `${error.message}.` }];
    return { path: label, valid: false, problems, advice: [] };
  }
  const kind = fileKindOf(path ?? '') ?? 'policy';
  const parsed = kind === 'benchmarks' ? parseBenchmarks(text) : parsePolicy(text, { dialect: kind });
  const remark = ({ span, code, message }: { span?: Span; code: string; message: string }): Remark => ({
    line: span?.line ?? null,
    column: span ? span.start - (span.start === 0 ? -1 : text.lastIndexOf('\n', span.start - 1)) : null,
    code,
    message,
  });
  const policy = parsed.kind === 'benchmarks' ? undefined : parsed.policy;
  const paths = kind === 'benchmarks' && path ? pathAdvice(text, filesAround(path)) : [];
  const advice = policy ? adviceFor(policy, await judgementsUnder(root, policy, path)) : paths;
  const problems = parsed.problems.filter(({ severity }) => severity === 'error').map(remark);
  return {
    path: label,
    valid: problems.length === 0,
    problems,
    advice: [...parsed.problems.filter(({ severity }) => severity !== 'error'), ...advice].map(remark),
  };
}

function applicableFile(root: string, benchmark: string | undefined): string {
  const file =
    choosePolicy({ root, benchmark, dialect: 'policy' }) ?? choosePolicy({ root, benchmark, dialect: 'gate' });
  if (file) return file.path;
  throw new InputError(
    `No policy was found at hotpath/policy.toml in ${root}; write one with \`hotpath-lens init\`, or pass --file.`,
  );
}

/** hotpath refuses a policy that a link takes out of the repository. */
function requireInRepository(root: string, path: string): void {
  const repository = findGitRoot(root);
  if (!repository || !existsSync(path) || dialectOfFile(path) !== 'policy') return;
  if (!isInside(realpathSync(repository), realpathSync(path))) {
    throw new InputError('the file is outside the repository, where hotpath will not read it');
  }
}

/** The latest results of each benchmark that the file judges. */
async function judgementsUnder(
  root: string,
  policy: Policy,
  path = choosePolicy({ root, dialect: policy.dialect })?.path,
) {
  const { benchmarks } = await new ProjectHost(root).load();
  return benchmarks
    .filter(({ failure, policy: applied }) => !failure && applied?.path === path)
    .map(({ judgement }) => judge(judgement.comparison, policy));
}
