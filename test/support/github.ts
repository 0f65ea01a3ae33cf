// Stand-ins for GitHub: a runner that runs a workflow's scripts, and a server on loopback for the API and for git.
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';

export interface Step {
  readonly name?: string;
  readonly run?: string;
  readonly if?: string;
  readonly env?: Record<string, string>;
  readonly 'working-directory'?: string;
}

interface Job {
  /** The checkout. The runner's temporary folder is `temp`, beside it. */
  readonly top: string;
  readonly file: string;
  readonly job: string;
  /** The values of the variables that are expressions, and what a runner sets itself. */
  readonly env: Record<string, string>;
  /** The name of a step to leave out. */
  readonly without?: string;
}

/** Runs a job's scripts in order, and says whether the job passed. Actions are left out. */
export async function runJob({ top, file, job, env, without }: Job) {
  const temp = join(top, '../temp');
  mkdirSync(temp, { recursive: true });
  const runner = { RUNNER_TEMP: temp, GITHUB_STEP_SUMMARY: `${temp}/summary`, GITHUB_PATH: `${temp}/path` };
  writeFileSync(runner.GITHUB_PATH, '');
  const workflow = parse(readFileSync(resolve(top, file), 'utf8'));
  const steps: Step[] = workflow.jobs[job].steps;
  let [passed, log] = [true, ''];
  for (const step of steps) {
    if (!step.run || (without && step.name === without) || !(passed || step.if)) continue;
    const added = readFileSync(runner.GITHUB_PATH, 'utf8').replaceAll('\n', delimiter);
    const { failed, all } = await execa('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
      cwd: join(top, step['working-directory'] ?? workflow.defaults?.run['working-directory'] ?? '.'),
      env: { ...workflow.env, ...step.env, ...runner, ...env, PATH: added + (env.PATH ?? process.env.PATH) },
      reject: false,
      all: true,
    });
    [passed, log] = [passed && !failed, `${log}${all}\n`];
  }
  return { passed, log };
}

/** What the artifact does between the two workflows. */
export function handOverComment(top: string): void {
  for (const name of ['comment.md', 'number']) cpSync(join(top, '../temp', name), join(top, '../temp/artifact', name));
}

/**
 * It has pull request 7, whose head is `abc` in repository 5, with a full page of comments that only look like ours. It
 * also serves the git repositories in a folder, which anyone may read and only the token may write.
 */
export async function standInForGitHub(repositories: string) {
  const marked = '<!-- hotpath-lens: Performance -->';
  const comments = Array.from({ length: 100 }, (_, id) => ({ id, user: { login: 'someone' }, body: marked }));
  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? '', 'http://127.0.0.1');
    if (url.pathname.includes('.git/')) return serveGit(repositories, url, request, response);
    const route = `${request.method} ${url.pathname.replace('/repos/owner/shop/', '')}`;
    const page = Number(url.searchParams.get('page'));
    const ours = async () => ({
      id: 100,
      user: { login: 'github-actions[bot]' },
      body: '',
      ...Object(await json(request)),
    });
    const routes: Record<string, () => unknown> = {
      'GET pulls/7': () => ({ head: { sha: 'abc', repo: { id: 5 } } }),
      'GET issues/7/comments': () => comments.slice(100 * (page - 1), 100 * page),
      'POST issues/7/comments': async () => comments.push(await ours()),
      'PATCH issues/comments/100': async () => comments.splice(100, 1, await ours()),
    };
    const answer = request.headers.authorization === 'Bearer token' ? routes[route] : undefined;
    const body = JSON.stringify((await answer?.()) ?? {});
    response.writeHead(answer ? 200 : 404).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = {
    GITHUB_API_URL: url,
    GITHUB_REPOSITORY: 'owner/shop',
    NO_PROXY: '127.0.0.1',
    TOKEN: 'token',
    HEAD_SHA: 'abc',
    HEAD_REPOSITORY: '5',
    RUN_URL: 'https://example.com/run',
  };
  return { url, env, posted: () => comments.slice(100).map(({ body }) => body) };
}

/** Git's own server accepts a push only from a known user. */
async function serveGit(repositories: string, url: URL, request: IncomingMessage, response: ServerResponse) {
  const { authorization, 'content-type': type, 'content-encoding': encoding } = request.headers;
  const env = {
    GIT_PROJECT_ROOT: repositories,
    GIT_HTTP_EXPORT_ALL: '1',
    REQUEST_METHOD: request.method,
    PATH_INFO: url.pathname,
    QUERY_STRING: url.search.slice(1),
    CONTENT_TYPE: type,
    HTTP_CONTENT_ENCODING: encoding,
    REMOTE_USER: authorization === `Basic ${btoa('x-access-token:token')}` ? 'actions' : undefined,
  };
  const { stdout } = await execa('git', ['http-backend'], {
    env,
    input: request,
    encoding: 'latin1',
    stripFinalNewline: false,
    reject: false,
  });
  const end = stdout.indexOf('\r\n\r\n');
  const lines = stdout.slice(0, end).split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  response.writeHead(Number.parseInt(Status, 10), headers).end(stdout.slice(end + 4), 'latin1');
}
