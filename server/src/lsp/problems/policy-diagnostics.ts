import type { Diagnostic } from 'vscode-languageserver';
import type { PolicyProblem } from '../../policy/problems';
import { DiagnosticSeverity } from '../library';
import type { Positions } from '../positions';
import type { PolicyFile } from '../state/policy-files';

export const SOURCE = 'Hotpath Lens';

/** What is wrong with the text itself. It needs no results, so it is published on the keystroke. */
export function policyDiagnostics({ parsed, positions, savedProblem }: PolicyFile): Diagnostic[] {
  return [...(savedProblem ? [savedProblem] : []), ...parsed.problems].map((problem) =>
    problemDiagnostic(problem, positions),
  );
}

export function problemDiagnostic({ span, severity, code, message }: PolicyProblem, positions: Positions): Diagnostic {
  return {
    range: span ? positions.range(span) : positions.firstLine(),
    severity: severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: SOURCE,
    code,
    message,
  };
}
