import { findingsOf, subjectOf } from '../judge/findings';
import { listedRows, type Report } from '../render/report';
import { sideLabel } from '../workspace/discovery';
import { labelOf } from '../workspace/paths';
import type { Benchmark } from './model';

// Beyond this many, the stated line serves: nobody reads that far, and parsing source takes time.
const MOST_LOCATED = 200;

export interface ReportOptions extends Pick<Report, 'rows' | 'precise'> {
  /** The folder that the report's paths start from. */
  readonly from: string;
}

/** A benchmark's verdict with all that the output formats need, but for the places of its entries. */
export function reportOf({ judgement, name, paths, policy }: Benchmark, { from, ...options }: ReportOptions): Report {
  const policyFile = policy?.path && labelOf(from, policy.path);
  return {
    ...options,
    judgement,
    benchmark: name,
    files: paths.map((side) => sideLabel(from, side)),
    policyFile,
    policyLabel: policy && `${policyFile ?? policy.label}${policy.unsaved ? ' (unsaved)' : ''}`,
  };
}

/** The report, with each entry's place: in the current source if it can be found there, else where the results say. */
export async function locatedReportOf(benchmark: Benchmark, options: ReportOptions): Promise<Report> {
  const { judgement, source } = benchmark;
  const targets = [
    ...findingsOf(judgement)
      .slice(0, MOST_LOCATED)
      .flatMap(({ subject }) => subject ?? []),
    ...judgement.sections.flatMap((section) =>
      listedRows(section, options.rows)
        .slice(0, MOST_LOCATED)
        .map((row) => subjectOf(section, row)),
    ),
  ];
  const lineOf = await source.lines(targets.slice(0, MOST_LOCATED));
  const labels = new Map<string, string>();
  return {
    ...reportOf(benchmark, options),
    placeOf: (target) => {
      const found = lineOf(target);
      if (!found) return undefined;
      const file = labels.get(found.path) ?? labelOf(options.from, found.path);
      labels.set(found.path, file);
      return { file, line: found.line, column: found.column };
    },
  };
}
