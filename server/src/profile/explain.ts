import { InputError } from '../common/input-error';
import { type Notice, note } from '../common/notice';
import { someOf } from '../common/wording';
import { chargesOf, claimsOn, unaffectedCosts } from './attribution';
import { ROOT } from './call-tree';
import { type FlameGraph, flameGraphOf } from './flame-graph';
import { type Growth, growthsOf, withRivals } from './growth';
import { locateFrames } from './locate';
import { type Explanation, type Profile, SIDES, type Side, samplesIn } from './model';
import { Noise, type Workload } from './noise';
import { ProfiledProject, type Sources } from './project';
import { lacksLine, SiteTree } from './sites';
import { suspectsOf } from './suspects';

export interface ExplainOptions extends Workload {
  /** The names of the functions that regressed, in which a smaller growth counts. */
  readonly focus?: readonly string[];
}

export interface Explained {
  readonly explanation: Explanation;
  readonly flameGraph: () => FlameGraph;
}

const FEW_SAMPLES = 100;
const BRIEF = 10;
const DEPENDENCY_FILE =
  /(?:^|\/)(?:Cargo\.lock|go\.(?:mod|sum)|package-lock\.json|pnpm-lock\.yaml|(?:yarn|uv|poetry)\.lock|requirements[^/]*\.txt)$/;

/** Finds the lines of the working tree that make head's profile cost more than the baseline's. */
export function explainProfiles(
  profiles: Record<Side, Profile>,
  sources: Sources,
  options: ExplainOptions = {},
): Explained {
  const { base, head } = profiles;
  if (base.unit !== head.unit) {
    throw new InputError(
      `The baseline's profile counts ${base.unit} and head's counts ${head.unit}; profile both sides with the same command.`,
    );
  }
  const project = new ProfiledProject(sources);
  const locate = (side: Side) => ({ ...profiles[side], places: locateFrames(profiles[side], side, project) });
  const located = { base: locate('base'), head: locate('head') };
  const tree = new SiteTree(located, project);
  const files = project.filesInPlay();
  const claims = claimsOn(tree, files);
  const noise = new Noise(profiles, unaffectedCosts(tree, claims), options);
  // Against a side that names none of the project's code, everything would seem to have grown.
  // That cannot mislead when all of the baseline is small beside head: it may have ended before it was sampled.
  const isBrief = base.period > 0 && base.total * BRIEF < head.total;
  const blind = SIDES.find((side) => !located[side].places.some(Boolean) && !(side === 'base' && isBrief));
  const grown = blind ? [] : growthsOf(tree, chargesOf(tree, claims, noise), noise, files, options.focus ?? []);
  const growths = withRivals(grown, files);
  return {
    explanation: {
      unit: head.unit,
      totals: { base: base.total, head: head.total },
      scale: noise.scale,
      suspects: suspectsOf(tree, growths, noise.scale),
      notes: blind ? [NO_CAUSE, blindNote(blind)] : [...notesOn(growths, tree, noise, sources), ...noise.notes],
    },
    flameGraph: () => flameGraphOf(located, noise.scale),
  };
}

/** One profile by itself, with its frames placed in the working tree. */
export function viewProfile(profile: Profile, sources: Sources): FlameGraph {
  return flameGraphOf({ head: { ...profile, places: locateFrames(profile, 'head', new ProfiledProject(sources)) } }, 1);
}

const NO_CAUSE = note(
  'no-cause',
  'The profile does not show the cause: no line grew by more than sampling or the machine could explain.',
);

function blindNote(side: Side): Notice {
  const message = `${side === 'base' ? "The baseline's" : "Head's"} profile names none of this project's code. Build with debug information and symbols (C: \`-g\`; Rust: \`CARGO_PROFILE_RELEASE_DEBUG=line-tables-only\`; built JavaScript: a source map), and keep whole stacks (perf: \`--call-graph dwarf\`; DHAT: \`--num-callers=100\`).`;
  return note('no-project-code', message);
}

/** V8 also samples while the program waits. */
function idleCost({ frames, labels, self }: Profile): number {
  const idle = frames.findIndex(({ name }) => name === '(idle)');
  return idle < 0 ? 0 : self.reduce((sum, cost, node) => (labels[node] === idle ? sum + cost : sum), 0);
}

function notesOn(growths: readonly Growth[], tree: SiteTree, noise: Noise, { changes }: Sources): Notice[] {
  const notes = growths.length === 0 ? [NO_CAUSE] : [];
  const lineless = growths.filter(({ claim, charge }) => lacksLine(claim?.site ?? charge.site));
  if (lineless.length > 0) {
    const names = [...new Set(lineless.map(({ claim, charge }) => (claim?.site ?? charge.site).name))];
    const message = `For ${someOf(names)} the profile knows only the function, not the line. The line shown is the likeliest changed line in that function, or an unchanged one if it has none.`;
    notes.push(note('functions-only', message));
  }
  if (growths.some(({ claim, charge }) => claim !== charge.claim)) {
    notes.push(
      note(
        'rivals',
        'Suspects with the same figures could each explain the same growth, and the profile cannot tell which of them does.',
      ),
    );
  }
  if (growths.length > 0 && (tree.profiles.head.guessed ?? 0) > tree.profiles.head.total * 0.25) {
    const message =
      'Much of the cost is in library code that was inlined, for which Callgrind does not name the calling line, so a suspect may be a neighbour of the cause. Pass `--dump-instr=yes` to Callgrind, and let `explain` run the profiler.';
    notes.push(note('inlined', message));
  }
  const outsideOn = (side: Side) => (tree.self[side][ROOT] ?? 0) - idleCost(tree.profiles[side]);
  const outside = { base: outsideOn('base'), head: outsideOn('head') };
  const explained = growths.reduce((sum, growth) => sum + noise.excess(growth), 0);
  if (noise.grew(outside) && noise.excess(outside) > Math.max(explained, tree.profiles.head.total * 0.05)) {
    const message =
      'Most of the growth is on stacks without a line of this project: the garbage collector, another thread, or stacks that were cut short (for DHAT, raise `--num-callers`; for perf, use `--call-graph dwarf`).';
    notes.push(note('outside-project', message));
  }
  const manifests = changes.flatMap(({ head }) => (head && DEPENDENCY_FILE.test(head) ? head : []));
  if (manifests.length > 0 && !growths[0]?.claim) {
    notes.push(
      note('dependencies-changed', `The diff changes ${someOf(manifests)}, so a dependency may be the cause.`),
    );
  }
  const samples = Math.min(...SIDES.map((side) => samplesIn(tree.profiles[side])));
  if (samples < FEW_SAMPLES) {
    notes.push(
      note(
        'few-samples',
        `A profile holds only about ${Math.round(samples)} samples, so only a large growth can show; profile a longer run.`,
      ),
    );
  }
  return notes;
}
