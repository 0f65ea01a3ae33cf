import { groupBy } from '../common/group-by';
import { type Charge, type Claim, hasReason, isDirect, mayBeFed } from './attribution';
import { factsOf } from './edit-facts';
import type { Costs } from './model';
import { type Noise, sumOf } from './noise';
import { type Routine, wordsOf } from './outline';
import type { Edit, ProjectFile } from './project';
import { RELEVANCE, upstreamOf } from './relevance';
import { lacksLine, type SiteTree } from './sites';

/** Growth below this part of the project's cost explains nothing. */
const SMALLEST_SHARE = { exact: 0.01, sampled: 0.03 };
/** In a function that is known to have regressed, a growth this many times smaller counts. */
const FOCUS = 20;
/** Without a reason in the diff, growth below this part of the largest is its side effect, such as a fuller heap. */
const SIDE_EFFECT = 0.15;
const MOST_SUSPECTS = 10;
const MOST_RIVALS = 2;

/** The costs that one edit answers for, or those of one line that no edit does. */
export interface Growth extends Costs {
  /** The charge that grew most. */
  readonly charge: Charge;
  readonly claim?: Claim;
  /** The touched lines whose growth is included. They may yet be causes of their own. */
  readonly fed?: readonly Claim[];
}

type Charges = readonly [Charge, ...Charge[]];

/** What grew beyond doubt, the largest first. `focus` has the names of the functions that are known to have regressed. */
export function growthsOf(
  tree: SiteTree,
  charges: readonly Charge[],
  noise: Noise,
  files: readonly ProjectFile[],
  focus: readonly string[],
): Growth[] {
  const comparable = charges.filter((charge) => !wasInlined(charge, tree, noise));
  const groups = [...groupBy(comparable, ({ claim, site }) => claim?.edit ?? site).values()];
  const shrunk = groups.filter((own) => own[0].claim && noise.excess(sumOf(own)) < 0);
  const byRoutine = groupBy(charges, ({ site }) => site.routine);
  const smallest = sumOf(charges).head * SMALLEST_SHARE[tree.profiles.head.period > 0 ? 'sampled' : 'exact'];
  const isInFocus = ({ node }: Charge) => tree.pathTo(node).some(({ routine }) => focus.includes(routine.name));

  const growthOf = (own: Charges): Growth | [] => {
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
    const others = neighboursOf(charge, tree, byRoutine).filter(
      (other) => !counted.includes(other) && !moved.includes(other),
    );
    const net = noise.excess(costs) + Math.min(0, noise.excess(sumOf(others)));
    const holds = moved.length === 0 ? net > noise.excess(sumOf(grown)) / 3 : noise.grew(costs, ratio);
    const isLarge = net >= smallest / (isInFocus(charge) ? FOCUS : 1) && noise.delta(costs) > 0;
    return holds && isLarge ? { ...costs, charge, claim } : [];
  };
  const largestFirst = (a: Growth, b: Growth) => noise.delta(b) - noise.delta(a);
  const growths = withAftereffects(groups.flatMap(growthOf).sort(largestFirst), files, noise).sort(largestFirst);
  const least = growths[0] ? noise.delta(growths[0]) * SIDE_EFFECT : 0;
  return growths.filter((growth) => !isUnaccounted(growth) || isInFocus(growth.charge) || noise.delta(growth) >= least);
}

/**
 * Some growth follows from another suspect's, and is added to it: that of a line that uses the suspect's result, such as
 * the one that frees its copy, and that of a touched line that does nothing new, but is fed by the suspect's number.
 */
function withAftereffects(growths: readonly Growth[], files: readonly ProjectFile[], noise: Noise): Growth[] {
  const causeOf = (growth: Growth) => {
    const { claim, charge } = growth;
    const isPassedUp = claim && claim.site.routine !== charge.site.routine && mayBeFed(claim);
    const upstream = isUnaccounted(growth) || isPassedUp ? upstreamOf(charge.site, files) : [];
    const feeders = claim?.rivals?.map(({ edit }) => edit).filter((edit) => factsOf(edit).addsWork) ?? [];
    const isCause = (other: Growth) =>
      other.claim &&
      (feeders.includes(other.claim.edit) || (isOnOwnLine(other) && upstream.includes(other.claim.edit)));
    return growths.find(isCause) ?? growth;
  };
  const causes = new Map(growths.slice(0, MOST_SUSPECTS).map((growth) => [growth, causeOf(growth)]));
  const joined = groupBy(growths, (growth) => {
    const cause = causes.get(growth) ?? growth;
    // A cause that is itself added to another takes nothing on.
    return (causes.get(cause) ?? cause) === cause ? cause : growth;
  });
  return [...joined].map(([cause, own]) => {
    const touched = own.filter((growth) => growth !== cause && isOnOwnLine(growth));
    // What the other lines cost before was never this suspect's.
    const head = (cause.base + noise.delta(sumOf(own))) / noise.scale;
    return { ...cause, head: own.length > 1 ? head : cause.head, fed: touched.flatMap(({ claim }) => claim ?? []) };
  });
}

/** Whether the cost is on the edit's own lines, and not in a function of the project that they call. */
function isOnOwnLine({ claim, charge }: Growth): boolean {
  return claim !== undefined && claim.edit === charge.site.edit;
}

/** The untouched lines of a charge's function, and what its nearest callers spend on no known line. */
function neighboursOf({ site, node }: Charge, tree: SiteTree, byRoutine: ReadonlyMap<Routine, Charges>): Charge[] {
  const routines = new Set([site, ...tree.pathTo(node).slice(-3).filter(lacksLine)].map(({ routine }) => routine));
  return [...routines]
    .flatMap((routine) => byRoutine.get(routine) ?? [])
    .filter(
      ({ site: other }) => !other.edit && (other.routine === site.routine || (lacksLine(other) && !other.callee)),
    );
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
        ...unnamed([...(growth.fed ?? []), ...(claim?.rivals ?? []), charge.rival]),
      ];
      return claims.map((each) => ({ ...growth, claim: each }));
    })
    .slice(0, MOST_SUSPECTS);
}

/** A function that the baseline lacks may have been inlined there. Then the line that calls it costs no more than it did. */
function wasInlined({ base, head, claim, node }: Charge, tree: SiteTree, noise: Noise): boolean {
  if (base > 0 || isDirect(claim)) return false;
  const callers = tree.pathTo(node).flatMap(({ id }) => tree.costs[id] ?? []);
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
