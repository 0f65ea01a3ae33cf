// A change must not pick its own rules: these are the ones of the branch that it is to be merged into.
import { dirname, resolve } from 'node:path';
import { type Notice, warning } from '../common/notice';
import { counted, shown } from '../common/wording';
import { type Finding, findingsOf } from '../judge/findings';
import { judge } from '../judge/judge';
import type { Judgement } from '../judge/model';
import { decodePolicy } from '../policy/file-kind';
import { parsePolicy } from '../policy/parse';
import { formatChange } from '../policy/units';
import type { Comparison } from '../results/comparison';
import type { GitRunner } from '../workspace/git';
import { isInside, labelOf } from '../workspace/paths';
import { type PolicyQuery, policyCandidates } from '../workspace/policy-file';
import { topOf } from '../workspace/root';
import { type AppliedPolicy, fromText } from './policies';

const MOST_LINKS = 8;
const MOST_LISTED = 20;

/** The policy or gate that would apply at a commit. `git` runs in the repository's top folder. */
export async function policyAtCommit(
  git: GitRunner,
  commit: string,
  query: PolicyQuery,
): Promise<AppliedPolicy | undefined> {
  const top = topOf(query.root);
  const textAt = async (path: string, links: number): Promise<string | undefined> => {
    if (!isInside(top, path) || links > MOST_LINKS) return undefined;
    // One listing serves every benchmark of a project.
    const folder = await git(['--literal-pathspecs', 'ls-tree', '-z', commit, `${labelOf(top, dirname(path))}/`]);
    const entry = folder.stdout.split('\0').find((line) => line.endsWith(`\t${labelOf(top, path)}`));
    const [mode, type, id] = entry?.split(/\s/) ?? [];
    if (type !== 'blob' || !id) return undefined;
    const { stdout } = await git(['cat-file', 'blob', id]);
    return mode === '120000' ? textAt(resolve(dirname(path), stdout), links + 1) : decodePolicy(Buffer.from(stdout));
  };
  for (const { path, dialect } of policyCandidates(query)) {
    const text = await textAt(path, 0);
    if (text !== undefined)
      return fromText(`${labelOf(top, path)} at ${commit.slice(0, 7)}`, parsePolicy(text, { dialect }));
  }
  return undefined;
}

/** Line ends differ between a checkout and a commit on Windows. A broken policy is not the same as none. */
export function isSamePolicy(one: AppliedPolicy | undefined, other: AppliedPolicy | undefined): boolean {
  const textOf = (applied?: AppliedPolicy) => applied?.policy?.text.replaceAll('\r\n', '\n') ?? applied?.state;
  return textOf(one) === textOf(other);
}

const judgements = new WeakMap<AppliedPolicy, { comparison: Comparison; findings: Finding[]; notices: Notice[] }>();

/** Lists what the target's rules would have raised about any entry, and that the change's own rules let through. */
export function letThrough(own: Judgement, target: AppliedPolicy): Notice[] {
  const { comparison } = own;
  // The target's rules stay as they are while the user edits the change's own.
  let known = judgements.get(target);
  if (known?.comparison !== comparison) {
    const judgement = judge(comparison, target.policy);
    known = { comparison, findings: findingsOf(judgement), notices: noticesOnEntries(judgement) };
    judgements.set(target, known);
  }
  const raised = new Map(findingsOf(own).map((finding) => [idOf(finding), finding]));
  const missed = known.findings.filter((finding) => {
    const now = raised.get(idOf(finding));
    return finding.kind !== 'inconclusive' && (!now || (finding.failsCheck && !now.failsCheck));
  });
  const named = new Set([
    ...noticesOnEntries(own).map(({ subject }) => subject),
    ...[...raised.values(), ...missed].map(({ subject }) => subject?.key),
  ]);
  const silenced = known.notices.filter(({ subject }) => !named.has(subject));
  const all = [
    ...missed.map(describe),
    ...silenced.map(({ subject = '', severity }) => `${shown(subject)} (a ${severity})`),
  ];
  if (all.length === 0) return [];
  const more = all.length > MOST_LISTED ? `, and ${all.length - MOST_LISTED} more` : '';
  const list = all.slice(0, MOST_LISTED).join(', ');
  const message = `This change edits the rules. ${target.label} would have raised ${counted(all.length, 'finding')} that the new rules do not: ${list}${more}. Review the change to the rules.`;
  return [warning('rules-changed', message)];
}

function noticesOnEntries({ problems, warnings }: Judgement): Notice[] {
  return [...problems, ...warnings].filter(({ resource }) => resource !== undefined);
}

function idOf(finding: Finding): string {
  if (finding.kind !== 'budget') return [finding.kind, finding.section.paired.id, finding.row.pair.key].join('\n');
  const { resource, entity, pattern, section, metric, bound } = finding.check;
  return [resource, entity?.key ?? pattern, section?.id, metric, bound].join('\n');
}

function describe(finding: Finding): string {
  if (finding.kind === 'budget') return `the budget of ${shown(finding.check.entity?.key ?? finding.check.pattern)}`;
  const { pair, change } = finding.row;
  return `${shown(pair.key)} (${finding.section.paired.id}${change === undefined ? '' : ` ${formatChange(change)}`})`;
}
