import { join } from 'node:path';
import { findingsOf, type Subject, subjectOf } from '../judge/findings';
import { type FilePlace, listedRows, type Report } from '../render/report';
import { isInside, labelOf } from '../workspace/label';
import { findGitRoot } from '../workspace/root';

// Beyond this many, the reported line serves: nobody reads that far, and parsing source takes time.
const MOST_LOCATED = 200;

/** Where a report's entries are: in the current source if it can be found there, else where the results say. */
export async function placesFor(report: Report, root: string, from: string): Promise<Report['placeOf']> {
  const { judgement } = report;
  const { sourceRoot } = judgement.comparison.head;
  const boundary = findGitRoot(root) ?? root;
  const reported = ({ location }: Subject): FilePlace | undefined => {
    const file = location?.file.replaceAll('\\', '/');
    if (!location || !file || /^(?:<|\/|[A-Za-z]:)/.test(file)) return undefined;
    const path = sourceRoot === undefined ? join(root, file) : join(boundary, sourceRoot, file);
    return isInside(boundary, path) ? { ...location, file: labelOf(from, path) } : undefined;
  };
  const subjects = [
    ...findingsOf(judgement)
      .slice(0, MOST_LOCATED)
      .flatMap(({ subject }) => subject ?? []),
    ...judgement.sections.flatMap((section) =>
      listedRows(section, report.rows)
        .slice(0, MOST_LOCATED)
        .map((row) => subjectOf(section, row)),
    ),
  ].slice(0, MOST_LOCATED);

  const located = new Map<string, FilePlace>();
  const idOf = ({ resource, key }: Subject) => `${resource}\n${key}`;
  if (subjects.length > 0) {
    const { SourceIndex } = await import('../workspace/source-index');
    const answers = await new SourceIndex(root, boundary).locateAll(
      subjects.map((subject) => ({ ...subject, sourceRoot })),
    );
    subjects.forEach((subject, index) => {
      const place = answers[index]?.place;
      if (!place) return;
      const { line, character } = place.name.start;
      located.set(idOf(subject), { file: labelOf(from, place.path), line: line + 1, column: character + 1 });
    });
  }
  return (subject) => located.get(idOf(subject)) ?? reported(subject);
}
