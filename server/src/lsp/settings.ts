import * as z from 'zod/mini';
import { SETTINGS, type SettingSpec, type Settings } from '../protocol/settings';

const table = z.catch(z.record(z.string(), z.unknown()), {});

/** Reads the `hotpathLens` section, nested or with dotted names. A value that makes no sense gets the default. */
export function readSettings(section: unknown): Settings {
  const entries = Object.entries(SETTINGS).map(([name, spec]: [string, SettingSpec<unknown>]) => {
    const value = field(section, name) ?? name.split('.').reduce(field, section);
    return [name, z.catch(schemaOf(spec), spec.default).parse(value)];
  });
  return Object.fromEntries(entries);
}

/** What our own client passes at the start. Other clients pass nothing. */
export const initializationOptions = z.catch(
  z.object({
    clientCommands: z.catch(z.boolean(), false),
    trusted: z.catch(z.boolean(), true),
    settings: z.optional(z.unknown()),
  }),
  { clientCommands: false, trusted: true },
);

export function field(holder: unknown, name: string): unknown {
  return table.parse(holder)[name];
}

function schemaOf({ type, enum: choices, minimum = 0 }: SettingSpec<unknown>): z.ZodMiniType {
  if (choices) return z.enum(choices.map(String));
  if (type === 'array') return z.array(z.string());
  if (type === 'integer') return z.int().check(z.minimum(minimum));
  return type === 'boolean' ? z.boolean() : z.string();
}
