import { type Measured, moduleOf } from './functions';
import { P95_OVER_AVG, REPORTS, type ReportKind } from './report';

export const THRESHOLD = 20;

/** 64 patterns: whole names, prefixes, suffixes, inner parts and several stars. Some match nothing. */
export const PATTERNS: readonly string[] = Array.from({ length: 64 }, (_, index) => {
  const [folder, file] = moduleOf(index * 13 + 1);
  const shapes = [
    `shop::${folder}::${file}::merge_order`,
    `shop::${folder}::${file}::*`,
    `*::${file}::render_invoice`,
    `*::${file}::*`,
    `shop::*::${file}::*_basket`,
    `shop::${folder}::${file}::flush*`,
    `*${folder}*::refund_${index}*::index_*`,
    `*::warm_up_${index}`,
  ];
  return shapes[index % shapes.length] ?? '';
});

/** With no floor, so that every entry is judged. */
export function policyText(threshold = THRESHOLD, patterns = PATTERNS, kind: ReportKind = 'timing'): string {
  return `pr_check = "fail"

[functions]
min_percent_total = 0
ignore = [
${patterns.map((pattern) => `  "${pattern}",`).join('\n')}
]

${kind === 'timing' ? '[functions.alloc]\njudged = false\n\n' : ''}[functions.${REPORTS[kind].family}]
judged = true
fail_check = true
metrics = ["avg", "p95"]
min_percent_change = ${threshold}
`;
}

/** The right answer, worked out without the product. A clock stops only when the product gives it too. */
export function regressionsIn(
  functions: readonly Measured[],
  threshold = THRESHOLD,
  patterns = PATTERNS,
  kind: ReportKind = 'timing',
): Measured[] {
  const { write } = REPORTS[kind];
  const ignored = new RegExp(`^(?:${patterns.map((pattern) => pattern.replaceAll('*', '.*')).join('|')})$`);
  return functions.filter(({ name, base, head }) => {
    if (base === undefined || head === undefined) return false;
    const crosses = (scale: number) => 100 * write(head * scale).least >= (100 + threshold) * write(base * scale).most;
    return (crosses(1) || crosses(P95_OVER_AVG)) && !ignored.test(name);
  });
}
