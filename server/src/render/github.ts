import { annotationsOf } from './annotations';
import { escapeControls } from './escape';
import type { Report } from './report';
import { checkText, verdictText } from './summary';

/** Workflow commands that GitHub Actions turns into annotations, then the verdict for the log. */
export function renderGithub(report: Report): string {
  const lines = annotationsOf(report).map(({ rule, level, message, place }) => {
    const properties = {
      file: place.file,
      line: place.line || undefined,
      col: place.column,
      title: `${report.benchmark}: ${rule}`,
    };
    const written = Object.entries(properties).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${property(String(value))}`,
    );
    return `::${level === 'note' ? 'notice' : level} ${written.join(',')}::${data(message)}`;
  });
  return `${[...lines, `${verdictText(report.judgement)}. ${checkText(report.judgement)}`].join('\n')}\n`;
}

function data(text: string): string {
  return escapeControls(text.replace(/[%\r\n]/g, encodeURIComponent));
}

function property(text: string): string {
  return data(text).replace(/[:,]/g, encodeURIComponent);
}
