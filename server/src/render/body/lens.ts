import type { Run } from '../../results/model';
import { storable } from '../../results/stored/run';
import { FORMAT_VERSION } from '../../results/stored/version';
import { listedRows, type Report } from '../report';

/** What the listed rows need in order to be judged again alike: the policy, and their exact values on every side. */
export function lensOf({ judgement, rows }: Report): object {
  const { comparison, policy, sections } = judgement;
  const { recorded } = comparison;
  const listed = new Map(
    sections.map((section) => [section.rules.spec.id, new Set(listedRows(section, rows).map(({ pair }) => pair.key))]),
  );
  const reduced = (run: Run): Run =>
    rows === 'all'
      ? storable(run)
      : {
          ...storable(run),
          tables: run.tables.map((table) => ({
            ...table,
            entries: table.entries.filter(({ key }) => listed.get(table.section)?.has(key)),
          })),
        };
  // Rows that an earlier body left out were judged by its policy, not by this one.
  const inherited = recorded && (recorded.rows !== 'all' || !policy);
  return {
    version: FORMAT_VERSION,
    policy: inherited ? recorded.policy : policy && { source: policy.text, dialect: policy.dialect },
    runs:
      recorded?.exact === false
        ? undefined
        : {
            head: reduced(comparison.head),
            baselines: comparison.baselines.map(reduced),
            problems: comparison.problems,
          },
  };
}
