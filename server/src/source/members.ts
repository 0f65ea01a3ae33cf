import { type Definition, named } from './definition';

/** A class, a method, or a function outside any class. */
export interface Member extends Definition {
  readonly kind: 'class' | 'method';
  readonly namespace: string;
  /** The enclosing classes, outermost first. */
  readonly classes: readonly string[];
  readonly bases: readonly string[];
  /** The text of each of its attributes or decorators. */
  readonly attributes: readonly string[];
}

/** Each class that one inherits from, by name, with how many steps away it is. */
export function baseClasses(name: string, bases: readonly string[], peers: readonly Definition[]): Map<string, number> {
  const steps = new Map(bases.filter((base) => base !== name).map((base) => [base, 1]));
  for (const [base, distance] of steps) {
    for (const peer of named<Member>(peers, 'class', base)) {
      for (const next of peer.bases) if (!steps.has(next)) steps.set(next, distance + 1);
    }
  }
  return steps;
}

/** `Outer.Base<T>` and `module.Base[T]` are both `Base`. */
export function className(text: string): string {
  return (
    text
      .replace(/[<[(`].*/s, '')
      .split(/[.+]/)
      .at(-1)
      ?.trim() ?? ''
  );
}

/** The methods of an abstract class run under the names of its subclasses. */
export function isAbstract({ classes }: Member, definitions: readonly Definition[], text: string): boolean {
  const [holder] = named<Member>(definitions, 'class', classes.at(-1) ?? '');
  return holder !== undefined && /\babstract\b/.test(text.slice(holder.extent.start, holder.name.start));
}
