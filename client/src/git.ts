import { execa } from 'execa';

/** What git prints. Nothing outside a repository, or without git. */
export async function git(cwd: string, ...args: string[]): Promise<string | undefined> {
  const { failed, stdout } = await execa('git', args, { cwd, reject: false });
  return failed ? undefined : stdout;
}
