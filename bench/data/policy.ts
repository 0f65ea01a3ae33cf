import { type Measured, moduleOf } from './functions';
import { P95_OVER_AVG } from './report';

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
export function policyText(threshold = THRESHOLD, patterns = PATTERNS): string {
  return `pr_check = "fail"

[functions]
min_percent_total = 0
ignore = [
${patterns.map((pattern) => `  "${pattern}",`).join('\n')}
]

[functions.alloc]
judged = false

[functions.timing]
judged = true
fail_check = true
metrics = ["avg", "p95"]
min_percent_change = ${threshold}
`;
}

/** The right answer, worked out without the product. A clock stops only when the product gives it too. */
export function regressionsIn(functions: readonly Measured[], threshold = THRESHOLD, patterns = PATTERNS): Measured[] {
  const ignored = new RegExp(`^(?:${patterns.map((pattern) => pattern.replaceAll('*', '.*')).join('|')})$`);
  return functions.filter(({ name, base, head }) => {
    if (base === undefined || head === undefined) return false;
    const crosses = (scale: number) => 100 * Math.round(head * scale) >= (100 + threshold) * Math.round(base * scale);
    return (crosses(1) || crosses(P95_OVER_AVG)) && !ignored.test(name);
  });
}
