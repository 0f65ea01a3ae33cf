import type { Location } from '../../results/model';

/** A type or trait as a profiler spells it: last path segments only, with no lifetimes and no needless spaces. */
export function shortType(text: string): string {
  if (/^\w+$/.test(text)) return text;
  return text
    .replaceAll('r#', '')
    .replace(/'\w+\s*,?/g, '')
    .replace(/(?<![\w>])(?:::)?(?:\w+::)+/g, '')
    .replace(/\s+/g, ' ')
    .replace(/ (?!\w)|(?<![\w>\])]) /g, '')
    .replace(/,>/g, '>')
    .replaceAll('<>', '');
}

/** The segments that can stand for an impl in a function's name. The first is the fullest. */
export function implNames(type: string, trait: string | undefined, parameters: readonly string[]): string[] {
  const spellings = (text: string) => {
    const full = shortType(text);
    const blanked = full.replace(/\w+/g, (word) => (parameters.includes(word) ? '_' : word));
    return [...new Set([full, blanked, blanked.replace(/<.*>/, '')])];
  };
  const types = spellings(type);
  return trait ? types.flatMap((self) => spellings(trait).map((name) => `<${self} as ${name}>`)) : types;
}

/** A reported name's segments, with each spelt as `implNames` would. */
export function segmentsOf(name: string): string[] {
  const plain = name.replaceAll('r#', '');
  if (!plain.includes('<')) return plain.split('::');

  const segments = [''];
  let depth = 0;
  for (const token of plain.split(/(::|->|[<>])/)) {
    depth += token === '<' ? 1 : token === '>' ? -1 : 0;
    if (token === '::' && depth === 0) segments.push('');
    else segments[segments.length - 1] += token;
  }
  // A fully qualified path starts at the type, so the type's module is the best guide to the file.
  const modules = /^<[&\s]*(?:mut )?((?:\w+::)+)/.exec(plain)?.[1]?.split('::').slice(0, -1) ?? [];
  return [...modules, ...segments.map(segmentOf)];
}

function segmentOf(segment: string): string {
  const [, trait, type] = /^<impl (?:(.+?) for )?(.+)>$/.exec(segment) ?? [];
  return shortType(type === undefined ? segment : trait ? `<${type} as ${trait}>` : type);
}

/** Whether a function is plainly still where it was reported: its name is there, and no other in the file has it. */
export function isUnmoved(text: string, key: string, { line, column }: Location): boolean {
  const head = `fn ${key.slice(key.lastIndexOf(':') + 1)}(`;
  if (column === undefined || text.indexOf(head) !== text.lastIndexOf(head)) return false;
  const start = column - 1 - 'fn '.length;
  return start >= 0 && text.split('\n', line)[line - 1]?.startsWith(head, start) === true;
}
