import type { Location } from '../../results/model';
import { named } from '../../source/definition';
import { type Match, needleOf, type Query, type Search, type SearchedFile } from '../../source/query';
import { segmentsOf } from '../../source/rust/names';
import type { RustFunction } from '../../source/rust/outline';
import { LABEL_MARKER, type Label, namingOf } from './attributes';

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

  /** A label may reach hotpath through the project's own macro, or from a table. */
  get literal(): string {
    return this.subject;
  }

  get search(): Search {
    return { marker: LABEL_MARKER, needles: [needleOf(this.subject)] };
  }

  match(file: SearchedFile): Match[] {
    const labels = named<Label>(file.definitions, 'label', this.subject);
    const matches: Match[] = labels.map((definition) => ({ definition, rank: LABEL }));
    const paths = this.pathsBelow(file.modules);
    if (paths.length === 0 && !file.reported) return matches;
    for (const definition of named<RustFunction>(file.definitions, 'function', this.word)) {
      const naming = namingOf(definition);
      const isWhole = !definition.scope.isUnknown && paths.some((below) => naming.paths.includes(below));
      if (!isWhole && !file.reported) continue;
      const fit = isWhole ? WHOLE_NAME : partialFit(definition, segmentsOf(this.name), file.text);
      if (fit !== undefined) matches.push({ definition, rank: fit + (naming.measured ? 0.5 : 0) });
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
  if (definition.scope.isUnknown) return 0;
  const name = `::${segments.join('::')}`;
  const { paths } = namingOf(definition);
  const fits = paths.filter((path) => name.endsWith(`::${path}`)).map((path) => segmentsOf(path).length);
  const fit = Math.max(0, ...fits);
  if (fit === 0 && paths[0]?.startsWith('tests::')) return undefined;

  const outer = segments.at(-1 - Math.max(fit, 1)) ?? '';
  const namesType = !/^[\p{Ll}_][\p{L}\p{N}_]*$|^$/u.test(outer) && outer !== segments[0];
  // The name belongs to a type or an inline module, and this function does not.
  if (namesType) return definition.scope.owner || text.includes(needleOf(outer)) ? undefined : fit;
  return outer !== segments[0] && text.includes(`mod ${outer} {`) && fit === 1 ? undefined : fit;
}
