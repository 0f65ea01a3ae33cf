import { isDirect } from './attribution';
import { inclusiveCosts, ROOT, sumByLabel } from './call-tree';
import type { Growth } from './growth';
import { type PathStep, SIDES, type Suspect } from './model';
import { isNameless, shortName } from './names';
import { wordsOf } from './outline';
import type { Edit } from './project';
import { extentOf } from './relevance';
import { lacksLine, type Site, type SiteTree } from './sites';

/** Names the line for each growth. */
export function suspectsOf(tree: SiteTree, growths: readonly Growth[], scale: number): Suspect[] {
  const lineCosts = costsByLine(tree, scale);
  const callees = calleesOf(tree, new Set(growths.map(({ charge }) => charge.node)));
  const lineOf = (site: Site) => {
    if (site.edit) return lineIn(site.edit, site, lineCosts);
    return ((site.callee || site.line) && extentOf(site).lines[0]) || site.routine.header;
  };
  return growths.map(({ charge, claim, base, head }) => {
    const { file, routine } = claim?.edit ?? charge.site;
    const line = Math.max(
      1,
      Math.min(file.text.length, claim ? lineIn(claim.edit, claim.site, lineCosts) : lineOf(charge.site)),
    );
    const sites = tree.pathTo(charge.node);
    const steps = sites.map(
      (site): PathStep => ({
        function: site.name,
        file: site.file.path,
        line: site === claim?.site && lacksLine(site) && site.routine === routine ? line : lineOf(site),
      }),
    );
    const callee = callees.get(charge.node);
    const isSpentHere = claim
      ? isDirect(claim) ||
        (lacksLine(claim.site) && claim.site.routine === routine && extentOf(claim.site).lines.includes(line))
      : true;
    const [before, after] = [Math.round(base), Math.round(head * scale)];
    return {
      file: file.path,
      line,
      text: file.text[line - 1] ?? '',
      function: sites.findLast((site) => site.routine === routine)?.name ?? (routine.name || charge.site.name),
      base: before,
      head: after,
      delta: after - before,
      changed: claim !== undefined,
      kind: claim?.edit.lines.head.length === 0 ? 'deleted' : isSpentHere ? 'direct' : 'indirect',
      path: [
        ...steps.filter((_, index) => sites[index]?.routine !== sites[index + 1]?.routine),
        ...(callee ? [{ function: callee }] : []),
      ],
    };
  });
}

/** The line of an edit that grew most, or else the one that calls or loops, or where the deleted lines stood. */
function lineIn(edit: Edit, { callee }: Site, lineCosts: ReadonlyMap<Edit, ReadonlyMap<string, number>>): number {
  const old = edit.code.base.split('\n').map((text) => text.trim());
  const scored = edit.lines.head.map((line) => {
    const text = edit.file.code.head[line - 1]?.trim() ?? '';
    const isNew = !old.includes(text);
    const hint = callee && wordsOf(text).includes(callee) ? 2 : /\b(?:for|while)\b/.test(text) ? 1 : 0;
    return { line, isNew: Number(isNew), growth: Math.max(0, lineCosts.get(edit)?.get(text) ?? 0), hint };
  });
  const [best] = scored.sort((a, b) => b.growth - a.growth || b.isNew - a.isNew || b.hint - a.hint);
  return best?.line ?? edit.hunk.head.start;
}

/** How much each line of an edit grew. Lines are told by their text, since a rewritten hunk may keep some. */
function costsByLine(tree: SiteTree, scale: number): Map<Edit, Map<string, number>> {
  const costs = new Map<Edit, Map<string, number>>();
  for (const side of SIDES) {
    const { places, parents, labels, self } = tree.profiles[side];
    const edits = places.map((place) => (place?.line ? place.file.editAt(side, place.line) : undefined));
    const sums = sumByLabel(places.length, labels, inclusiveCosts(parents, self));
    edits.forEach((edit, label) => {
      if (!edit) return;
      const text = edit.file.code[side][(places[label]?.line ?? 0) - 1]?.trim() ?? '';
      const lines = costs.get(edit) ?? new Map<string, number>();
      costs.set(edit, lines.set(text, (lines.get(text) ?? 0) + (sums[label] ?? 0) * (side === 'head' ? scale : -1)));
    });
  }
  return costs;
}

/** For some nodes, the library function that their line calls, if most of their cost in head is spent in one. */
function calleesOf(tree: SiteTree, nodes: ReadonlySet<number>): Map<number, string> {
  const { frames, places, parents, labels, self } = tree.profiles.head;
  const entered = new Map<number, string>();
  const spent = new Map<number, Map<string, number>>();
  const siteNodes = tree.siteNodes.head;
  for (let node = 1; node < siteNodes.length; node++) {
    const label = labels[node] ?? 0;
    const frame = places[label] ? undefined : frames[label];
    const siteNode = siteNodes[node] ?? ROOT;
    if (!frame || !nodes.has(siteNode)) continue;
    const name = entered.get(parents[node] ?? 0) ?? (isNameless(frame) || !shortName(frame.name) ? '' : frame.name);
    if (!name) continue;
    entered.set(node, name);
    const names = spent.get(siteNode) ?? new Map<string, number>();
    spent.set(siteNode, names.set(name, (names.get(name) ?? 0) + (self[node] ?? 0)));
  }
  return new Map(
    [...spent].flatMap(([node, names]) => {
      const [name] = [...names].find(([, cost]) => cost > (tree.self.head[node] ?? 0) / 2) ?? [];
      return name ? [[node, name] as const] : [];
    }),
  );
}
