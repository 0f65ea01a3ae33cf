import type { Unit } from '../../policy/catalogue';
import { exactValue, parseValue, roundingOf } from './values';

/** Gathers an entry's values. The rarely needed records are made only when they are. */
export class Measures {
  readonly metrics: Record<string, number> = {};
  rounding?: Record<string, number>;
  unreadable?: string[];
  blank?: string[];

  add(metric: string, unit: Unit, written: unknown): void {
    const exact = exactValue(written, unit);
    if (exact === undefined) this.addParsed(metric, unit, written);
    else this.metrics[metric] = exact;
  }

  private addParsed(metric: string, unit: Unit, written: unknown): void {
    const value = parseValue(written, unit);
    if (value === undefined) {
      if (typeof written === 'string') this.blank = [...(this.blank ?? []), metric];
      return;
    }
    if (Number.isNaN(value)) {
      this.addUnreadable(metric);
      return;
    }
    this.metrics[metric] = value;
    const rounding = roundingOf(written, unit);
    if (rounding === 0) return;
    this.rounding ??= {};
    this.rounding[metric] = rounding;
  }

  addUnreadable(metric: string): void {
    this.unreadable = [...(this.unreadable ?? []), metric];
  }
}
