import { SETTINGS, type SettingSpec, type Settings } from '../protocol/settings';

/** Reads the `hotpathLens` section, nested or with dotted names. A value that makes no sense gets the default. */
export function readSettings(section: unknown): Settings {
  const entries = Object.entries(SETTINGS).map(([name, spec]: [string, SettingSpec<unknown>]) => {
    const value = field(section, name) ?? name.split('.').reduce(field, section);
    return [name, fits(spec, value) ? value : spec.default];
  });
  return Object.fromEntries(entries);
}

export function field(table: unknown, name: string): unknown {
  return typeof table === 'object' && table !== null ? Reflect.get(table, name) : undefined;
}

function fits(spec: SettingSpec<unknown>, value: unknown): boolean {
  if (spec.enum) return spec.enum.includes(value);
  if (spec.type === 'array') return Array.isArray(value) && value.every((item) => typeof item === 'string');
  if (spec.type === 'integer') return Number.isInteger(value) && Number(value) >= (spec.minimum ?? 0);
  return typeof value === spec.type;
}
