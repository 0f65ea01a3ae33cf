import { groupBy } from '../common/group-by';
import { addAll, CallTree, inclusiveCosts, ROOT, sumByLabel } from './call-tree';
import type { FramePlace } from './locate';
import { type Costs, type Profile, SIDES, type Side } from './model';
import { isNameless, shortName } from './names';
import { type Routine, wordsOf } from './outline';
import type { Edit, ProfiledProject, ProjectFile } from './project';

/** A place in the project that both profiles can be compared at: a line, an edit as a whole, or a function. */
export interface Site extends FramePlace {
  readonly id: number;
  /** In head. An edit has none, and neither has a site of which the profile knows only the function. */
  readonly line?: number;
  readonly edit?: Edit;
  /** When the line is unknown: the name of what is being called from it, if anything. */
  readonly callee?: string;
  /** The function, as the profiler names it where it can. */
  readonly name: string;
}

export interface LocatedProfile extends Profile {
  /** By label. */
  readonly places: readonly (FramePlace | undefined)[];
}

/** So many functions may have been inlined between two frames. */
const LONGEST_GAP = 3;

/** Both profiles as one tree of sites. What a library costs is in the site that called it. */
export class SiteTree {
  readonly sites: Site[] = [];
  /** For each node of a profile, the node here that holds its cost. */
  readonly siteNodes: Record<Side, Int32Array>;
  readonly self: Record<Side, Float64Array>;
  readonly inclusive: Record<Side, Float64Array>;
  /** The inclusive cost of each site, on all its stacks. */
  readonly costs: readonly Costs[];
  /** How often each function was called, where the profiles count that. */
  readonly calls = new Map<Routine, Costs>();
  readonly #tree: CallTree;
  readonly #known = new Map<Edit | Routine, Map<number | string | undefined, Site>>();
  #functions: Map<string, FramePlace[]> | undefined;

  constructor(
    readonly profiles: Record<Side, LocatedProfile>,
    private readonly project: ProfiledProject,
  ) {
    this.#tree = new CallTree(profiles.base.self.length + profiles.head.self.length);
    this.siteNodes = { base: this.#add('base'), head: this.#add('head') };
    this.self = { base: new Float64Array(this.size), head: new Float64Array(this.size) };
    for (const side of SIDES) {
      const [{ self, frames, places }, costs] = [profiles[side], this.self[side]];
      addAll(costs, this.siteNodes[side], self);
      frames.forEach(({ calls }, label) => {
        const routine = calls && places[label]?.routine;
        if (!routine) return;
        const counts = this.calls.get(routine) ?? { base: 0, head: 0 };
        this.calls.set(routine, { ...counts, [side]: counts[side] + calls });
      });
    }
    const { parents } = this.#tree;
    this.inclusive = { base: inclusiveCosts(parents, this.self.base), head: inclusiveCosts(parents, this.self.head) };
    this.costs = this.bySite(this.inclusive);
  }

  get size(): number {
    return this.#tree.size;
  }

  parentOf(node: number): number {
    return this.#tree.parents[node] ?? ROOT;
  }

  /** The root has none: it holds what no line of the project led to. */
  siteOf(node: number): Site | undefined {
    return node === ROOT ? undefined : this.sites[this.#tree.labels[node] ?? 0];
  }

  /** The sites that lead to a node, outermost first. */
  pathTo(end: number): Site[] {
    const sites: (Site | undefined)[] = [];
    for (let node = end; node !== ROOT; node = this.parentOf(node)) sites.push(this.siteOf(node));
    return sites.filter((site) => site !== undefined).reverse();
  }

  /** The sites at which stacks begin. */
  outermostSites(): Set<Site | undefined> {
    const sites = new Set<Site | undefined>();
    for (let node = 1; node < this.size; node++) if (this.#tree.parents[node] === ROOT) sites.add(this.siteOf(node));
    return sites;
  }

  /** Marks the nodes of some sites, and all below them. */
  marksBelow(isMarked: (site: Site) => boolean): Uint8Array {
    const { parents, labels, size } = this.#tree;
    const [marked, marks] = [Uint8Array.from(this.sites, (site) => Number(isMarked(site))), new Uint8Array(size)];
    for (let node = 1; node < size; node++) {
      marks[node] = (marks[parents[node] ?? ROOT] ?? 0) | (marked[labels[node] ?? 0] ?? 0);
    }
    return marks;
  }

  /** Adds up a figure of the nodes for each site, without the nodes that are marked. */
  bySite(costs: Record<Side, Float64Array>, marks?: Uint8Array): Costs[] {
    const sumsOn = (side: Side) => sumByLabel(this.sites.length, this.#tree.labels, costs[side], marks);
    const [base, head] = [sumsOn('base'), sumsOn('head')];
    return this.sites.map(({ id }) => ({ base: base[id] ?? 0, head: head[id] ?? 0 }));
  }

  #add(side: Side): Int32Array {
    const { parents, labels, frames, places } = this.profiles[side];
    const sites = frames.map(({ name }, label) => {
      const place = places[label];
      return place && this.#siteAt(side, place, name);
    });
    const names = frames.map((frame, label) => (sites[label] || isNameless(frame) ? '' : shortName(frame.name)));
    const isExact = this.sites.every((site) => !lacksLine(site));
    const gaps = new Map<number, readonly Site[]>();
    const siteNodes = new Int32Array(parents.length);
    for (let node = 1; node < siteNodes.length; node++) {
      const label = labels[node] ?? 0;
      let siteNode = siteNodes[parents[node] ?? ROOT] ?? ROOT;
      const site = sites[label];
      let caller = isExact ? undefined : this.siteOf(siteNode);
      // What follows a function without a line says more: it is that function's own line, or what it calls.
      if (caller && lacksLine(caller) && caller.callee === undefined && (site || names[label])) {
        const callee = site ? site.routine.name : names[label];
        siteNode = this.parentOf(siteNode);
        caller = site?.routine === caller.routine ? undefined : this.#site(caller, caller.name, undefined, callee);
        if (caller) siteNode = this.#tree.child(siteNode, caller.id);
      }
      if (site && caller && caller.routine !== site.routine && lacksLine(caller)) {
        const key = caller.id * frames.length + label;
        const gap = gaps.get(key) ?? this.#gap(side, caller, site);
        gaps.set(key, gap);
        if (gap.length > 0) siteNode = this.parentOf(siteNode);
        for (const { id } of gap) siteNode = this.#tree.child(siteNode, id);
      }
      siteNodes[node] = site ? this.#tree.child(siteNode, site.id) : siteNode;
    }
    return siteNodes;
  }

  #siteAt(side: Side, place: FramePlace, symbol: string): Site {
    const { file, line } = place;
    const edit = line ? file.editAt(side, line) : undefined;
    const carried = (line && !edit && file.headLine(side, line)) || undefined;
    // A function may have been split, which leaves its untouched lines in another.
    const routine = carried ? file.routineAt('head', carried) : place.routine;
    const name = !routine.name || shortName(symbol) === routine.name ? symbol : routine.name;
    return this.#site({ file, routine }, name, edit, carried);
  }

  #site({ file, routine }: FramePlace, name: string, edit: Edit | undefined, at: number | string | undefined): Site {
    const known = this.#known.get(edit ?? routine) ?? new Map<typeof at, Site>();
    const [line, callee] = typeof at === 'number' ? [at, undefined] : [undefined, at];
    const site = known.get(at) ?? { id: this.sites.length, file, routine, name, edit, line, callee };
    if (site.id === this.sites.length) this.sites.push(site);
    this.#known.set(edit ?? routine, known.set(at, site));
    return site;
  }

  /**
   * V8 and Callgrind leave inlined functions out of a stack, and the cause may be in one. These are the calls that lead
   * from a caller to its callee in the source, the caller's own first.
   */
  #gap(side: Side, caller: Site, { routine: callee }: Site): Site[] {
    const wordsIn = ({ file, routine }: FramePlace) => file.words(side, routine);
    if (!callee.name) return [];
    this.#functions ??= groupBy(this.project.filesInPlay().flatMap(placesIn), ({ routine }) => routine.name);
    const seen = new Set([caller.routine]);
    const chains: FramePlace[][] = [[caller]];
    for (const chain of chains) {
      const last = chain.at(-1) ?? caller;
      if (wordsIn(last).has(callee.name)) {
        return chain.map((place, index) =>
          this.#callSite(
            side,
            place,
            index === 0 ? caller.name : place.routine.name,
            chain[index + 1]?.routine ?? callee,
          ),
        );
      }
      for (const word of chain.length > LONGEST_GAP ? [] : wordsIn(last)) {
        const unseen = this.#functions.get(word)?.filter(({ routine }) => !seen.has(routine)) ?? [];
        for (const place of unseen) {
          seen.add(place.routine);
          chains.push([...chain, place]);
        }
      }
    }
    return [];
  }

  /** Callgrind has a line for each call that was not inlined, so an inlined call gets its line too, if it has only one. */
  #callSite(side: Side, { file, routine }: FramePlace, name: string, callee: Routine): Site {
    const calls = (text: string, line: number) =>
      line !== file.outlines[side].routineAt(line).header && wordsOf(text).includes(callee.name);
    const lines =
      this.profiles[side].guessed === undefined
        ? []
        : file.code[side].flatMap((text, index) =>
            file.routineAt(side, index + 1) === routine && calls(text, index + 1) ? index + 1 : [],
          );
    return lines.length === 1
      ? this.#siteAt(side, { file, routine, line: lines[0] }, name)
      : this.#site({ file, routine }, name, undefined, callee.name);
  }
}

/** Whether the profile gives only the function. */
export function lacksLine({ line, edit }: Site): boolean {
  return line === undefined && edit === undefined;
}

function placesIn(file: ProjectFile): FramePlace[] {
  return file.outlines.head.routines.map((routine) => ({ file, routine }));
}
