import { isMachinePath } from '../../common/machine-path';
import { at, textOf } from '../input/json';
import type { Entry, Run } from '../model';
import { withoutRounds } from '../rounds';
import { storedRun } from './run';

/** What a saved baseline says about itself. Results that were committed by hand state few of these, or none. */
export interface BaselineFacts {
  readonly reason?: string;
  readonly commit?: string;
  readonly date?: string;
  readonly machine?: string;
}

/**
 * The text to commit. A run holds only what its reader took from the results, so `setup_data`, host names and
 * environments are already gone. Notices and absolute locations go here, since they can hold paths and output.
 */
export function baselineText(measured: Run, benchmark: string, facts: BaselineFacts): string {
  const run = withoutRounds(measured);
  const tables = run.tables.map((table) => ({ ...table, entries: table.entries.map(withoutOwnPath) }));
  const sourceRoot = isMachinePath(run.sourceRoot ?? '') ? undefined : run.sourceRoot;
  const shared = { ...run, tables, sourceRoot, notices: [], commit: facts.commit };
  return `${JSON.stringify(storedRun(shared, { benchmark, ...facts }), null, 2)}\n`;
}

const SECRET = /(?:token|secret|password|passwd|api[_-]?key)\w*[= ]\S|\bbearer \S/i;
/** Such as `payments.corp.example/pay`, as hotpath names a request. */
const HOST = /:\/\/|(?:^|\s)(?!127\.)(?:[a-z\d-]+\.)+[a-z\d]+(?::[\w{}]+)?\//i;

/** Entries are matched by name, so one that holds an address, a secret or the home folder can only be pointed out. */
export function revealingKeys({ tables }: Run, home: string): string[] {
  const keys = new Set(tables.flatMap(({ entries }) => entries.map(({ key }) => key)));
  return [...keys].filter((key) => SECRET.test(key) || HOST.test(key) || (home.length > 1 && key.includes(home)));
}

export function factsOf(json: unknown): BaselineFacts {
  const text = (name: keyof BaselineFacts) => textOf(at(json, name));
  return { reason: text('reason'), commit: text('commit'), date: text('date'), machine: text('machine') };
}

function withoutOwnPath(entry: Entry): Entry {
  return isMachinePath(entry.location?.file ?? '') ? { ...entry, location: undefined } : entry;
}
