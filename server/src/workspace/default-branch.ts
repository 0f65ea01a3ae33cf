import { InputError } from '../common/input-error';
import { type GitRunner, git } from './git';

export interface DefaultBranch {
  /** Such as `main`. */
  readonly name: string;
  /** The copy to compare with, such as `main` or `origin/main`. */
  readonly ref: string;
}

const USUAL_NAMES = ['main', 'master', 'trunk', 'develop'];

/** The branch that the remote calls its default. Without one, the first of the usual names, or else the only branch. */
export async function findDefaultBranch(
  folder: string,
  ask: GitRunner = (args) => git(folder, args),
): Promise<DefaultBranch | undefined> {
  const { stdout } = await ask(['for-each-ref', '--format=%(refname) %(symref)', 'refs/heads', 'refs/remotes']);
  const refs = new Map([...stdout.matchAll(/^(\S+) (\S*)$/gm)].map(([, ref = '', target]) => [ref, target]));
  const after = (prefix: string) =>
    [...refs.keys()].flatMap((ref) => (ref.startsWith(prefix) ? ref.slice(prefix.length) : []));
  const remotes = after('refs/remotes/').map((name) => name.replace(/\/.*/, ''));
  const remote = remotes.includes('origin') ? 'origin' : remotes[0];
  const prefix = `refs/remotes/${remote}/`;
  const [local, fetched] = [after('refs/heads/'), after(prefix)];
  const name =
    refs.get(`${prefix}HEAD`)?.slice(prefix.length) ||
    (USUAL_NAMES.find((usual) => local.includes(usual) || fetched.includes(usual)) ??
      (local.length === 1 ? local[0] : undefined));
  if (name === undefined) return undefined;
  if (!fetched.includes(name)) return { name, ref: name };
  // With a local copy that lags behind, what others merged meanwhile would be charged to this change.
  const { status } = await ask(['merge-base', '--is-ancestor', prefix + name, `refs/heads/${name}`]);
  return { name, ref: status === 0 ? name : `${remote}/${name}` };
}

/** What `--against` names, or else the default branch. */
export async function againstOrDefault(folder: string, against: string | undefined): Promise<string> {
  const ref = against ?? (await findDefaultBranch(folder))?.ref;
  if (ref !== undefined) return ref;
  throw new InputError(
    'There is no default branch to compare with. Commit the project to git, or name the baseline with --against.',
  );
}
