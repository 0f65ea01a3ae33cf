import { checksOf, isSameCheck, rowOf } from '../../judge/lookup';
import type { Span } from '../../policy/model';
import { describeCheck } from '../../render/describe';
import { explainRow } from '../../render/explain';
import { whyNotCompared } from '../../render/uncompared';
import type { Benchmark } from '../session';
import type { EntryRow, Row } from './rows';
import { STATUS_STYLES } from './statuses';

export interface Why {
  readonly text: string;
  /** The deciding value in the policy that judged. */
  readonly span?: Span;
}

/** Why a row got its outcome, and what CI recorded where that differs. */
export function whyOf(benchmark: Benchmark, row: Row): Why {
  if (row.kind === 'entry') return entryWhy(benchmark, row);
  const { check } = row;
  const then = benchmark.recorded && checksOf(benchmark.recorded, check.resource, check.entity?.key);
  const brokeInCi = !check.broken && then?.some((other) => other.broken && isSameCheck(other, check));
  return {
    text: `${describeCheck(check)}${brokeInCi ? ' It was broken in CI.' : ''}`,
    span: check.span ?? check.rule?.span,
  };
}

function entryWhy({ judgement, recorded }: Benchmark, { paired, pair, judged }: EntryRow): Why {
  const then = recorded && rowOf(recorded, paired, pair)?.row.outcome;
  const inCi = then && then !== judged?.row.outcome ? ` In CI: ${STATUS_STYLES[then].label.toLowerCase()}.` : '';
  if (judged) {
    const { text, span } = explainRow(judged.section, judged.row);
    return { text: text + inCi, span };
  }
  return { text: `It was not judged, because ${whyNotCompared(judgement, paired.id)}.${inCi}` };
}
