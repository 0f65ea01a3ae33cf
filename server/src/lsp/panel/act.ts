import type { Span } from '../../policy/model';
import { COMMANDS } from '../../protocol/commands';
import type { ActParams, Effect } from '../../protocol/panel';
import type { Benchmark } from '../../service/model';
import { type ShownVerdict, verdictsOf } from '../../service/verdicts';
import { regressionAbout } from '../causes';
import { fileEdit } from '../edits';
import { searchFor } from '../history';
import { FILE_START, Positions } from '../positions';
import type { Session } from '../session';
import { actOnCauses } from './causes';
import { actionsOn, detailOf, locateRow, subjectOfRow, whyOf } from './detail';
import { findRow, type ListedRow } from './groups';
import { OPEN_FAILURE } from './header';
import { rowMarkdown, verdictMarkdown } from './markdown';

const GONE: Effect = { message: 'That no longer applies: the results or the policy have changed.' };
const COPIED = 'Copied as Markdown.';

/** Works out what a click means from the results and the policy as they are now, and not as they were drawn. */
export async function act(session: Session, params: ActParams): Promise<Effect> {
  // A flame graph may have no verdict.
  const onFlame = params.row === undefined && (await actOnCauses(session, params.benchmark, params.action));
  if (onFlame) return onFlame;
  const verdict = verdictsOf(session.analysis).find(({ id }) => id === params.benchmark);
  if (!verdict) return GONE;
  if (params.row === undefined) return actOnVerdict(session, verdict, params.action);

  const { benchmark } = verdict;
  const found = benchmark && findRow(benchmark, params.row);
  if (!found) return GONE;
  const row = found.group.row(found.index);
  const [verb, step] = params.action.split(' ');
  if (verb === 'find-commit') {
    const argument = await searchFor(session, benchmark, row, step);
    return argument ? { command: { id: COMMANDS.findCommit, argument } } : GONE;
  }
  const regression = regressionAbout(benchmark, subjectOfRow(benchmark, row));
  const onCauses = regression && (await actOnCauses(session, benchmark.id, params.action, regression));
  if (onCauses) return onCauses;
  switch (params.action) {
    case 'open':
      return open(session, benchmark, row);
    case 'rule':
      return inPolicy(session, benchmark, ruleSpan(benchmark, row));
    case 'copy': {
      const detail = await detailOf(session, { benchmark: benchmark.id, row: params.row });
      return detail ? { copy: rowMarkdown(detail), message: COPIED } : GONE;
    }
    default:
      return answer(session, benchmark, row, params);
  }
}

function actOnVerdict(session: Session, verdict: ShownVerdict, action: string): Effect {
  const { benchmark, failures } = verdict;
  if (action === 'copy') return { copy: verdictMarkdown(verdict), message: COPIED };
  if (action === 'policy') return benchmark ? inPolicy(session, benchmark, { start: 0, end: 0 }) : GONE;
  const failure = failures.find((_, index) => action === `${OPEN_FAILURE}${index}`);
  return failure ? { reveal: { uri: session.uriOf(failure.path), range: FILE_START } } : GONE;
}

async function open(session: Session, benchmark: Benchmark, row: ListedRow): Promise<Effect> {
  const found = await locateRow(benchmark, row);
  if (found.place) return { reveal: { uri: session.uriOf(found.place.path), range: found.place.range } };
  // As in Problems, a row with no source goes to its rule. The details say why it has none.
  const rule = benchmark.policy?.path === undefined ? undefined : ruleSpan(benchmark, row);
  return rule ? inPolicy(session, benchmark, rule) : { message: `Not located. ${found.reason}` };
}

function answer(session: Session, benchmark: Benchmark, row: ListedRow, { action, reason }: ActParams): Effect {
  const chosen = actionsOn(session, benchmark, row).find(({ id }) => id === action);
  if (!chosen) return GONE;
  if (chosen.disabled) return { message: chosen.disabled };
  if (!chosen.change) return inPolicy(session, benchmark, chosen.span);
  const { edit, uri, range } = fileEdit(session, chosen.change(reason));
  return { edit, reveal: { uri, range } };
}

function ruleSpan(benchmark: Benchmark, row: ListedRow): Span | undefined {
  return benchmark.policy?.state === 'valid' ? whyOf(benchmark, row).span : undefined;
}

function inPolicy(session: Session, { policy }: Benchmark, span: Pick<Span, 'start' | 'end'> | undefined): Effect {
  if (policy?.path === undefined || !span) return GONE;
  return { reveal: { uri: session.uriOf(policy.path), range: new Positions(policy.parsed?.text ?? '').range(span) } };
}
