import { shown } from '../../common/wording';
import { findMetric, resourceOf, type SectionSpec } from '../catalogue';
import type { Span } from '../model';
import type { Path } from '../toml/tree';
import { type Context, report } from './context';
import { nearest } from './spelling';

/** Reports a name that the section does not measure, in `metrics` or as a limit's key. */
export function reportUnknownMetric(
  context: Context,
  section: SectionSpec,
  name: string,
  span: Span,
  path: Path,
): void {
  const suggestion = suggestMetric(section, name);
  const names = section.metrics.map((metric) => shown(metric.name.replace(/P$/, 'p95'))).join(', ');
  const percentiles = section.metrics.some((metric) => metric.name.endsWith('P')) ? ', or another percentile' : '';
  const { countKey } = resourceOf(section);
  const counter = name === countKey ? `; a budget's \`${countKey} = { min, max }\` bounds the amount of work` : '';
  const advice = suggestion ? `; did you mean ${shown(suggestion)}?` : counter;
  const message = `unknown metric ${shown(name)} for \`${section.id}\`, expected one of ${names}${percentiles}${advice}`;
  report(context, span, message, { code: 'unknown-metric', path, suggestion });
}

function suggestMetric(section: SectionSpec, name: string): string | undefined {
  // Covers `p95.0`, `P95`, `p095`, `p99_9`, k6's `p(95)` and a bare `95`.
  const [, prefix = '', digits] = /^([a-z_]*?_)?p?\(?(\d*[._,]?\d+)\)?$/.exec(name.slice(0, 64).toLowerCase()) ?? [];
  const percentile = digits === undefined ? 'p50' : `p${Number(digits.replace(/[_,]/, '.'))}`;
  const names = section.metrics.map((metric) => metric.name.replace(/P$/, percentile));
  const known = names.filter((candidate) => findMetric(section, candidate));
  if (digits === undefined) return nearest(name, known);
  return nearest(
    prefix + percentile,
    known.filter((candidate) => candidate.endsWith(percentile)),
  );
}
