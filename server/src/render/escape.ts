import { unicodeEscape } from '../common/wording';

const CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text with nothing that a terminal would obey, on one line. */
export function escapeControls(text: string): string {
  // Every cell of a table comes here, and a search is much quicker than a replacement that finds nothing.
  return text.search(CONTROLS) < 0 ? text : text.replace(CONTROLS, unicodeEscape);
}

/** Text that Markdown shows as it is: no markup, link, mention or icon. */
export function escapeMarkdown(text: string): string {
  return escapeControls(text)
    .replace(/[\\`*_[\]<>|~&$#!]/g, '\\$&')
    .replace(/@|:(?=\/\/)|(?<=www)\./g, '$&\u2060');
}

/** A name as a code span. In a table, a bar would end the cell even there. */
export function codeSpan(text: string, { inTable = false } = {}): string {
  const clean = escapeControls(text);
  const longest = (clean.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longest + 1);
  const padding = longest > 0 || clean.trim() !== clean || clean === '' ? ' ' : '';
  // Renderers disagree on whether a backslash can be escaped before a bar, so the two are kept apart.
  const body = inTable ? clean.replace(/\\(?=\|)/g, '\\\u2060').replaceAll('|', '\\|') : clean;
  return `${fence}${padding}${body}${padding}${fence}`;
}

/** One of our sentences as Markdown: what it quotes in backticks becomes code, and the rest stays text. */
export function sentenceMarkdown(sentence: string): string {
  const parts = sentence.split('`');
  // A name may hold backticks of its own. Then the quoting cannot be told from the name, and all of it is text.
  if (parts.length % 2 === 0 || parts.slice(1, -1).includes('')) return escapeMarkdown(sentence);
  return parts.map((part, index) => (index % 2 === 1 ? codeSpan(part) : escapeMarkdown(part))).join('');
}
