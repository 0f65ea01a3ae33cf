import { type ProfileBuilder, ROOT } from '../call-tree';

/** A function of a profile that knows callers and callees, but no whole stacks. */
export interface Caller {
  readonly label: number;
  readonly steps: Step[];
}

/** What one place in a function costs by itself, or with a callee, what its calls to that function cost in all. */
interface Step {
  readonly labels: readonly number[];
  readonly cost: number;
  readonly callee?: Caller;
}

/** Functions that call each other in a circle. A function that is in no circle is one alone. */
interface Cycle {
  readonly members: readonly Caller[];
  /** Of its own lines, and of the calls that leave it. */
  cost: number;
  /** How much of that the calls into it account for. */
  called: number;
}

/** A call with less than this part of the total is not followed, which bounds the size of the tree. */
const SMALLEST_CALL = 2e-5;

/**
 * Makes a tree of the graph. A function's cost is split among its callers in proportion to what their calls cost. Totals
 * by line and by call stay exact; which caller a deeper line was reached through is an estimate.
 */
export function unfoldCallGraph(functions: readonly Caller[], builder: ProfileBuilder): void {
  const cycles = cyclesOf(functions);
  let total = 0;
  for (const [caller, cycle] of cycles) {
    for (const { cost, callee } of caller.steps) {
      const entered = callee && cycles.get(callee);
      if (entered !== cycle) cycle.cost += cost;
      if (!entered) total += cost;
      else if (entered !== cycle) entered.called += cost;
    }
  }
  const entries = [...new Set(cycles.values())].flatMap(({ members: [entry], cost, called }) =>
    entry && cost > called ? [{ entry, parent: ROOT, cost: cost - called }] : [],
  );
  // A call that was under way when counting began or ended may claim more than its callee recorded.
  const fit = total / entries.reduce((sum, { cost }) => sum + cost, 0);
  const pending = entries.map((call) => ({ ...call, cost: call.cost * fit }));
  for (const { entry, parent, cost } of pending) {
    const cycle = cycles.get(entry);
    const nodes = new Map([[entry, builder.child(parent, entry.label)]]);
    for (const [member, node] of nodes) {
      if (!cycle?.cost || (cost < total * SMALLEST_CALL && parent !== ROOT)) {
        builder.add(node, cost);
        break;
      }
      for (const { labels, callee, cost: whole } of member.steps) {
        const place = builder.below(node, labels);
        const share = whole * (cost / cycle.cost);
        if (!callee) builder.add(place, share);
        else if (cycles.get(callee) !== cycle) pending.push({ entry: callee, parent: place, cost: share });
        else if (!nodes.has(callee)) nodes.set(callee, builder.child(place, callee.label));
      }
    }
  }
}

/** Kosaraju's strongly connected components, without recursion, since call chains can be deep. */
function cyclesOf(functions: readonly Caller[]): Map<Caller, Cycle> {
  const callersOf = new Map(functions.map((caller) => [caller, [] as Caller[]]));
  const finished: Caller[] = [];
  const seen = new Set<Caller>();
  const path = functions.map((caller) => ({ caller, next: -1 }));
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const { caller } = top;
    if (top.next < 0 && seen.has(caller)) {
      path.pop();
      continue;
    }
    seen.add(caller);
    const step = caller.steps[++top.next];
    if (!step) {
      finished.push(caller);
      path.pop();
    } else if (step.callee) {
      callersOf.get(step.callee)?.push(caller);
      path.push({ caller: step.callee, next: -1 });
    }
  }
  const cycles = new Map<Caller, Cycle>();
  for (const first of finished.reverse()) {
    if (cycles.has(first)) continue;
    const members = [first];
    const cycle = { members, cost: 0, called: 0 };
    cycles.set(first, cycle);
    for (const member of members) {
      for (const caller of callersOf.get(member) ?? []) {
        if (cycles.has(caller)) continue;
        members.push(caller);
        cycles.set(caller, cycle);
      }
    }
  }
  return cycles;
}
