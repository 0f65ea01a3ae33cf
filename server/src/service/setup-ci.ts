// The part of `setup` that gives a project its workflows.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { githubWorkflows } from '../authoring/workflows';
import { InputError } from '../common/input-error';
import { shown } from '../common/wording';
import type { Suite } from '../tools/setup';
import { findDefaultBranch } from '../workspace/default-branch';
import { isPresent, readText, statsOf } from '../workspace/disk';
import { git } from '../workspace/git';
import { isInside, labelOf } from '../workspace/paths';
import { findGitRoot } from '../workspace/root';

/** What is to be written. It is all worked out first, so that a refusal leaves nothing half done. */
export interface Plan {
  readonly additions: Map<string, string | Uint8Array>;
  readonly kept: Set<string>;
  readonly notes: string[];
}

const TARBALL = '.github/hotpath-lens.tgz';

export async function planWorkflows(plan: Plan, root: string, suites: readonly Suite[], from: string | undefined) {
  const top = findGitRoot(root);
  if (!top) throw new InputError('A workflow belongs in a git repository, and this folder is in none.');
  const source = await sourceOf(plan, top, from);
  const branch = (await findDefaultBranch(top))?.name ?? 'main';
  const steps = suites.flatMap(({ ci }) => ci);
  const workflows = githubWorkflows({ folder: labelOf(top, root), branch, source, steps });
  for (const { name, text } of workflows) {
    const path = join(top, '.github', 'workflows', name);
    if (!isPresent(path)) plan.additions.set(path, text);
    else {
      plan.kept.add(path);
      if (readText(path)?.replaceAll('\r\n', '\n') !== text)
        plan.notes.push(
          `\`${name}\` differs from what \`setup\` would write. To get that, move it away and run \`setup\` again.`,
        );
    }
  }
  if (suites.length === 0)
    plan.notes.push('Add the steps that install your tools to the workflow, where its comment says.');
}

/** What the workflow gives to `npm install`. A runner sees only the repository, so a tarball from elsewhere is copied in. */
async function sourceOf({ additions, kept, notes }: Plan, top: string, from: string | undefined): Promise<string> {
  if (from !== undefined && /^(?:[a-z][a-z+]+:|git@)/.test(from)) {
    const url = URL.canParse(from) ? new URL(from) : undefined;
    if (url?.password || (url?.username && url.protocol.includes('http')))
      throw new InputError(
        '--install-from: this URL holds a login, which the workflow would publish; use a tarball instead.',
      );
    if (url?.protocol.endsWith('file:'))
      notes.push("GitHub's runners cannot reach a `file:` URL. Use a tarball there.");
    if (!url || url.protocol.endsWith('ssh:'))
      notes.push("GitHub's runners have no SSH key. Use a public `https:` URL or a tarball there.");
    // npm would take a URL as `git clone` takes it for a tarball's.
    return /^(?:https?|ssh|file):.*\.git\/?(?:#|$)/.test(from) ? `git+${from}` : from;
  }
  let path = join(top, TARBALL);
  if (from === undefined) {
    if (!isPresent(path))
      notes.push(
        `The workflow installs Hotpath Lens from \`${TARBALL}\`. Run \`npm pack\` in a clone of Hotpath Lens, and copy the tarball there.`,
      );
  } else if (!statsOf(from)?.isFile() || !/\.(?:tgz|tar\.gz)$/.test(from)) {
    throw new InputError(`--install-from: ${shown(from)} is neither a URL nor a tarball; make one with \`npm pack\`.`);
  } else if (isInside(top, resolve(from))) path = resolve(from);
  else if (!isPresent(path)) additions.set(path, readFileSync(from));
  else {
    kept.add(path);
    if (!readFileSync(path).equals(readFileSync(from)))
      notes.push(`\`${TARBALL}\` is another build. To update it, copy yours over it.`);
  }
  const label = labelOf(top, path);
  if ((await git(top, ['check-ignore', '--quiet', '--', label])).status === 0)
    notes.push(`Git ignores \`${label}\`, so add it with \`git add --force\`.`);
  return `./${label}`;
}
