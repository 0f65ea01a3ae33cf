// What the locators of Rust's benchmark attributes share.
import { type Definition, named } from '../definition';
import type { RustFunction } from './outline';

/** The functions of one name that have an attribute. */
export function attributed(definitions: readonly Definition[], word: string, attribute: RegExp): RustFunction[] {
  return named<RustFunction>(definitions, 'function', word).filter((each) => hasAttribute(each, attribute));
}

/** All the functions that have an attribute. */
export function allAttributed(definitions: readonly Definition[], attribute: RegExp): RustFunction[] {
  const functions = definitions.filter((definition): definition is RustFunction => definition.kind === 'function');
  return functions.filter((each) => hasAttribute(each, attribute));
}

/** A function in a macro's template has no sure path, so it is never a benchmark's place. */
export function hasAttribute({ attributes, scope }: RustFunction, attribute: RegExp): boolean {
  return !scope.isUnknown && attributes.some((text) => attribute.test(text));
}
