import type { Context } from '../context';
import { DiagnosticSeverity } from '../library';
import { FILE_START } from '../positions';
import { adviceDiagnostics } from './advice';
import { findingDiagnostics } from './finding-diagnostics';
import { SOURCE } from './policy-diagnostics';
import type { Inferred } from './publisher';

/** Everything for Problems but the open policies' own errors. */
export async function inferredDiagnostics({ session, documents }: Context): Promise<Inferred[]> {
  const advice = documents.all().flatMap(({ path }) => {
    const file = session.policies.open(path);
    if (!file) return [];
    return adviceDiagnostics(session, file).map(({ diagnostic }) => ({ path, diagnostic, positions: file.positions }));
  });
  const failures = session
    .projects()
    .flatMap((project) => project.failures)
    // An open benchmarks file shows its errors itself.
    .filter(({ path }) => !session.policies.open(path))
    .map(({ path, message }) => {
      const severity = DiagnosticSeverity.Warning;
      return { path, diagnostic: { range: FILE_START, severity, source: SOURCE, code: 'unreadable', message } };
    });
  const benchmarks = session.benchmarks();
  const findings: Inferred[][] = [];
  for (const benchmark of benchmarks) {
    const hasSiblings = benchmarks.some((other) => other !== benchmark && other.root === benchmark.root);
    findings.push(await findingDiagnostics(session, benchmark, hasSiblings));
  }
  return [...findings.flat(), ...failures, ...advice];
}
