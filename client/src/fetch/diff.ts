import { execa } from 'execa';
import * as z from 'zod';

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

export interface DiffFailure {
  readonly kind: 'missing-program' | 'old-program' | 'missing-token' | 'refused-token' | 'not-uploaded' | 'other';
  /** What the program said, on one line. */
  readonly said: string;
}

export type DiffOutcome =
  { readonly kind: 'body'; readonly text: string } | { readonly kind: 'cancelled' } | DiffFailure;

const MAX_BODY_BYTES = 256_000_000;
const MAX_SAID = 300;
const USAGE_ERROR = 2;
const KINDS_BY_CODE = new Map<string | undefined, DiffFailure['kind']>([
  ['missing_token', 'missing-token'],
  ['invalid_token', 'refused-token'],
  ['not_found', 'not-uploaded'],
]);

const bodySchema = z.object({ verdict: z.object({}) });
const errorSchema = z.object({ error: z.string(), code: z.string().optional() });

/** Runs the user's own `hotpath cloud diff`. */
export async function runDiff(request: DiffRequest, options: DiffOptions): Promise<DiffOutcome> {
  const args = argumentsFor(request);
  const outcome = await run([...args, '--precise'], options);
  // hotpath 0.30.3 has no --precise. Rounded values are still judged, with a note that says so.
  return outcome.kind === 'old-program' && outcome.said.includes('--precise') ? run(args, options) : outcome;
}

async function run(args: readonly string[], { program, cwd, token, signal }: DiffOptions): Promise<DiffOutcome> {
  const result = await execa(program, args, {
    cwd,
    // Other users of the machine can read arguments, but not the environment.
    env: { HOTPATH_API_TOKEN: token },
    stdin: 'ignore',
    cancelSignal: signal,
    maxBuffer: MAX_BODY_BYTES,
    reject: false,
  });
  const withoutToken = (text = '') => (token ? text.replaceAll(token, '***') : text);
  if (result.isCanceled) return { kind: 'cancelled' };
  if (result.isMaxBuffer) return { kind: 'other', said: `Its answer is over ${MAX_BODY_BYTES / 1e6} MB.` };
  // A regression exits 1 too, so only the output tells a result from an error.
  const finished = result.exitCode === 0 || result.exitCode === 1;
  if (finished && bodySchema.safeParse(jsonOf(result.stdout)).success) {
    return { kind: 'body', text: withoutToken(result.stdout) };
  }

  const error = errorSchema.safeParse(jsonOf(result.stderr)).data;
  const cause = error?.error || result.stderr || (finished ? 'It printed no comparison.' : result.shortMessage);
  const said = withoutToken(cause).replace(/\s+/g, ' ').trim().slice(0, MAX_SAID);
  if (result.code === 'ENOENT') return { kind: 'missing-program', said };
  if (result.exitCode === USAGE_ERROR && !error) return { kind: 'old-program', said };
  if (said.startsWith('HOTPATH_API_TOKEN is not set')) return { kind: 'missing-token', said };
  return { kind: KINDS_BY_CODE.get(error?.code) ?? 'other', said };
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
