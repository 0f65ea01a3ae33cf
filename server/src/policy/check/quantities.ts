import { alternatives, shown } from '../../common/wording';
import { describeValue, type QuantitySpec } from '../keys';
import { shownPath } from '../problems';
import { readQuantity, readQuantityText } from '../quantity';
import type { Node, Path } from '../toml/tree';
import { writeString } from '../toml/write';
import { BYTE_UNITS, DURATION_UNITS } from '../units';
import { type Context, report, sourceOf } from './context';

/** Other spellings of a unit, in lower case: the unit that hotpath reads, and how many of it. */
const SPELLINGS: readonly (readonly [RegExp, string, number])[] = [
  [/^(ns(ecs?)?|nanos(econds?)?)$/, 'ns', 1],
  [/^([u\u00b5\u03bc]s(ecs?)?|micros(econds?)?)$/, 'us', 1],
  [/^(ms(ecs?)?|millis(econds?)?)$/, 'ms', 1],
  [/^(s|secs?|seconds?)$/, 's', 1],
  [/^(mins?|minutes?)$/, 's', 60],
  [/^(h|hours?)$/, 's', 3600],
  [/^(b|bytes?)$/, 'B', 1],
  ...[...BYTE_UNITS.keys()].slice(1).map((name) => [new RegExp(`^${name[0]}i?b$`, 'i'), name, 1] as const),
];

export function checkQuantity(context: Context, node: Node, spec: QuantitySpec, path: Path): void {
  if (readQuantity(node, spec)) return;
  const written = node.kind === 'string' ? node.value : sourceOf(context, node.span);
  const message = `${shownPath(path)} must be ${describeValue(spec)}, got ${shown(written)}${ruleFor(written, spec, context)}`;
  const replacements = written.length > 64 ? [] : respell(written, spec);
  report(context, node.span, message, { code: 'bad-quantity', replacements });
}

function ruleFor(written: string, spec: QuantitySpec, context: Context): string {
  if (context.relative && spec.metric) return '; `relative_to` makes every limit of its rule a percentage';
  if (/^\s*-/.test(written)) return '; it cannot be negative';
  if (written.endsWith('%') && context.kind === 'gate' && spec.metric && spec.metric.unit !== 'percent') {
    return '; a percentage needs `relative_to`';
  }
  const units = unitsOf(spec);
  if (units.length === 0) return '';
  const whole = spec.forms.includes('size') && !spec.fractional ? ' (`B` takes a whole number)' : '';
  return `; write a number, a space, and ${alternatives(units.map(shown))}${whole}`;
}

function unitsOf({ forms }: QuantitySpec): string[] {
  return [
    ...(forms.includes('duration') ? DURATION_UNITS.keys() : []),
    ...(forms.includes('size') ? BYTE_UNITS.keys() : []),
  ];
}

/** What the text most likely means, as TOML that the spec allows. A number without a unit could mean any. */
function respell(written: string, spec: QuantitySpec): string[] {
  const [, digits, rest = ''] = /^\s*(\d[\d_,.]*(?:e[+-]?\d+)?|\.\d+)\s*(.*)$/i.exec(written) ?? [];
  if (digits === undefined) return [];
  // `1,500` is a thousand and a half to some people, and one and a half to others.
  const readings = /^\d{1,3}(,\d{3})+(\.\d+)?$/.test(digits) ? [digits.replaceAll(',', '')] : [];
  const amounts = [...readings, digits.replace(',', '.')].map((text) => Number(text.replaceAll('_', '')));
  const unit = rest.trim().replace(/\s*\/s(ec)?$/, '');
  return [...new Set(amounts.filter(Number.isFinite).flatMap((amount) => spellings(amount, unit, spec)))];
}

function spellings(amount: number, unit: string, spec: QuantitySpec): string[] {
  const { forms, metric } = spec;
  const isBare = unit === '' || (unit === '%' && metric?.unit === 'percent');
  if (forms.includes('percentage')) return isBare ? [writeString(`${amount}%`)] : [];
  if (isBare && (forms.includes('number') || (forms.includes('whole') && Number.isSafeInteger(amount)))) {
    return amount <= 2 ** 53 ? [String(amount)] : [];
  }
  const [, name, factor = 1] = SPELLINGS.find(([spelling]) => spelling.test(unit.toLowerCase())) ?? [];
  if (metric?.plainLimit && name && BYTE_UNITS.has(name)) return [String(amount * (BYTE_UNITS.get(name) ?? 1))];
  const names = name ? [name] : unit === '' ? unitsOf(spec).filter((each) => !/\u00b5|[GT]B/.test(each)) : [];
  const texts = (amount === 0 ? names.slice(0, 1) : names).flatMap((each) => {
    const exact = `${Number((amount * factor).toPrecision(15))} ${each}`;
    return name === 'B' && !spec.fractional ? [`${Math.floor(amount)} B`, `${Math.ceil(amount)} B`] : [exact];
  });
  return texts.filter((text) => readQuantityText(text, spec)).map(writeString);
}
