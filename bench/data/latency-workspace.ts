import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SECTIONS } from '../../server/src/policy/catalogue';
import { grammarOf, type TableSpec, type ValueSpec } from '../../server/src/policy/keys';
import type { TextFile } from '../editing';
import { SCRATCH } from '../processes';
import { writeIn } from './project';

export interface LatencyWorkspace {
  readonly root: string;
  /** It has errors, and its last table is a section with a blank line in it. */
  readonly policy: TextFile;
  readonly blankLine: number;
  readonly schemaUri: string;
}

const TOMBI_SETTINGS = `[schema]
catalog = { paths = [] }

[[schemas]]
include = ["hotpath/policy.toml"]
path = "policy.schema.json"
`;

/** A policy with a JSON Schema for the other servers: the folder that the environment names, else a generated one. */
export function latencyWorkspace(): LatencyWorkspace {
  const root = resolve(process.env.HOTPATH_LENS_LATENCY_WORKSPACE || generate());
  const path = join(root, 'hotpath', 'policy.toml');
  const text = readFileSync(path, 'utf8');
  return {
    root,
    policy: { uri: pathToFileURL(path).href, text },
    blankLine: text.trimEnd().split(/\r?\n/).lastIndexOf(''),
    schemaUri: pathToFileURL(join(root, 'policy.schema.json')).href,
  };
}

function generate(): string {
  const root = join(SCRATCH, 'latency');
  const sections = SECTIONS.filter(({ reportField }) => reportField).map(
    ({ id }) => `[${id}]\njudged = false\nmin_percent_change = 35\nmin_calls = 10\n`,
  );
  writeIn(root, 'hotpath/policy.toml', `pr_check = "fail"\n\n${sections.join('\n')}\nfail_chek = true\n`);
  const schema = { $schema: 'http://json-schema.org/draft-07/schema#', ...tableSchema(grammarOf('policy')) };
  writeIn(root, 'policy.schema.json', JSON.stringify(schema));
  writeIn(root, 'tombi.toml', TOMBI_SETTINGS);
  return root;
}

function tableSchema({ keys, otherKey }: TableSpec): object {
  const properties = keys
    .filter(({ gateOnly }) => !gateOnly)
    .map(({ name, doc, value }) => [name, { description: doc, ...valueSchema(value) }]);
  return { type: 'object', properties: Object.fromEntries(properties), additionalProperties: otherKey !== undefined };
}

function valueSchema(value: ValueSpec): object {
  switch (value.type) {
    case 'boolean':
    case 'string':
      return { type: value.type };
    case 'enum':
      return { type: 'string', enum: value.values.map(({ name }) => name) };
    case 'number':
      return { type: value.whole ? 'integer' : 'number', minimum: value.min, maximum: value.max };
    case 'strings':
    case 'metrics':
      return { type: 'array', items: { type: 'string' } };
    case 'quantity':
      return { type: ['string', 'number'] };
    case 'table':
      return tableSchema(value.table);
    case 'tables':
      return { type: 'array', items: tableSchema(value.table) };
    case 'numbers':
      return { type: 'array', items: { type: 'integer' } };
    case 'time-limit':
      return { type: 'string' };
    case 'either':
      return { anyOf: value.options.map(valueSchema) };
  }
}
