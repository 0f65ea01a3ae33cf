import { resolve } from 'node:path';
import type { Diagnostic } from 'vscode-languageserver';
import type { Advice } from '../../authoring/advice';
import { suggestionsFor } from '../../tuning/suggestion';
import { DiagnosticSeverity } from '../library';
import { SOURCE } from '../problems/policy-diagnostics';
import type { Session } from '../session';
import type { PolicyFile } from '../state/policy-files';

/** What `calibrate` found, at each threshold of the file that it was run for. */
export function calibrationDiagnostics(
  session: Session,
  { path, policy, positions }: PolicyFile,
): { advice: Advice; diagnostic: Diagnostic }[] {
  if (!policy) return [];
  const suggestions = session
    .projects()
    .flatMap(({ root, calibrations = [] }) => calibrations.filter((saved) => resolve(root, saved.policy) === path))
    .flatMap((saved) => suggestionsFor(policy, saved));
  // A file that several benchmarks share must suit the noisiest, so one of them alone cannot call for a lower threshold.
  const isShared = session.judgedBy(path).length > 1;
  return suggestions
    .filter(
      ({ code }) => !session.settings['advice.disabledCodes'].includes(code) && !(isShared && code === 'above-noise'),
    )
    .map((advice) => {
      const { code, message, span } = advice;
      const severity = code === 'below-noise' ? DiagnosticSeverity.Information : DiagnosticSeverity.Hint;
      return { advice, diagnostic: { range: positions.range(span), severity, source: SOURCE, code, message } };
    });
}
