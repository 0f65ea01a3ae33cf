import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { adviceFor } from '../authoring/advice';
import { InputError } from '../common/input-error';
import { counted } from '../common/wording';
import { judge } from '../judge/judge';
import { parseBenchmarks } from '../policy/benchmarks';
import { dialectOf } from '../policy/catalogue';
import { decodePolicy, fileKindOf } from '../policy/file-kind';
import type { Policy, Span } from '../policy/model';
import { parsePolicy } from '../policy/parse';
import { escapeControls } from '../render/escape';
import { isPresent } from '../workspace/disk';
import { loadEveryLatest } from '../workspace/latest';
import { isInside, labelOf } from '../workspace/paths';
import { choosePolicy, dialectOfFile, readPolicyText, requirePolicySize } from '../workspace/policy-file';
import { findGitRoot, findRoot } from '../workspace/root';
import type { FormatOptions } from './options';
import { print, printJson } from './output';

interface ValidateOptions extends FormatOptions {
  readonly benchmark?: string;
  readonly file?: string;
}

interface Remark {
  /** Both are 1-based, and null for the whole file. */
  readonly line: number | null;
  readonly column: number | null;
  readonly code: string;
  readonly message: string;
}

interface Validation {
  readonly problems: readonly Remark[];
  readonly advice: readonly Remark[];
}

const STDIN = '-';

export async function validatePolicy({ benchmark, file, format }: ValidateOptions): Promise<void> {
  const root = findRoot(process.cwd());
  const path = file === undefined ? applicableFile(root, benchmark) : file === STDIN ? STDIN : resolve(file);
  const label = file ?? labelOf(root, path);
  if (path !== STDIN && !isPresent(path)) throw new InputError(`${label}: there is no such file.`);

  let validation: Validation;
  try {
    if (file === undefined) requireInRepository(root, path, label);
    validation = await validate(path === STDIN ? await readStandardInput() : readPolicyText(path, label), path, root);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    validation = {
      problems: [{ line: null, column: null, code: 'unusable-file', message: error.message.replace(`${label}: `, '') }],
      advice: [],
    };
  }
  const valid = validation.problems.length === 0;
  process.exitCode = valid ? 0 : 1;
  if (format === 'json') printJson({ path: label, valid, ...validation });
  else print(asText(label, validation));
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
function requireInRepository(root: string, path: string, label: string): void {
  const repository = findGitRoot(root);
  if (
    repository &&
    existsSync(path) &&
    dialectOfFile(path) === 'policy' &&
    !isInside(realpathSync(repository), realpathSync(path))
  ) {
    throw new InputError(`${label}: the file is outside the repository, where hotpath will not read it.`);
  }
}

async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    requirePolicySize(size);
    chunks.push(chunk);
  }
  return decodePolicy(Buffer.concat(chunks));
}

async function validate(text: string, path: string, root: string): Promise<Validation> {
  const parsed =
    fileKindOf(path) === 'benchmarks' ? parseBenchmarks(text) : parsePolicy(text, { dialect: dialectOfFile(path) });
  const remark = ({ span, code, message }: { span?: Span; code: string; message: string }): Remark => ({
    line: span?.line ?? null,
    column: span ? span.start - (span.start === 0 ? -1 : text.lastIndexOf('\n', span.start - 1)) : null,
    code,
    message,
  });
  const policy = parsed.kind === 'benchmarks' ? undefined : parsed.policy;
  const advice = policy ? adviceFor(policy, await judgementsUnder(policy, path, root)) : [];
  return {
    problems: parsed.problems.filter(({ severity }) => severity === 'error').map(remark),
    advice: [...parsed.problems.filter(({ severity }) => severity !== 'error'), ...advice].map(remark),
  };
}

/** The latest results of each benchmark that this file judges. Standard input stands in for the shared policy. */
async function judgementsUnder(policy: Policy, path: string, root: string) {
  const shared = choosePolicy({ root, dialect: policy.dialect })?.path;
  return (await loadEveryLatest(root))
    .filter(
      ({ benchmark, comparison }) =>
        choosePolicy({ root, benchmark, dialect: dialectOf(comparison.head.tool) })?.path ===
        (path === STDIN ? shared : path),
    )
    .map(({ comparison }) => judge(comparison, policy));
}

function asText(label: string, { problems, advice }: Validation): string {
  const lines = (kind: string, remarks: readonly Remark[]) =>
    remarks.map(
      ({ line, column, code, message }) => `${label}${line ? `:${line}:${column}` : ''}: ${kind}: ${message} [${code}]`,
    );
  const verdict = problems.length === 0 ? `${label} is valid.` : `${label} has ${counted(problems.length, 'problem')}.`;
  return `${[...lines('error', problems), ...lines('advice', advice), verdict].map(escapeControls).join('\n')}\n`;
}
