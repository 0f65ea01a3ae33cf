import { mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** What the stand-in does when it is given the right token. */
export interface Reply {
  readonly stdout?: string;
  readonly stderr?: string;
  readonly exitCode?: number;
  /** It starts a child, as a wrapper script does, and neither ends by itself. */
  readonly hangs?: boolean;
  /** An option that it does not know. */
  readonly refuses?: string;
}

export interface Call {
  readonly args: string[];
  readonly token?: string;
  /** Its own, and its child's. */
  readonly pids: number[];
}

export const GOOD_TOKEN = 'hp_right_5f3a9c';

const programText = (delayMs: number) => `#!/usr/bin/env node
const fs = require('node:fs');
const reply = JSON.parse(fs.readFileSync(__dirname + '/reply.json', 'utf8'));
const args = process.argv.slice(2);
const token = process.env.HOTPATH_API_TOKEN;
const child = reply.hangs && require('node:child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 120000)']);
const pids = child ? [process.pid, child.pid] : [process.pid];
fs.appendFileSync(__dirname + '/calls.jsonl', JSON.stringify({ args, token, pids }) + '\\n');
function end({ stdout = '', stderr = '', exitCode = 1 }) {
  setTimeout(() => {
    process.stdout.write(stdout);
    process.stderr.write(stderr);
  }, ${delayMs});
  process.exitCode = exitCode;
}
if (args.includes(reply.refuses)) end({ stderr: "error: unexpected argument '" + reply.refuses + "' found", exitCode: 2 });
else if (!token) end({ stderr: '{"error":"HOTPATH_API_TOKEN is not set."}' });
else if (token !== '${GOOD_TOKEN}') end({ stderr: JSON.stringify({ error: 'Unknown token ' + token, code: 'invalid_token' }) });
else if (reply.hangs) setTimeout(() => {}, 120000);
else end(reply);
`;

/** A stand-in for `hotpath cloud diff`, since tests cannot reach the service. It checks the token and records its calls. */
export async function standInHotpath(parent: string, delayMs = 0) {
  const folder = await mkdtemp(join(parent, 'stand in $(hotpath) '));
  const program = join(folder, 'hotpath');
  await writeFile(program, programText(delayMs), { mode: 0o755 });
  await writeFile(join(folder, 'calls.jsonl'), '');
  return {
    program,
    replyWith: (reply: Reply) => writeFile(join(folder, 'reply.json'), JSON.stringify(reply)),
    async calls(): Promise<Call[]> {
      const lines = (await readFile(join(folder, 'calls.jsonl'), 'utf8')).split('\n').slice(0, -1);
      return lines.map((line) => JSON.parse(line));
    },
  };
}
