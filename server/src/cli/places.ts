import { join, resolve } from 'node:path';
import { findingsOf, subjectOf } from '../judge/findings';
import { type FilePlace, listedRows, type Report } from '../render/report';
import { isRooted, tidyPath } from '../source/reported-path';
import { isUnmoved } from '../source/rust/names';
import type { Target } from '../source/target';
import { isInside, labelOf } from '../workspace/paths';
import { findGitRoot } from '../workspace/root';
import { SourceFiles } from '../workspace/source/files';

// Beyond this many, the reported line serves: nobody reads that far, and parsing source takes time.
const MOST_LOCATED = 200;

/** Where a report's entries are: in the current source if it can be found there, else where the results say. */
export async function placesFor(report: Report, root: string, from: string): Promise<Report['placeOf']> {
  const { judgement } = report;
  const { sourceRoot } = judgement.comparison.head;
  const boundary = findGitRoot(root) ?? root;
  const paths = new Map<string, string | undefined>();
  const reported = ({ location }: Target): FilePlace | undefined => {
    if (!location) return undefined;
    if (!paths.has(location.file)) paths.set(location.file, statedPath(location.file));
    const file = paths.get(location.file);
    return file === undefined ? undefined : { ...location, file };
  };
  const statedPath = (file: string) => {
    const tidied = tidyPath(file);
    if (!tidied || isRooted(tidied) || tidied.startsWith('<')) return undefined;
    const path = sourceRoot === undefined ? join(root, tidied) : join(boundary, sourceRoot, tidied);
    return isInside(boundary, path) ? labelOf(from, path) : undefined;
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
  const idOf = ({ resource, key }: Target) => `${resource}\n${key}`;
  // Source is usually as it was measured, and a look at the reported line shows that without parsing the file.
  const files = new SourceFiles(boundary, () => undefined);
  const mayHaveMoved = (subject: Target) => {
    const place = subject.resource === 'functions' ? reported(subject) : undefined;
    const text = place && files.peek(resolve(from, place.file));
    return !place || text === undefined || !isUnmoved(text, subject.key, place);
  };
  const sought = subjects.filter(mayHaveMoved);
  if (sought.length > 0) {
    const { SourceIndex } = await import('../workspace/source');
    const answers = await new SourceIndex(root, boundary).locateAll(
      sought.map((subject) => ({ ...subject, sourceRoot })),
    );
    sought.forEach((subject, index) => {
      const place = answers[index]?.place;
      if (!place) return;
      const { line, character } = place.name.start;
      located.set(idOf(subject), { file: labelOf(from, place.path), line: line + 1, column: character + 1 });
    });
  }
  return (subject) => located.get(idOf(subject)) ?? reported(subject);
}
