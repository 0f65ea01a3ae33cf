/** `1 regression`, `2 regressions`. */
export function counted(count: number, singular: string, plural = pluralOf(singular)): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

/** The first few of many names, in backticks. */
export function someOf(names: readonly string[], most = 3): string {
  const listed = codeList(names.slice(0, most));
  return names.length > most ? `${listed} and ${names.length - most} more` : listed;
}

/** The first few of many sentences, and one that counts the rest. */
export function firstFew(lines: readonly string[], limit: number): readonly string[] {
  if (lines.length <= limit + 1) return lines;
  return [...lines.slice(0, limit), `And ${lines.length - limit} more.`];
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function pluralOf(noun: string): string {
  return noun.endsWith('y') ? `${noun.slice(0, -1)}ies` : noun.endsWith('x') ? `${noun}es` : `${noun}s`;
}

/** The user's own text inside a message: short, on one line, and without characters that a terminal would obey. */
export function shown(text: string): string {
  const short = text.length > 80 ? `${text.slice(0, 79)}…` : text;
  return `\`${short.replace(/[\p{Cc}\p{Cf}\p{Cs}\u2028\u2029]/gu, unicodeEscape)}\``;
}

export function unicodeEscape(character: string): string {
  const point = character.codePointAt(0) ?? 0;
  const digits = point.toString(16).toUpperCase();
  return point > 0xffff ? `\\U${digits.padStart(8, '0')}` : `\\u${digits.padStart(4, '0')}`;
}

export function alternatives(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} or ${items.at(-1)}`;
}

export function sentences(...parts: readonly (string | false | undefined)[]): string | undefined {
  return parts.filter(Boolean).join(' ') || undefined;
}

export function codeList(names: readonly string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}
