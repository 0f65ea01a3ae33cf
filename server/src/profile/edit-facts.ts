// What the text of an edit says about it, in any language, and whichever line the cost shows on.

import { escapePattern } from '../common/escape-pattern';
import { remembered } from '../common/remembered';
import { SIDES, type Side } from './model';
import { wordsOf } from './outline';
import type { Edit } from './project';

export const LOOP = /\b(?:for|while|loop|foreach)\b|\.(?:forEach|for_each|map|flatMap|times)\b/g;
const EARLY_EXIT = /\b(?:return|break|continue)\b/g;
export const CONDITION = /\b(?:if|elif|else|unless|match|switch)\b/g;
const CALL = /\w!?\(|\.\.\./g;
const CACHE = /cache|memo|lazy|once/gi;
const CLEARING = /[._](?:clear|reset|invalidate|evict|forget|purge)\w*\(/gi;
const STORE = /(\w+)(?:\[.*\]\s*=(?!=)|\.(?:insert|set|put|setdefault|Store)\()/g;
/** A running sum gets a new value, but stays what it was. */
export const ACCUMULATION = /\b(\w+) ?(?:= \1 ?[-+^|]|[-+^|]=)/g;
/** A brace counts only where it opens a value, and not a block. */
const OPEN_END = /(?:[([,="]|[=([,] ?\{)$/;
const STRING = /"(?:\\.|[^"\\])*"/g;
const NUMBER = /(?<![\w.])\d[\w.]*/g;
/** What gives a name its value or its type, or calls a method that may change it. The first group is set for a member. */
const DEFINITIONS = [
  /(\.)?\b([A-Za-z_]\w*)(?:\[[^\]=]*\])?\s*(?::[^=\n]+)?(?::=|=(?![=>]))/g,
  /()(?:#define|\bvar|\bconst(?= \w+ (?:u?int|float)\d* =))\s+(\w+)/g,
  /^(\s+)(?:pub )?(\w+): /gm,
  /^()\s*(\w+)\.\w+\(/gm,
];

export const factsOf = remembered(readFacts);

function readFacts(edit: Edit) {
  const [base = '', head = ''] = SIDES.map((side) => edit.code[side].replace(STRING, '""'));
  const more = (pattern: RegExp) => (head.match(pattern)?.length ?? 0) - (base.match(pattern)?.length ?? 0);
  const isRewrite = base !== '' && head !== '';
  const [olds = [], news = []] = [base, head].map((code) => code.match(NUMBER)?.filter((number) => number !== '0'));
  const changesNumber = isRewrite && String(olds) !== String(news);
  const factors = olds.map((old, index) => numberIn(old) / numberIn(news[index] ?? old));
  const [first = edit.hunk.head.start] = edit.lines.head;
  const statement = statementOf(edit, first);
  const own = [base, head].flatMap((code) => definitionsIn(code.replace(ACCUMULATION, '')));
  // An argument or an item on a line of its own changes the name that its statement defines.
  const isPart = statement < first && (own.length === 0 || edit.file.code.head[statement - 1]?.endsWith('('));
  const definitions = isPart ? [...own, ...definitionsIn(edit.file.code.head[statement - 1] ?? '')] : own;
  const assigned = [base, head].flatMap((code) => [...code.matchAll(ACCUMULATION)].map(([, name]) => name));
  const kept = edit.file.words('head', edit.routine);
  const losesStore = [...base.matchAll(STORE)].some(([, name = '']) => kept.has(name) && !wordsOf(head).includes(name));
  const redefined = definitions.map(({ name }) => name);
  const [before = '', after = ''] = [base, head].map((code) => {
    // What stands before an assignment is a variable and its type.
    const words = wordsOf(code.replace(/^[\w \t:]+?[-+:]?=(?!=)/gm, '')).filter((word) => !redefined.includes(word));
    return String([code.search(/\S/), ...words.filter((word) => !assigned.includes(word)).sort()]);
  });
  const ownCall = new RegExp(
    String.raw`(?:(?<![\w.:])|\b(?:self|this)\.)${escapePattern(edit.routine.name) || '$^'}\(`,
    'g',
  );
  const addsLoop = more(LOOP) > 0;
  // A cache that is set up otherwise may keep less, and then its whole function runs more often.
  const altersCache = isRewrite && /^\s*(?:@|#\[)[\w.:]*(?:cache|memo)/im.test(head) && !isCosmetic(edit);
  const losesCache = more(CACHE) < 0 || losesStore || altersCache || losesMark(edit);
  const [oldTexts, newTexts] = SIDES.map((side) => String(edit.code[side].match(STRING)?.sort()));
  return {
    isRewrite,
    /** The first line of the statement that it begins in. Nothing for deleted lines, which may have been whole ones. */
    statement: head === '' ? undefined : statement,
    /** It says the same in another order, or through a new variable. A lost `&` or `*` may be a copy, and does not. */
    isReworded: isRewrite && before === after && oldTexts === newTexts && more(/[([&*]/g) === 0,
    isCosmetic: (isRewrite && isCosmetic(edit)) || (more(CALL) === 1 && splitsFunction(edit)),
    addsLoop,
    recursesMore: edit.lines.head.every((line) => line > edit.routine.header) && more(ownCall) > 0,
    /** It empties something that may have been a cache. */
    clears: more(CLEARING) > 0,
    /** It calls something, and just what it called before. */
    keepsCalls: isRewrite && calledIn(head) !== '' && calledIn(head) === calledIn(base),
    addsCall: more(CALL) > 0,
    addsWork: addsLoop || losesCache || (changesNumber && base.replace(NUMBER, '') === head.replace(NUMBER, '')),
    changesNumber,
    /** The largest factor by which one of its numbers rose or fell. */
    factor: Math.max(1, ...factors.flatMap((factor) => [factor, 1 / factor]).filter(Number.isFinite)),
    losesCache,
    losesEarlyExit: more(EARLY_EXIT) < 0 || (more(CONDITION) < 0 && more(/\?|&&|\|\||\b(?:and|or|min|max)\b/g) <= 0),
    changesGuard: base.match(CONDITION) !== null,
    redefined,
    members: definitions.flatMap(({ name, isMember }) => (isMember ? name : [])),
  };
}

function calledIn(code: string): string {
  return String(code.match(/\w+!?\(/g)?.sort() ?? []);
}

/** Whether a function no longer sets something that a condition still asks about, such as `ready` in lazy setting up. */
function losesMark({ file, routine, code }: Edit): boolean {
  const marks = [...code.base.matchAll(/^\s*(?:\w+(?:\.|->))?(\w+) = /gm)].map(([, name = '']) => name);
  const lost = marks.filter((name) => !wordsOf(code.head).includes(name));
  if (!routine.name || lost.length === 0) return false;
  const own = file.linesIn(routine).map((line) => file.code.head[line - 1] ?? '');
  const isSet = (name: string) => own.some((text) => text.includes(`${name} = `));
  const isAsked = (name: string) => file.code.head.some((text) => /\bif\b/.test(text) && wordsOf(text).includes(name));
  const isShared = (name: string) =>
    file.words('head', file.outlines.head.top).has(name) ||
    [`.${name} = `, `->${name} = `].some((text) => code.base.includes(text));
  return lost.some((name) => isShared(name) && !isSet(name) && isAsked(name));
}

/** Such as `1_000`, `0x40` or `8usize`. */
function numberIn(literal: string): number {
  const digits = literal.replaceAll('_', '');
  return Number(digits) || Number.parseFloat(digits);
}

/** Whether an edit calls a function that its own hunk begins, and whose body was there already. */
function splitsFunction({ file, hunk, routine, code }: Edit): boolean {
  const after = (side: Side) => file.routineAt(side, hunk[side].start + hunk[side].lines.length);
  const rest = after('head');
  const hasOldBody = wordsOf(file.code.head[hunk.head.start + hunk.head.lines.length - 1] ?? '').length > 0;
  return after('base') === routine && rest !== routine && hasOldBody && wordsOf(code.head).includes(rest.name);
}

/** A name that is called, or is a type's or a member's, is not just a label: `set(…)` for `list(…)` is no renaming. */
function isCosmetic({ code, file, routine }: Edit): boolean {
  const [base = [], head = []] = SIDES.map(
    (side) => code[side].match(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w$]+|\S/g) ?? [],
  );
  const isFunction = (side: Side, name: string) => file.outlines[side].routines.some((own) => own.name === name);
  const isPrinted = /\b(?:e?print\w*|log\w*|console|puts|\w*Error\w*|panic)\b/i.test(code.head);
  const isRenamed = (old: string, now: string, index: number) => {
    if (/^["']/.test(old) && /^["']/.test(now)) return isPrinted;
    if (file.words('head', routine).has(old) || file.words('base', routine).has(now)) return false;
    if (/^[(!<]$/.test(head[index + 1] ?? '') || head[index - 1] === '.') {
      return isFunction('base', old) && !isFunction('head', old) && !isFunction('base', now);
    }
    const isShared = file.words('head', file.outlines.head.top).has(old);
    return !isShared && [old, now].every((word) => /^(?!(?:true|false|nil|null|break|continue)$)[a-z_]/.test(word));
  };
  return (
    base.length === head.length &&
    base.every((token, index) => token === head[index] || isRenamed(token, head[index] ?? '', index))
  );
}

export function definitionsIn(code: string): { name: string; isMember: boolean }[] {
  return DEFINITIONS.flatMap((pattern) =>
    [...code.matchAll(pattern)].map(([, member, name = '']) => ({ name, isMember: Boolean(member) })),
  );
}

/** The first line of the statement that a line is in. A line that follows an open bracket or a comma continues one. */
export function statementOf({ file, routine }: Pick<Edit, 'file' | 'routine'>, line: number): number {
  const code = file.code.head;
  let [first, depth] = [line, code[line - 1]?.search(/\S/) ?? 0];
  for (let above = line - 1; above > (routine.name ? routine.header : 0) && depth > 0; above--) {
    const text = code[above - 1] ?? '';
    const indent = text.search(/\S/);
    if (indent < 0 || indent >= depth) continue;
    if (!OPEN_END.test(text) && !/^\s*\./.test(code[first - 1] ?? '')) break;
    [first, depth] = [above, indent];
  }
  return first;
}
