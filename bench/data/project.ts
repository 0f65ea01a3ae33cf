import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { TextFile } from '../editing';
import { SCRATCH } from '../processes';
import { FUNCTIONS_PER_FILE, type Measured, measuredFunctions, pathOf, sourceOf } from './functions';
import { PATTERNS, policyText, regressionsIn, THRESHOLD } from './policy';
import { type ReportKind, reportText } from './report';

export interface Project {
  readonly root: string;
  readonly functions: readonly Measured[];
  /** Under the policy as it is saved. */
  readonly regressions: number;
  readonly policy: TextFile;
  /** The baseline's path, then head's. */
  readonly reports: readonly [string, string];
}

const written = new Map<string, Project>();

/** A crate with a policy and a pair of reports. By default it holds the source of every entry. */
export function project(
  entries: number,
  sourceFiles = entries / FUNCTIONS_PER_FILE,
  kind: ReportKind = 'timing',
): Project {
  const root = join(SCRATCH, `shop-${entries}-${sourceFiles}-${kind}`);
  const known = written.get(root) ?? writeProject(root, entries, sourceFiles, kind);
  written.set(root, known);
  return known;
}

export function writeIn(root: string, file: string, text: string): string {
  const path = join(root, file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

function writeProject(root: string, entries: number, sourceFiles: number, kind: ReportKind): Project {
  if (sourceFiles > 0) writeIn(root, 'Cargo.toml', '[package]\nname = "shop"\nversion = "0.1.0"\n');
  for (let file = 0; file < sourceFiles; file++) writeIn(root, pathOf(file), sourceOf(file));
  const functions = measuredFunctions(entries / FUNCTIONS_PER_FILE);
  const report = (side: 'base' | 'head') => writeIn(root, `.hotpath/${side}.json`, reportText(functions, side, kind));
  const text = policyText(THRESHOLD, PATTERNS, kind);
  return {
    root,
    functions,
    regressions: regressionsIn(functions, THRESHOLD, PATTERNS, kind).length,
    policy: { text, uri: pathToFileURL(writeIn(root, 'hotpath/policy.toml', text)).href },
    reports: [report('base'), report('head')],
  };
}
