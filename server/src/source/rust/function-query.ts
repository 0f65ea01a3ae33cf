import type { Location } from '../../results/model';
import { named, type RustFunction } from '../definition';
import { type Match, needleOf, type Query, type Search, type SearchedFile } from '../query';
import { LABEL_MARKER } from './labels';
import { segmentsOf } from './names';

const LABEL = 3000;
const WHOLE_NAME = 2000;
/** hotpath adds this to the later of two sites with one name. */
const SITE_SUFFIX = /@(?:(.+):)?(\d+):(\d+)$/;

/**
 * Looks for a row of a function section: a function's path in either naming scheme, or a label.
 * A report has many thousands of rows, so the name is taken apart only when needed.
 */
export class FunctionQuery implements Query {
  readonly language = 'rust';
  readonly words: readonly string[];
  readonly location: Location | undefined;
  /** Spelt as definitions spell it. */
  private readonly name: string;
  private readonly word: string;

  constructor(
    readonly subject: string,
    reported: Location | undefined,
  ) {
    const suffix = subject.includes('@') ? SITE_SUFFIX.exec(subject) : null;
    const name = suffix ? subject.slice(0, suffix.index) : subject;
    this.name = /[<#]/.test(name) ? segmentsOf(name).join('::') : name;
    this.word = this.name.slice(this.name.lastIndexOf(':') + 1);
    this.words = this.word === subject ? [subject] : [this.word, subject];
    this.location =
      reported ?? (suffix ? { file: suffix[1] ?? '', line: Number(suffix[2]), column: Number(suffix[3]) } : undefined);
  }

  get modules(): string[] | undefined {
    return /^[\p{L}\p{N}_]+::/u.test(this.name) ? segmentsOf(this.name).slice(0, -1) : undefined;
  }

  get search(): Search {
    return { marker: LABEL_MARKER, needles: [needleOf(this.subject)] };
  }

  match(file: SearchedFile): Match[] {
    const matches: Match[] = [];
    for (const definition of named(file.definitions, this.subject)) {
      if (definition.kind === 'label') matches.push({ definition, rank: LABEL });
    }
    const paths = this.pathsBelow(file.modules);
    if (paths.length === 0 && !file.reported) return matches;
    for (const definition of named(file.definitions, this.word)) {
      if (definition.kind !== 'function') continue;
      const isWhole = !definition.adrift && paths.some((below) => definition.paths.includes(below));
      if (!isWhole && !file.reported) continue;
      const fit = isWhole ? WHOLE_NAME : partialFit(definition, segmentsOf(this.name), file.text);
      if (fit !== undefined) matches.push({ definition, rank: fit + (definition.measured ? 0.5 : 0) });
    }
    return matches;
  }

  /** What is left of the name below each of these modules that it starts with. */
  private pathsBelow(modules: readonly string[]): string[] {
    const paths: string[] = [];
    for (const module of modules) {
      const name = module.startsWith('*') ? this.name.replace(/^[^:]*/, '*') : this.name;
      if (name.startsWith('::', module.length) && name.startsWith(module)) paths.push(name.slice(module.length + 2));
    }
    return paths;
  }
}

/** In the reported file the modules need not agree. The number of segments that do, unless the rest rules it out. */
function partialFit(definition: RustFunction, segments: readonly string[], text: string): number | undefined {
  if (definition.adrift) return 0;
  const name = `::${segments.join('::')}`;
  const fits = definition.paths.filter((path) => name.endsWith(`::${path}`)).map((path) => segmentsOf(path).length);
  const fit = Math.max(0, ...fits);
  if (fit === 0 && definition.paths[0]?.startsWith('tests::')) return undefined;

  const outer = segments.at(-1 - Math.max(fit, 1)) ?? '';
  const namesType = !/^[\p{Ll}_][\p{L}\p{N}_]*$|^$/u.test(outer) && outer !== segments[0];
  // The name belongs to a type or an inline module, and this function does not.
  if (namesType) return definition.isMethod || text.includes(needleOf(outer)) ? undefined : fit;
  return outer !== segments[0] && text.includes(`mod ${outer} {`) && fit === 1 ? undefined : fit;
}

/** Whether a function is plainly still where it was reported: its name is there, and no other in the file has it. */
export function isUnmoved(text: string, key: string, { line, column }: Location): boolean {
  const head = `fn ${key.slice(key.lastIndexOf(':') + 1)}(`;
  if (column === undefined || text.indexOf(head) !== text.lastIndexOf(head)) return false;
  const start = column - 1 - 'fn '.length;
  return start >= 0 && text.split('\n', line)[line - 1]?.startsWith(head, start) === true;
}
