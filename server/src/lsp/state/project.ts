import { judge } from '../../judge/judge';
import { dialectOf } from '../../policy/catalogue';
import { readCalibrations } from '../../workspace/calibration-file';
import { sideLabel } from '../../workspace/sides';
import type { Documents } from '../documents';
import type { Benchmark, ProjectState } from '../session';
import { fileUri } from '../uris';
import { AppliedPolicies } from './applied-policy';
import { Histories } from './history';
import { noticesOf } from './notices';
import type { PolicyFiles } from './policy-files';
import type { Load } from './result-slot';
import { type Latest, Results } from './results';
import { Sources } from './sources';

export interface ProjectServices {
  readonly documents: Documents;
  readonly policies: PolicyFiles;
  readonly load: Load;
  readonly isTrusted: () => boolean;
  /** Something that it shows may have changed. */
  readonly onChange: () => void;
}

/** One root: its results, the policies that judge them, and where their entries are. */
export class Project {
  readonly results: Results;
  readonly sources: Sources;
  readonly #histories: Histories;
  readonly #applied: AppliedPolicies;
  #benchmarks: readonly Benchmark[] = [];
  #calibrations: ProjectState['calibrations'] = [];

  /** No source outside `boundary` is read. */
  constructor(
    readonly root: string,
    readonly boundary: string,
    { documents, policies, load, isTrusted, onChange }: ProjectServices,
  ) {
    this.sources = new Sources(root, boundary, documents, isTrusted);
    this.#histories = new Histories(root, isTrusted);
    this.#applied = new AppliedPolicies(root, documents, policies);
    const loadAndPlace: Load = async (candidate, signal) => {
      const loaded = await load(candidate, signal);
      // Known first, so that findings from another branch never flash up in Problems.
      if (loaded) await this.#histories.learn(loaded.comparison);
      this.sources.invalidate();
      return loaded;
    };
    this.results = new Results(root, loadAndPlace, onChange);
  }

  state(): ProjectState {
    const { loading, searched } = this.results;
    return { root: this.root, loading, searched, failures: this.results.failures(), calibrations: this.#calibrations };
  }

  /** Judged under the policies as they are now. A benchmark in which nothing changed stays the same object. */
  benchmarks(): readonly Benchmark[] {
    this.#benchmarks = this.results.latest().map((latest) => this.#judged(latest));
    return this.#benchmarks;
  }

  /** Looks for changes on disk. `atOnce` is for when the user asked: it waits for no second look, and asks git again. */
  async look(atOnce: boolean): Promise<void> {
    await this.results.look(atOnce);
    this.#calibrations = await readCalibrations(this.root);
    const comparisons = this.results.latest().map(({ result }) => result.comparison);
    if (await this.#histories.look(comparisons, atOnce)) this.sources.invalidate();
    this.sources.look();
  }

  #judged({ result, opened, newerFailures }: Latest): Benchmark {
    const { benchmark: name, comparison, files, modified } = result;
    const last = this.#benchmarks.find((each) => each.name === name && each.judgement.comparison === comparison);
    const policy = this.#applied.of(result);
    const history = this.#histories.of(comparison);
    const notices = noticesOf(comparison, policy, history, newerFailures);
    if (last && last.policy === policy && last.notices.join() === notices.join()) return last;

    const rules = policy?.policy;
    const recorded = comparison.recorded && (last?.recorded ?? judge(comparison, undefined));
    const unchanged = last && last.judgement.policy === rules ? last.judgement : undefined;
    const judgement = unchanged ?? (recorded && !rules ? recorded : judge(comparison, rules));
    const { root } = this;
    const dialect = dialectOf(comparison.head.tool);
    const id = `${fileUri(root)}#${name}`;
    const sides = result.sides.map((side) => sideLabel(root, side));
    return { id, name, root, files, sides, modified, opened, dialect, policy, judgement, recorded, history, notices };
  }
}
