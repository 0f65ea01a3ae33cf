import { isMachinePath } from '../common/machine-path';
import { ANNOTATION_RULES, annotationsOf } from './annotations';
import type { FilePlace, Report } from './report';

/** A SARIF 2.1.0 log with one run. */
export function renderSarif(report: Report, version: string): object {
  const results = annotationsOf(report).map(({ rule, level, message, identity, place }) => ({
    ruleId: rule,
    level,
    // `[a](b)` would be a link and `{0}` a placeholder. Other brackets are common in names, and viewers show them as they are.
    message: { text: message.replaceAll('](', '\\](').replace(/\{\d+\}/g, '{$&}') },
    locations: [{ physicalLocation: physicalLocation(place) }],
    partialFingerprints: { 'hotpathLens/v1': `${report.benchmark} ${identity}` },
  }));
  const rules = Object.entries(ANNOTATION_RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Hotpath Lens', version, rules } },
        automationDetails: { id: `hotpath-lens/${report.benchmark}/` },
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  };
}

function physicalLocation({ file, line, column }: FilePlace): object {
  const path = file.toWellFormed().split(/[\\/]/).map(encodeURIComponent).join('/');
  const uri = isMachinePath(file) ? `file:///${path.replace(/^\//, '')}` : path;
  return {
    artifactLocation: { uri },
    region: line > 0 ? { startLine: line, startColumn: column || undefined } : undefined,
  };
}
