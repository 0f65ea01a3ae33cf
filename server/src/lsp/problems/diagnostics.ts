import { type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver/node';
import type { Advice } from '../../authoring/advice';
import { adviceOn } from '../../service/validation';
import { suspectDiagnostics } from '../causes';
import { FILE_START } from '../positions';
import type { OpenPolicy, Session } from '../session';
import { findingDiagnostics } from './findings';
import { type Inferred, SOURCE } from './publisher';

/** Everything for Problems but the open policies' own errors. */
export async function inferredDiagnostics(session: Session): Promise<Inferred[]> {
  const { analysis, documents } = session;
  const advice = documents.all().flatMap(({ path }) => {
    const file = session.openPolicy(path);
    if (!file) return [];
    return adviceDiagnostics(session, file).map(({ diagnostic }) => ({ path, diagnostic, positions: file.positions }));
  });
  const failures = analysis.projects
    .flatMap((project) => project.failures)
    // An open benchmarks file shows its errors itself.
    .filter(({ path }) => !session.openPolicy(path))
    .map(({ path, message }) => {
      const severity = DiagnosticSeverity.Warning;
      return { path, diagnostic: { range: FILE_START, severity, source: SOURCE, code: 'unreadable', message } };
    });
  const findings: Inferred[][] = [];
  for (const benchmark of analysis.benchmarks.filter(({ failure }) => !failure)) {
    findings.push(await findingDiagnostics(session, benchmark, analysis.hasSiblings(benchmark)));
  }
  return [...findings.flat(), ...suspectDiagnostics(session), ...failures, ...advice];
}

/** Advice that is worth a place in Problems. The rest is a hint. */
const SEVERITIES: Readonly<Record<string, DiagnosticSeverity>> = {
  'below-noise': DiagnosticSeverity.Information,
  'missing-path': DiagnosticSeverity.Information,
  'misspelt-path': DiagnosticSeverity.Warning,
  'unreachable-override': DiagnosticSeverity.Warning,
};

export function adviceDiagnostics(
  { analysis, settings }: Session,
  file: OpenPolicy,
): { advice: Advice; diagnostic: Diagnostic }[] {
  if (!settings['advice.enabled']) return [];
  return adviceOn(analysis, file, settings['advice.disabledCodes']).map((advice) => {
    const { code, message, span } = advice;
    const severity = SEVERITIES[code] ?? DiagnosticSeverity.Hint;
    return { advice, diagnostic: { range: file.positions.range(span), severity, source: SOURCE, code, message } };
  });
}
