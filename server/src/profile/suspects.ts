import { groupBy } from '../common/group-by';
import { type Charge, type Claim, hasReason, isDirect } from './attribution';
import { inclusiveCosts, ROOT, sumByLabel } from './call-tree';
import { type Costs, type PathStep, SIDES, type Suspect } from './model';
import { isNameless, shortName } from './names';
import { type Noise, sumOf } from './noise';
import { wordsOf } from './outline';
import type { Edit, ProjectFile } from './project';
import { extentOf, RELEVANCE, upstreamOf } from './relevance';
import { lacksLine, type Site, type SiteTree } from './sites';

/** Growth below this part of the project's cost explains nothing. */
const SMALLEST_SHARE = { exact: 0.01, sampled: 0.03 };
/** Without a reason in the diff, growth below this part of the largest is its side effect, such as a fuller heap. */
const SIDE_EFFECT = 0.15;
const MOST_SUSPECTS = 10;
const MOST_RIVALS = 2;

export interface Growth extends Costs {
  /** The charge that grew most. */
  readonly charge: Charge;
  readonly claim?: Claim;
}

/** What grew beyond doubt, the largest first. `focus` has the names of the functions that are known to have regressed. */
export function growthsOf(
  tree: SiteTree,
  charges: readonly Charge[],
  noise: Noise,
  focus: readonly string[],
): Growth[] {
  const comparable = charges.filter((charge) => !wasInlined(charge, tree, noise));
  const byOwner = groupBy(comparable, ({ claim, site }) => claim?.edit ?? site);
  const byRoutine = groupBy(charges, ({ site }) => site.routine);
  const shrunk = [...byOwner.values()].filter((own) => own[0].claim && noise.excess(sumOf(own)) < 0);
  const smallest = sumOf(charges).head * SMALLEST_SHARE[tree.profiles.head.period > 0 ? 'sampled' : 'exact'];
  const isInFocus = ({ node }: Charge) => sitesOn(tree, node).some(({ routine }) => focus.includes(routine.name));
  const growths = [...byOwner.values()].flatMap((own): Growth[] => {
    const charge = own.reduce((most, other) => (noise.excess(other) > noise.excess(most) ? other : most));
    const { claim } = charge;
    // Shares leave the usual ratio in doubt, so without a plain reason in the diff, the share itself must have grown.
    const ratio = hasReason(claim) ? noise.expected : Math.max(noise.expected, noise.sameShare);
    const grown = own.filter((other) => noise.grew(other, ratio));
    if (grown.length === 0 && !noise.grew(sumOf(own), ratio)) return [];
    const counted = grown.length === 0 ? own : own.filter((other) => grown.includes(other) || isDirect(other.claim));
    const moved = shrunk.filter((other) => other !== own && isSameCode(claim?.edit, other[0].claim?.edit)).flat();
    const costs = sumOf([...counted, ...moved]);

    // A compiler moves cost between the lines of a function, so what its other lines lost is held against the growth.
    const sites = sitesOn(tree, charge.node);
    const neighbours = [...new Set([charge.site, ...sites.slice(-3).filter(lacksLine)].map(({ routine }) => routine))]
      .flatMap((routine) => byRoutine.get(routine) ?? [])
      .filter((other) => other.site.routine === charge.site.routine || (lacksLine(other.site) && !other.site.callee))
      .filter((other) => !other.site.edit && !counted.includes(other) && !moved.includes(other));
    const growth = noise.excess(costs) + Math.min(0, noise.excess(sumOf(neighbours)));
    const holds = moved.length === 0 ? growth > noise.excess(sumOf(grown)) / 3 : noise.grew(costs, ratio);
    const isLarge = growth >= smallest / (isInFocus(charge) ? 20 : 1) && costs.head * noise.scale > costs.base;
    return holds && isLarge ? [{ ...costs, charge, claim }] : [];
  });
  const delta = ({ base, head }: Costs) => head * noise.scale - base;
  growths.sort((a, b) => delta(b) - delta(a));
  const [largest = 0] = growths.map(delta);
  const isSideEffect = (growth: Growth) =>
    isUnaccounted(growth) && !isInFocus(growth.charge) && delta(growth) < largest * SIDE_EFFECT;
  return growths.filter((growth) => !isSideEffect(growth));
}

function isUnaccounted({ claim }: Growth): boolean {
  return !isDirect(claim) && !hasReason(claim);
}

/** Lists a growth once for each edit that could account for it, the likeliest first. */
export function withRivals(growths: readonly Growth[], files: readonly ProjectFile[]): Growth[] {
  const named = new Set(growths.map(({ claim }) => claim?.edit));
  const unnamed = (claims: readonly (Claim | undefined)[]) =>
    claims.filter((claim) => claim && !named.has(claim.edit) && named.add(claim.edit)).slice(0, MOST_RIVALS);
  return growths
    .slice(0, MOST_SUSPECTS)
    .flatMap((growth) => {
      const { claim, charge } = growth;
      const { site } = charge;
      const upstream = isUnaccounted(growth) ? upstreamOf(site, files) : [];
      const claims = [
        ...unnamed(upstream.map((edit) => ({ edit, site, relevance: RELEVANCE.nearby }))),
        claim,
        ...unnamed([...(claim?.rivals ?? []), charge.rival]),
      ];
      return claims.map((each) => ({ ...growth, claim: each }));
    })
    .slice(0, MOST_SUSPECTS);
}

/** A function that the baseline lacks may have been inlined there. Then the line that calls it costs no more than it did. */
function wasInlined({ base, head, claim, node }: Charge, tree: SiteTree, noise: Noise): boolean {
  if (base > 0 || isDirect(claim)) return false;
  const callers = sitesOn(tree, node).flatMap(({ id }) => tree.costs[id] ?? []);
  const caller = callers.findLast((costs) => costs.base > 0);
  return caller !== undefined && noise.excess(caller) < head / 3;
}

/** Whether code left one edit for the other: it was moved, or became a function of its own. */
function isSameCode(gainer: Edit | undefined, loser: Edit | undefined): boolean {
  if (!gainer || !loser) return false;
  const isCalledInstead =
    wordsOf(loser.code.head).includes(gainer.routine.name) && !wordsOf(loser.code.base).includes(gainer.routine.name);
  if (gainer.hunk === loser.hunk || isCalledInstead) return true;
  const [came, went] = [new Set(wordsOf(gainer.code.head)), new Set(wordsOf(loser.code.base))];
  const shared = [...came].filter((word) => went.has(word)).length;
  return shared >= 0.7 * Math.min(came.size, went.size) && shared > 1;
}

/** Outermost first. */
function sitesOn(tree: SiteTree, end: number): Site[] {
  const sites: (Site | undefined)[] = [];
  for (let node = end; node !== ROOT; node = tree.parentOf(node)) sites.push(tree.siteOf(node));
  return sites.filter((site) => site !== undefined).reverse();
}

/** Names the line for each growth. */
export function suspectsOf(tree: SiteTree, growths: readonly Growth[], scale: number): Suspect[] {
  const lineCosts = costsByLine(tree, scale);
  const callees = calleesOf(tree, new Set(growths.map(({ charge }) => charge.node)));
  return growths.map(({ charge, claim, base, head }) => {
    const { file, routine } = claim?.edit ?? charge.site;
    const lineOf = (site: Site) =>
      (site.edit
        ? lineIn(site.edit, site, lineCosts)
        : site.callee || site.line
          ? extentOf(site).lines[0]
          : undefined) ?? site.routine.header;
    const line = Math.max(
      1,
      Math.min(file.text.length, claim ? lineIn(claim.edit, claim.site, lineCosts) : lineOf(charge.site)),
    );
    const sites = sitesOn(tree, charge.node);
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
