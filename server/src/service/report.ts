import { join } from 'node:path';
import { findingsOf, subjectOf, subjectOfNotice } from '../judge/findings';
import { judge } from '../judge/judge';
import type { Explanation } from '../profile/model';
import type { Causes } from '../render/causes';
import { listedRows, type Report } from '../render/report';
import { sideLabel } from '../workspace/discovery';
import { labelOf } from '../workspace/paths';
import { topOf } from '../workspace/root';
import { emptyComparison } from './benchmark';
import type { Benchmark, Unjudged } from './model';

// Every finding is located. Beyond this many other rows the stated line serves, since parsing source takes time.
const MOST_LOCATED = 200;

export interface ReportOptions extends Pick<Report, 'rows' | 'precise'> {
  /** The folder that the report's paths start from. */
  readonly from: string;
}

/** A benchmark's verdict with all that the output formats need, but for the places of its entries. */
export function reportOf(benchmark: Benchmark, { from, ...options }: ReportOptions): Report {
  const { judgement, name, paths, policy, explanation, root } = benchmark;
  const policyFile = policy?.path && labelOf(from, policy.path);
  return {
    ...options,
    judgement,
    benchmark: name,
    files: paths.map((side) => sideLabel(from, side)),
    policyFile,
    causes: explanation && causesOf(explanation, root, from),
    policyLabel: policy && `${policyFile ?? policy.label}${policy.unsaved ? ' (unsaved)' : ''}`,
  };
}

/** An explanation whose files are named from the folder `from`. */
export function causesOf(explanation: Explanation, root: string, from: string): Causes {
  const top = topOf(root);
  return { explanation, labelOf: (file) => labelOf(from, join(top, file)) };
}

/** The `invalid` verdict of a benchmark that could not be judged. */
export function unjudgedReportOf({ name, problem }: Unjudged, { rows, precise }: ReportOptions): Report {
  const judgement = judge(emptyComparison([problem]), undefined);
  return { judgement, benchmark: name, files: [], rows, precise };
}

/** The report, with each entry's place: in the current source if it can be found there, else where the results say. */
export async function locatedReportOf(benchmark: Benchmark, options: ReportOptions): Promise<Report> {
  const { judgement, source } = benchmark;
  const rows = judgement.sections.flatMap((section) =>
    listedRows(section, options.rows)
      .slice(0, MOST_LOCATED)
      .map((row) => subjectOf(section, row)),
  );
  const lineOf = await source.lines([
    ...findingsOf(judgement).flatMap(({ subject }) => subject ?? []),
    ...judgement.warnings.flatMap((notice) => subjectOfNotice(judgement, notice) ?? []),
    ...rows.slice(0, MOST_LOCATED),
  ]);
  const labels = new Map<string, string>();
  return {
    ...reportOf(benchmark, options),
    placeOf: (target) => {
      const found = lineOf(target);
      if (!found) return undefined;
      const file = labels.get(found.path) ?? labelOf(options.from, found.path);
      labels.set(found.path, file);
      return { file, line: found.line, column: found.column, endColumn: found.endColumn };
    },
  };
}
