import { groupBy } from '../common/group-by';
import { factsOf } from './edit-facts';
import type { Costs } from './model';
import { type Noise, sumOf } from './noise';
import type { Edit, ProjectFile } from './project';
import { extentOf, loopsAround, RELEVANCE, relevanceOf, startsMoreOf } from './relevance';
import { lacksLine, type Site, type SiteTree } from './sites';

/** The edit that answers for a site, and how plainly it does. */
export interface Claim {
  readonly edit: Edit;
  readonly site: Site;
  readonly relevance: number;
  readonly isDecisive?: boolean;
  /** The profile shows that the growth begins in the site's function. */
  readonly isProven?: boolean;
  /** Other edits that could account for the same site as well. */
  readonly rivals?: readonly Claim[];
}

/** The costs at one site, on all the stacks that one edit answers for, or that none does. */
export interface Charge extends Costs {
  readonly site: Site;
  readonly claim?: Claim;
  /** The claim of a caller on the same stacks, if the profile cannot rule it out. */
  rival?: Claim;
  /** The node of the tree that grew most. */
  node: number;
}

/** What an edit gains against its callers' when the profile shows that the growth does not come from them. */
const PROVEN = 1.5;

/** For each site, the edits that could affect it, the likeliest place first. */
export function claimsOn(tree: SiteTree, files: readonly ProjectFile[]): Claim[][] {
  const edits = files.flatMap((file) => file.edits);
  // A constant may be defined in any file. A member's value is looked for only in the site's own.
  const constants = edits.filter(
    ({ file, routine, lines }) => file.change.head && !routine.name && lines.base.length > 0,
  );
  const outermost = tree.outermostSites();
  return tree.sites.map((site) => {
    // The stacks of a thread or a callback lack the line that started it.
    const starters = outermost.has(site) ? edits.filter((edit) => startsMoreOf(edit, site.routine)) : [];
    return [...new Set([...site.file.edits, ...constants, ...starters])]
      .map((edit) => ({
        edit,
        site,
        relevance: starters.includes(edit) ? RELEVANCE.decisive : relevanceOf(site, edit),
      }))
      .filter(({ relevance }) => relevance > RELEVANCE.none)
      .sort((a, b) => distanceOf(a) - distanceOf(b));
  });
}

/** In lines. When the profile gives only the function, the edit that runs most often counts as the nearest. */
function distanceOf({ site, edit }: Claim): number {
  if (edit.routine !== site.routine) return Number.MAX_SAFE_INTEGER;
  if (lacksLine(site) && !site.callee) return -loopsAround(edit);
  const [line = site.routine.header] = extentOf(site).lines;
  const { start, lines } = edit.hunk.head;
  return Math.max(start - line, line - (start + lines.length - 1), 0);
}

/** The cost of each function on the stacks where no edit plainly affects anything. It shows how the two runs differ. */
export function unaffectedCosts(tree: SiteTree, claims: readonly (readonly Claim[])[]): Costs[] {
  const isPlain = claims.map((own) =>
    own.some(({ relevance, edit }) => relevance >= RELEVANCE.related && !factsOf(edit).isReworded),
  );
  const affected = tree.marksBelow(({ id }) => isPlain[id] === true);
  const costs = tree.bySite(tree.self, affected);
  return [...groupBy(tree.sites, ({ routine }) => routine).values()].map((sites) =>
    sumOf(sites.flatMap(({ id }) => costs[id] ?? [])),
  );
}

/** Gives each stack's cost to the edit that best accounts for it. */
export function chargesOf(tree: SiteTree, claims: readonly (readonly Claim[])[], noise: Noise): Charge[] {
  const { costs } = tree;
  const isNewCall = ({ edit, id }: Site) => edit !== undefined && costs[id]?.base === 0 && !factsOf(edit).isCosmetic;
  const underNewCall = tree.marksBelow(isNewCall);
  const settled = tree.bySite(tree.inclusive, underNewCall);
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
    const isRival = wins && outer?.isDecisive && outer.edit !== own.edit;
    owners[node] = wins ? site.id : (owners[parent] ?? -1);
    rivals[node] = wins && own.isProven ? -1 : ((isRival ? owners[parent] : rivals[parent]) ?? -1);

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
    if (excess <= charge.most) continue;
    charge.most = excess;
    charge.node = node;
    charge.rival = claimOf(rivals[node]);
  }
  return charges.flatMap((byClaim) => [...byClaim.values()]);
}

/** Whether the site is one of the edit's own lines. */
export function isDirect(claim: Claim | undefined): boolean {
  return claim !== undefined && claim.site.edit === claim.edit;
}

/** Whether the edit has more to do with the site than being in its function. */
export function hasReason(claim: Claim | undefined): boolean {
  return claim !== undefined && claim.relevance >= RELEVANCE.related;
}

/** The deepest touched line wins. An edit beside the stack must make as good a case as the caller's. */
function overrules({ relevance, isProven, site }: Claim, outer: Claim): boolean {
  const enough = factsOf(outer.edit).isReworded ? RELEVANCE.nearby : site.edit ? RELEVANCE.direct : RELEVANCE.decisive;
  return relevance + (isProven && relevance > RELEVANCE.cosmetic ? PROVEN : 0) >= Math.min(outer.relevance, enough);
}

/** A touched line that does nothing new may only be fed more by another edit. */
export function mayBeFed(claim: Claim): boolean {
  return isDirect(claim) && !claim.isDecisive && !factsOf(claim.edit).addsCall;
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
    const weigh = (relevance: number) => {
      if (moreCalls && !noise.grew(cost, moreCalls * 1.1)) return RELEVANCE.cosmetic;
      // The whole function grew alike, so it is probably called more often.
      return !isProven && noise.grew(others) && relevance < RELEVANCE.decisive
        ? Math.min(relevance, RELEVANCE.nearby)
        : relevance;
    };
    const weighed = (claims[id] ?? []).map((claim) => ({
      ...claim,
      relevance: weigh(claim.relevance),
      byText: claim.relevance,
      isProven,
      isDecisive: claim.relevance === RELEVANCE.decisive,
    }));
    // A touched line answers for itself, unless the profile or the text says that it cannot be the cause.
    const touched = weighed.find((claim) => isDirect(claim) && claim.relevance >= RELEVANCE.direct);
    const ranked = weighed.toSorted((a, b) => b.relevance - a.relevance || b.byText - a.byText);
    const cleared = ranked.find(({ edit, isDecisive }) => isDecisive && factsOf(edit).clears);
    const best = touched && cleared && factsOf(touched.edit).keepsCalls ? cleared : (touched ?? ranked[0]);
    if (best && touched && best !== touched) return { ...best, rivals: [touched] };
    if (!best || !mayBeFed(best)) return best;
    return { ...best, rivals: ranked.filter((other) => other !== best && other.byText >= RELEVANCE.related) };
  });
}
