import { execa } from 'execa';
import * as z from 'zod';
import { endProcessTree } from '../../../server/src/workspace/run/program';

export interface DiffRequest {
  /** `OWNER/NAME`. */
  readonly repository: string;
  readonly benchmark: string;
  readonly head: { readonly commit: string } | { readonly pullRequest: string };
}

export interface DiffOptions {
  readonly program: string;
  readonly cwd: string;
  readonly token?: string;
  readonly signal?: AbortSignal;
}

interface DiffFailure {
  readonly kind: 'missing-program' | 'old-program' | 'missing-token' | 'refused-token' | 'not-uploaded' | 'other';
  /** What the program said, on one line. */
  readonly message: string;
}

export type DiffOutcome =
  { readonly kind: 'comparison'; readonly text: string } | { readonly kind: 'cancelled' } | DiffFailure;

const MAX_COMPARISON_BYTES = 256_000_000;
const MAX_MESSAGE = 300;
const USAGE_ERROR = 2;
const KINDS_BY_CODE = new Map<string | undefined, DiffFailure['kind']>([
  ['missing_token', 'missing-token'],
  ['invalid_token', 'refused-token'],
  ['not_found', 'not-uploaded'],
]);

const comparisonSchema = z.object({ verdict: z.object({}) });
const errorSchema = z.object({ error: z.string(), code: z.string().optional() });

/** Runs the user's own `hotpath cloud diff`. */
export async function runDiff(request: DiffRequest, options: DiffOptions): Promise<DiffOutcome> {
  const args = argumentsFor(request);
  const outcome = await run([...args, '--precise'], options);
  // hotpath 0.30.3 has no --precise. Rounded values are still judged, with a note that says so.
  return outcome.kind === 'old-program' ? run(args, options) : outcome;
}

async function run(args: readonly string[], { program, cwd, token, signal }: DiffOptions): Promise<DiffOutcome> {
  const child = execa(program, args, {
    cwd,
    // Other users of the machine can read arguments, but not the environment.
    env: { HOTPATH_API_TOKEN: token },
    stdin: 'ignore',
    // The program is often a wrapper script. In a group of its own, all that it starts can be ended with it.
    detached: process.platform !== 'win32',
    maxBuffer: MAX_COMPARISON_BYTES,
    reject: false,
  });
  let ending: Promise<void> | undefined;
  const cancel = () => {
    if (child.pid !== undefined) ending = endProcessTree(child.pid, true);
  };
  signal?.addEventListener('abort', cancel);
  const result = await child;
  signal?.removeEventListener('abort', cancel);
  await ending;
  const withoutToken = (text = '') => (token ? text.replaceAll(token, '***') : text);
  if (signal?.aborted) return { kind: 'cancelled' };
  if (result.isMaxBuffer) return { kind: 'other', message: `Its answer is over ${MAX_COMPARISON_BYTES / 1e6} MB.` };
  // A regression exits 1 too, so only the output tells a result from an error.
  const finished = result.exitCode === 0 || result.exitCode === 1;
  if (finished && comparisonSchema.safeParse(jsonOf(result.stdout)).success) {
    return { kind: 'comparison', text: withoutToken(result.stdout) };
  }

  const error = errorSchema.safeParse(jsonOf(result.stderr)).data;
  const cause = error?.error || result.stderr || (finished ? 'It printed no comparison.' : result.shortMessage);
  const message = withoutToken(cause).replace(/\s+/g, ' ').trim().slice(0, MAX_MESSAGE);
  if (result.code === 'ENOENT') return { kind: 'missing-program', message };
  if (result.exitCode === USAGE_ERROR && !error) return { kind: 'old-program', message };
  // hotpath gives its own errors no code, so only the words tell this one from a failed connection. That we passed no
  // token proves nothing, since a wrapper script may bring its own.
  if (message.startsWith('HOTPATH_API_TOKEN is not set')) return { kind: 'missing-token', message };
  return { kind: KINDS_BY_CODE.get(error?.code) ?? 'other', message };
}

function argumentsFor({ repository, benchmark, head }: DiffRequest): string[] {
  const selector = 'commit' in head ? option('commit', head.commit) : option('pr', head.pullRequest);
  const subject = [...option('repo', repository), ...option('benchmark', benchmark), ...selector];
  return ['cloud', 'diff', ...subject, '--full'];
}

/** A value that starts with a hyphen would be read as another option. */
function option(name: string, value: string): string[] {
  return value.startsWith('-') ? [`--${name}=${value}`] : [`--${name}`, value];
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

interface Attempt {
  readonly program: string;
  readonly request: DiffRequest;
  readonly tokenFromEnvironment: boolean;
}

const INSTALL = 'cargo install hotpath --features cloud';

/** The cause and the remedy. */
export function explainFailure(
  { kind, message }: DiffFailure,
  { program, request, tokenFromEnvironment }: Attempt,
): string {
  switch (kind) {
    case 'missing-program':
      return `The program "${program}" was not found. Install it with "${INSTALL}", or set its path in hotpathLens.hotpathPath.`;
    case 'old-program':
      return `This hotpath does not know "cloud diff --full". Update it with "${INSTALL}". It said: ${message}`;
    case 'missing-token':
      return 'hotpath Cloud needs an API token, from hotpath.rs/app/tokens. Try again to enter it, or start VS Code with HOTPATH_API_TOKEN set.';
    case 'refused-token':
      return tokenFromEnvironment
        ? 'hotpath Cloud refused the token in HOTPATH_API_TOKEN. Correct or unset it, then restart VS Code.'
        : 'hotpath Cloud refused the token, so it is no longer kept. Try again to enter another.';
    case 'not-uploaded': {
      const { head, benchmark, repository } = request;
      const place = 'commit' in head ? `commit ${head.commit.slice(0, 7)}` : `pull request ${head.pullRequest}`;
      return `hotpath Cloud has no "${benchmark}" report for ${place} of ${repository} yet. Push, wait for the benchmark to finish in CI, then try again.`;
    }
    case 'other':
      return `hotpath could not fetch the comparison: ${message}`;
  }
}
