import type { CodeLens } from 'vscode-languageserver/node';
import { mayHoldBenchmarks } from '../../common/benchmark-marker';
import { COMMANDS, type CompareArgument, type ShowAnswerArgument } from '../../protocol/commands';
import type { BenchmarkLenses } from '../../service/lenses';
import { SerialTask } from '../../service/serial-task';
import { fileUri, type OpenFile } from '../documents';
import { logFault } from '../guard';
import type { Session } from '../session';
import type { Updates } from '../updates';

/** "Compare with main" above each benchmark, and its last answer. Nothing is loaded until a file may hold one. */
export class SourceLenses {
  #lenses?: Promise<BenchmarkLenses>;

  constructor(
    private readonly session: Session,
    updates: Updates,
  ) {
    const { connection } = session;
    const poll = async () => {
      if (this.#isOn && (await (await this.#lenses)?.poll())) updates.refreshMarks();
    };
    const polls = new SerialTask(poll, (error) => logFault(connection, error));
    session.onDirty(() => polls.request());
  }

  /** Another client has no command to click, so it gets only the answers, as plain text. */
  async inFile(file: OpenFile): Promise<CodeLens[]> {
    const { session } = this;
    if (!this.#isOn || !mayHoldBenchmarks(file.text) || session.host.projects.length === 0) return [];
    this.#lenses ??= import('../../service/lenses').then(
      ({ BenchmarkLenses }) => new BenchmarkLenses(session.host, () => session.documents.all()),
    );
    const found = await (await this.#lenses).inFile(file.path);
    session.ensureCurrent(file);
    return found.flatMap(({ root, name, span, branch, only, answer }) => {
      const range = file.positions.range(span);
      if (!session.clientCommands) return answer ? { range, command: { title: answer.title, command: '' } } : [];
      const [rootUri, title] = [fileUri(root), `Compare with ${branch}`];
      const compare: CompareArgument = { rootUri, title, only };
      const offer = { range, command: { title, command: COMMANDS.compare, arguments: [compare] } };
      if (!answer) return offer;
      const page: ShowAnswerArgument = { rootUri, name, markdown: answer.details };
      return [offer, { range, command: { title: answer.title, command: COMMANDS.showAnswer, arguments: [page] } }];
    });
  }

  get #isOn(): boolean {
    return this.session.trusted && this.session.settings['lens.compare'];
  }
}
