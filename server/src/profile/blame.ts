import { groupBy } from '../common/group-by';
import { BEARING, bearingOn, extentOf, isReworded } from './bearing';
import { ROOT } from './call-tree';
import type { Costs } from './model';
import { type Noise, sumOf } from './noise';
import type { Edit } from './project';
import type { Site, SiteTree } from './sites';

/** The edit that answers for a site, and how plainly it does. */
export interface Claim {
  readonly edit: Edit;
  readonly site: Site;
  readonly bearing: number;
  readonly isDecisive?: boolean;
  /** The profile shows that the growth begins in the site's function. */
  readonly isProven?: boolean;
}

/** The costs at one site, on all the stacks that one edit answers for, or that none does. */
export interface Charge extends Costs {
  readonly site: Site;
  readonly claim?: Claim;
  /** A decisive edit further out on the same stacks, which the profile cannot rule out. */
  rival?: Claim;
  /** The node of the tree that grew most. */
  node: number;
}

/** What an edit gains against its callers' when the profile shows that the growth does not come from them. */
const PROVEN = 1.5;

/** For each site, the edits that have a bearing on it, the nearest first. */
export function claimsOn(sites: readonly Site[], edits: readonly Edit[]): Claim[][] {
  const [byRoutine, byFile] = [groupBy(edits, ({ routine }) => routine), groupBy(edits, ({ file }) => file)];
  // A constant may be defined in any file. A member's value is looked for only in the site's own.
  const constants = edits.filter(({ routine, lines }) => !routine.name && lines.base.length > 0);
  return sites.map((site) => {
    const near = [...(byRoutine.get(site.routine) ?? []), ...(byFile.get(site.file) ?? []), ...constants];
    const [line = site.routine.header] = near.length > 0 ? extentOf(site).lines : [];
    const distance = ({ routine, hunk: { head } }: Edit) =>
      routine === site.routine ? Math.max(head.start - line, line - (head.start + head.lines.length - 1), 0) : 1e9;
    return [...new Set(near)]
      .map((edit) => ({ edit, site, bearing: bearingOn(site, edit) }))
      .filter(({ bearing }) => bearing > BEARING.none)
      .sort((a, b) => distance(a.edit) - distance(b.edit));
  });
}

/** The cost of each function on the stacks where no edit plainly bears on anything. It shows how the two runs differ. */
export function unaffectedCosts(tree: SiteTree, claims: readonly (readonly Claim[])[]): Costs[] {
  const isPlain = claims.map((own) => own.some(({ bearing, edit }) => bearing >= BEARING.related && !isReworded(edit)));
  const affected = marksBelow(tree, ({ id }) => isPlain[id] === true);
  const costs = tree.bySite(tree.self, (node) => !affected[node]);
  return [...groupBy(tree.sites, ({ routine }) => routine).values()].map((sites) =>
    sumOf(sites.flatMap(({ id }) => costs[id] ?? [])),
  );
}

/** Gives each stack's cost to the edit that best accounts for it. */
export function chargesOf(tree: SiteTree, claims: readonly (readonly Claim[])[], noise: Noise): Charge[] {
  const { costs } = tree;
  const isNewCall = ({ edit, id }: Site) => edit !== undefined && costs[id]?.base === 0;
  const underNewCall = marksBelow(tree, isNewCall);
  const settled = tree.bySite(tree.inclusive, (node) => !underNewCall[node]);
  const best = weighedClaims(tree, claims, noise);
  // Below a new call, old code answers only if it also costs more where it was called before.
  const standsAlone = tree.sites.map(({ id, edit }) => {
    const before = settled[id];
    return edit !== undefined && (!before || noise.grew(before) || before.head === 0 || !noise.isMeasured(before));
  });

  // For each node, the site whose claim answers for it, and the site of a rival claim. -1 is none.
  const owners = new Int32Array(tree.size).fill(-1);
  const rivals = new Int32Array(tree.size).fill(-1);
  const claimOf = (id = -1) => (id < 0 ? undefined : best[id]);
  const charges = tree.sites.map(() => new Map<Claim | undefined, Charge & { most: number }>());
  for (let node = 1; node < tree.size; node++) {
    const site = tree.siteOf(node);
    if (!site) continue;
    const parent = tree.parentOf(node);
    const outer = claimOf(owners[parent]);
    const own = underNewCall[parent] && !standsAlone[site.id] ? undefined : best[site.id];
    const wins = own !== undefined && (!outer || overrules(own, outer));
    const isRival = wins && outer?.isDecisive && !own.isProven && outer.edit !== own.edit;
    owners[node] = wins ? site.id : (owners[parent] ?? -1);
    rivals[node] = (isRival ? owners[parent] : rivals[parent]) ?? -1;

    const base = tree.self.base[node] ?? 0;
    const head = tree.self.head[node] ?? 0;
    if (base === 0 && head === 0) continue;
    const claim = wins ? own : outer;
    let charge = charges[site.id]?.get(claim);
    if (!charge) {
      charge = { site, claim, base: 0, head: 0, node, most: -Infinity };
      charges[site.id]?.set(claim, charge);
    }
    charge.base += base;
    charge.head += head;
    const excess = head - base * noise.expected;
    if (excess > charge.most) [charge.most, charge.node, charge.rival] = [excess, node, claimOf(rivals[node])];
  }
  return charges.flatMap((byClaim) => [...byClaim.values()]);
}

/** The deepest touched line wins. An edit beside the stack must make as good a case as the caller's. */
function overrules({ bearing, isProven, site }: Claim, outer: Claim): boolean {
  const enough = isReworded(outer.edit) ? BEARING.nearby : site.edit ? BEARING.direct : BEARING.decisive;
  return bearing + (isProven && bearing > BEARING.cosmetic ? PROVEN : 0) >= Math.min(outer.bearing, enough);
}

/** The best claim on each site, once the profile has had its say on whether the growth begins in that function. */
function weighedClaims(tree: SiteTree, claims: readonly (readonly Claim[])[], noise: Noise) {
  const { costs } = tree;
  const functions = new Map(
    [...groupBy(tree.sites, ({ routine }) => routine)].map(([routine, sites]) => [
      routine,
      sumOf(sites.flatMap(({ id }) => costs[id] ?? [])),
    ]),
  );
  return tree.sites.map(({ id, routine }): Claim | undefined => {
    const [cost, whole, calls] = [costs[id], functions.get(routine), tree.calls.get(routine)];
    if (!cost || !whole) return undefined;
    const others = { base: whole.base - cost.base, head: whole.head - cost.head };
    const moreCalls = calls?.base && calls.head > calls.base * noise.expected ? calls.head / calls.base : undefined;
    const isProven = noise.outgrew(cost, others);
    const weigh = (bearing: number) => {
      if (moreCalls && !noise.grew(cost, moreCalls * 1.1)) return BEARING.cosmetic;
      // The whole function grew alike, so it is probably called more often.
      return !isProven && noise.grew(others) && bearing < BEARING.decisive
        ? Math.min(bearing, BEARING.nearby)
        : bearing;
    };
    const weighed = (claims[id] ?? []).map((claim) => ({
      ...claim,
      bearing: weigh(claim.bearing),
      isProven,
      isDecisive: claim.bearing === BEARING.decisive,
    }));
    // A touched line answers for itself, unless the profile or the text says that it cannot be the cause.
    const touched = weighed.find(({ edit, site, bearing }) => edit === site.edit && bearing >= BEARING.direct);
    return (
      touched ??
      weighed.reduce<Claim | undefined>(
        (best, claim) => (best && best.bearing >= claim.bearing ? best : claim),
        undefined,
      )
    );
  });
}

/** Marks the nodes of some sites, and all below them. */
function marksBelow(tree: SiteTree, isMarked: (site: Site) => boolean): Uint8Array {
  const marked = tree.sites.map(isMarked);
  const marks = new Uint8Array(tree.size);
  for (let node = ROOT + 1; node < tree.size; node++) {
    marks[node] = marks[tree.parentOf(node)] || marked[tree.siteOf(node)?.id ?? 0] ? 1 : 0;
  }
  return marks;
}
