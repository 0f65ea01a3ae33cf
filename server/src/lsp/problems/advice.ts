import type { Diagnostic } from 'vscode-languageserver';
import { type Advice, adviceFor } from '../../authoring/advice';
import { DiagnosticSeverity } from '../library';
import { calibrationDiagnostics } from '../policy/calibration';
import type { Session } from '../session';
import type { PolicyFile } from '../state/policy-files';
import { SOURCE } from './policy-diagnostics';

/** Advice on a valid policy, as hints. */
export function adviceDiagnostics(session: Session, file: PolicyFile): { advice: Advice; diagnostic: Diagnostic }[] {
  const { settings } = session;
  if (!file.policy || !settings['advice.enabled']) return [];
  const judgements = session.judgedBy(file.path).map(({ judgement }) => judgement);
  const advised = adviceFor(file.policy, judgements, settings['advice.disabledCodes']).map((advice) => {
    const { code, message, span } = advice;
    const range = file.positions.range(span);
    return { advice, diagnostic: { range, severity: DiagnosticSeverity.Hint, source: SOURCE, code, message } };
  });
  return [...advised, ...calibrationDiagnostics(session, file)];
}
