import type { Connection, Diagnostic } from 'vscode-languageserver/node';
import { DiagnosticSeverity } from 'vscode-languageserver/node';
import { groupBy } from '../../common/group-by';
import type { Finding } from '../../judge/findings';
import type { PolicyProblem } from '../../policy/problems';
import type { Benchmark } from '../../service/model';
import type { PolicyFile } from '../../service/policies';
import type { Documents } from '../documents';
import type { Positions } from '../positions';

/** A diagnostic that follows from results or from advice, and so comes after the keystroke. */
export interface Inferred {
  readonly path: string;
  readonly diagnostic: Diagnostic;
  /** The policy's text that its range is in, so that it can move with edits until it is worked out again. */
  readonly positions?: Positions;
  readonly benchmark?: Benchmark;
  readonly finding?: Finding;
}

interface PublishedFinding extends Inferred {
  readonly benchmark: Benchmark;
  readonly finding: Finding;
}

/** The only sender of diagnostics. A file's list is its own problems, while it is open, then what was inferred. */
export class Publisher {
  #inferred = new Map<string, Inferred[]>();
  /** Only files that the client holds diagnostics for. */
  readonly #sent = new Map<string, { uri: string; json?: string }>();

  constructor(
    private readonly connection: Connection,
    private readonly documents: Documents,
    private readonly openPolicy: (path: string) => PolicyFile | undefined,
  ) {}

  findings(): PublishedFinding[] {
    return [...this.#inferred.values()].flat().filter((each): each is PublishedFinding => each.finding !== undefined);
  }

  findingsIn(path: string): PublishedFinding[] {
    return this.findings().filter((each) => each.path === path);
  }

  /** Replaces all that was inferred, and sends the lists that differ. */
  async replace(all: readonly Inferred[]): Promise<void> {
    this.#inferred = groupBy(all, ({ path }) => path);
    const paths = new Set([
      ...this.#sent.keys(),
      ...this.#inferred.keys(),
      ...this.documents.all().map(({ path }) => path),
    ]);
    await Promise.all([...paths].map((path) => this.publish(path)));
  }

  /** An editor moves or drops its marks during an edit, so the next list is sent even if it is the same. */
  touch(path: string): void {
    const sent = this.#sent.get(path);
    if (sent) sent.json = undefined;
  }

  async publish(path: string, always = false): Promise<void> {
    const open = this.documents.get(path);
    const policy = open && this.openPolicy(path);
    const inferred = (this.#inferred.get(path) ?? []).map(({ diagnostic, positions: earlier }) => {
      if (!open || !policy || !earlier || earlier.text === open.text) return diagnostic;
      const { start, end } = diagnostic.range;
      const range = open.positions.from(earlier.text)({ start: earlier.offset(start), end: earlier.offset(end) });
      return { ...diagnostic, range };
    });
    const diagnostics = [...(open && policy ? policyDiagnostics(policy, open.positions) : []), ...inferred];
    const uri = this.documents.uriOf(path);
    const json = JSON.stringify(diagnostics);
    const sent = this.#sent.get(path);
    if (!always && (sent ? sent.uri === uri && sent.json === json : diagnostics.length === 0)) return;

    if (diagnostics.length > 0) this.#sent.set(path, { uri, json });
    else this.#sent.delete(path);
    // The client spells an open file's URI its own way, and may take two spellings for two files.
    if (sent && sent.uri !== uri) void this.connection.sendDiagnostics({ uri: sent.uri, diagnostics: [] });
    await this.connection.sendDiagnostics({ uri, diagnostics, version: policy && open?.version });
  }
}

export const SOURCE = 'Hotpath Lens';

/** What is wrong with the text itself. It needs no results, so it is published on the keystroke. */
function policyDiagnostics({ parsed, savedProblem }: PolicyFile, positions: Positions): Diagnostic[] {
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
