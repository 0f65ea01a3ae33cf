import type { Unit } from '../../policy/catalogue';
import { formatExact, formatValue } from '../../policy/units';

/** How a body writes its numbers. An absent one is null, never a stand-in zero. */
export interface Figures {
  value(value: number | undefined, unit: Unit): string | null;
  change(percent: number | undefined): number | null;
}

export function figuresFor(precise: boolean): Figures {
  return {
    // hotpath writes rates without their `/s`.
    value: (value, unit) =>
      value === undefined ? null : (precise ? formatExact : formatValue)(value, unit).replace(/\/s$/, ''),
    change: (percent) => (percent === undefined ? null : precise ? percent : Number(percent.toFixed(2))),
  };
}
