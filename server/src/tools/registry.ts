import type { SectionSpec } from '../policy/catalogue';
import type { Run } from '../results/model';
import type { Locator } from '../source/query';
import type { Target } from '../source/target';
import { benchmarkDotNet } from './benchmarkdotnet';
import { criterion } from './criterion';
import { custom } from './custom';
import { divan } from './divan';
import { gnuTime } from './gnu-time';
import { go } from './go';
import { googleBenchmark } from './google-benchmark';
import { gungraun } from './gungraun';
import { hotpath } from './hotpath';
import { hyperfine } from './hyperfine';
import { jmh } from './jmh';
import { k6 } from './k6';
import { libtest } from './libtest';
import { lighthouse } from './lighthouse';
import { oha } from './oha';
import { pytestBenchmark } from './pytest-benchmark';
import { qlog } from './qlog';
import type { Selector } from './selector';
import { sizeLimit } from './size-limit';
import type { Tool, Tree } from './tool';
import { valgrind } from './valgrind';
import { vitest } from './vitest';
import { wrk2 } from './wrk2';

/** The first tool that recognises a file reads it. `custom` takes any list of named values, so it stays last. */
export const TOOLS: readonly Tool[] = [
  hotpath,
  benchmarkDotNet,
  criterion,
  pytestBenchmark,
  go,
  jmh,
  googleBenchmark,
  vitest,
  divan,
  gungraun,
  libtest,
  hyperfine,
  k6,
  oha,
  wrk2,
  qlog,
  lighthouse,
  sizeLimit,
  gnuTime,
  valgrind,
  custom,
];

export const TREES: readonly Tree[] = TOOLS.flatMap(({ tree }) => tree ?? []);

export function findTool(name: string): Tool | undefined {
  return TOOLS.find((tool) => tool.name === name);
}

/** Whether a section applies to the results of a tool. One gate can serve several tools. */
export function measures({ tool: name, format }: Pick<Run, 'tool' | 'format'>, { id }: SectionSpec): boolean {
  const tool = findTool(name);
  return tool?.sections.includes(id) === true && !tool.neverIn?.[format]?.includes(id);
}

export function toolsMeasuring(section: SectionSpec): Tool[] {
  return TOOLS.filter(({ sections }) => sections.includes(section.id));
}

export function groupOf(target: Target): string | undefined {
  return TOOLS.map((tool) => tool.groupOf?.(target)).find(Boolean);
}

let locators: Promise<Locator[]> | undefined;

export function loadLocators(): Promise<readonly Locator[]> {
  locators ??= Promise.all(TOOLS.flatMap((tool) => tool.loadLocator?.() ?? []));
  return locators;
}

export function loadSelectors(): Promise<readonly Selector[]> {
  return Promise.all(TOOLS.flatMap((tool) => tool.loadSelector?.() ?? []));
}
