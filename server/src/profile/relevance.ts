import { escapePattern } from '../common/escape-pattern';
import type { FramePlace } from './locate';
import { SIDES, type Side } from './model';
import { type Routine, wordsOf } from './outline';
import type { Edit, ProjectFile } from './project';
import { lacksLine, type Site } from './sites';

/** How plainly an edit could make a site cost more, judged from the text alone. */
export const RELEVANCE = {
  none: 0,
  /** The site is one of its lines, but it only renames a variable, rewords a message or splits a function. */
  cosmetic: 1,
  /** It is in the same function. */
  nearby: 2,
  /** It changes a value that the site uses, or a condition or loop that it is in. */
  related: 3,
  /** The site is one of its lines, or as far as a profile without lines can tell, may be. */
  direct: 4,
  /** It adds a loop or a call, changes a number, or takes away a cache or an early exit. */
  decisive: 5,
} as const;

const LOOP = /\b(?:for|while|loop|foreach)\b|\.(?:forEach|for_each|map|flatMap|times)\b/g;
const EARLY_EXIT = /\b(?:return|break|continue)\b/g;
const CONDITION = /\b(?:if|elif|else|unless|match|switch)\b/g;
const CALL = /\w!?\(|\.\.\./g;
const CACHE = /cache|memo|lazy|once/gi;
const CLEARING = /[._](?:clear|reset|invalidate|evict|forget|purge)\w*\(/gi;
const STORE = /(\w+)(?:\[.*\]\s*=(?!=)|\.(?:insert|set|put|setdefault|Store)\()/g;
/** A running sum gets a new value, but stays what it was. */
const ACCUMULATION = /\b(\w+) ?(?:= \1 ?[-+^|]|[-+^|]=)/g;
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

export function relevanceOf(site: Site, edit: Edit): number {
  const facts = factsOf(edit);
  if (edit.routine !== site.routine) {
    const shared = facts.isCosmetic ? [] : edit.routine.name ? facts.members : facts.redefined;
    const used = shared.filter((name) => alwaysNames(site, name));
    if (used.length === 0) return RELEVANCE.none;
    return facts.changesNumber && uses(site, used, extentOf(site).around) ? RELEVANCE.decisive : RELEVANCE.related;
  }
  if (facts.isCosmetic) return site.edit === edit ? RELEVANCE.cosmetic : RELEVANCE.none;
  if (site.edit === edit) return facts.addsWork ? RELEVANCE.decisive : RELEVANCE.direct;

  const { lines, around } = extentOf(site);
  const encloses = around.some((line) => edit.lines.head.includes(line));
  const isSameStatement = !lacksLine(site) && lines.some((line) => statementOf(site, line) === facts.statement);
  if (isSameStatement) return facts.addsWork ? RELEVANCE.decisive : RELEVANCE.direct;
  const precedes = lines.some((line) => edit.hunk.head.start <= line);
  if (site.callee && gained(edit, site.callee) > 0) return RELEVANCE.decisive;
  // One more recursive call makes every line of the function run more often.
  if (facts.recursesMore) return RELEVANCE.decisive;
  if (facts.losesCache || (facts.losesEarlyExit && (precedes || around.length > 0))) return RELEVANCE.decisive;
  if (facts.clears && uses(site, facts.redefined)) return RELEVANCE.decisive;
  if (encloses && (facts.addsLoop || facts.changesNumber)) return RELEVANCE.decisive;
  if (facts.changesNumber && uses(site, facts.redefined, around)) return RELEVANCE.decisive;
  if (lacksLine(site) && edit.lines.head.some((line) => lines.includes(line))) {
    if (facts.addsLoop && !site.callee) return RELEVANCE.decisive;
    if (site.callee || facts.addsCall) return RELEVANCE.direct;
    if (facts.isRewrite) return RELEVANCE.related;
  }
  const isRelated = encloses || (facts.changesGuard && precedes) || uses(site, facts.redefined);
  return isRelated ? RELEVANCE.related : RELEVANCE.nearby;
}

/**
 * The edits off the stack that may change what a site works on: in a function whose result it uses, or in that function's
 * constants. A changed number, an added loop or a lost cache comes first, and of two numbers the one that changed more.
 */
export function upstreamOf(site: Site, files: readonly ProjectFile[]): Edit[] {
  const edits = files
    .flatMap(({ edits }) => edits)
    .filter((edit) => !factsOf(edit).isCosmetic && !factsOf(edit).isReworded);
  const constants = edits.filter(({ routine }) => !routine.name);
  const found = [...new Set([site.file, ...files])].flatMap((file) =>
    file.outlines.head.routines
      .filter((routine) => routine !== site.routine && alwaysNames(site, routine.name) && uses(site, [routine.name]))
      .flatMap((routine) => [
        ...edits.filter((edit) => edit.routine === routine),
        ...constants.filter((edit) => factsOf(edit).redefined.some((name) => alwaysNames({ file, routine }, name))),
      ]),
  );
  return found.sort(
    (a, b) => Number(factsOf(b).addsWork) - Number(factsOf(a).addsWork) || factsOf(b).factor - factsOf(a).factor,
  );
}

/** Whether an edit adds a loop or changes a number where another function is named, such as a count of its jobs. */
export function startsMoreOf(edit: Edit, routine: Routine): boolean {
  const { code, outlines } = edit.file;
  const namesIt = (line: number) =>
    wordsOf(code.head.slice(line - 1, outlines.head.blockEnd(line)).join('\n')).includes(routine.name);
  const isOldCaller = edit.routine !== routine && alwaysNames(edit, routine.name);
  return isOldCaller && factsOf(edit).addsWork && edit.lines.head.some(namesIt);
}

/** Whether a function has a name in it on both sides. */
function alwaysNames({ file, routine }: FramePlace | Edit, name: string): boolean {
  return SIDES.every((side) => file.words(side, routine).has(name));
}

/** Whether some lines of a site use one of the names, or a variable that its function computes from one. */
function uses(site: Site, names: readonly string[], where = Object.values(extentOf(site)).flat()): boolean {
  const codeAt = (line: number) => site.file.code.head[line - 1]?.replace(ACCUMULATION, '') ?? '';
  const derived = new Set(names);
  const usesAny = (line: number) => wordsOf(codeAt(line)).some((word) => derived.has(word));
  for (const line of site.file.linesIn(site.routine)) {
    if (usesAny(line)) for (const { name } of definitionsIn(codeAt(line))) derived.add(name);
    if (where.includes(line) && usesAny(line)) return true;
  }
  return false;
}

function definitionsIn(code: string): { name: string; isMember: boolean }[] {
  return DEFINITIONS.flatMap((pattern) =>
    [...code.matchAll(pattern)].map(([, member, name = '']) => ({ name, isMember: Boolean(member) })),
  );
}

/** The lines of head that a site may be, and the loops and conditions that they are in. */
export const extentOf = remembered((site: Site) => {
  const lines = linesOf(site);
  return { lines, around: [...new Set(lines.flatMap((line) => headersAround(site, line)))] };
});

function linesOf({ file, routine, line, edit, callee }: Site): number[] {
  if (line) return [line];
  if (edit) return edit.lines.head;
  const own = file.linesIn(routine);
  const calls = callee
    ? own.filter((line) => line > routine.header && wordsOf(file.code.head[line - 1] ?? '').includes(callee))
    : [];
  return calls.length > 0 ? calls : own;
}

/** How many loops an edit is in. */
export function loopsAround(edit: Edit): number {
  const headers = headersAround(edit, edit.lines.head[0] ?? edit.hunk.head.start);
  return headers.filter((line) => edit.file.code.head[line - 1]?.match(LOOP)).length;
}

/** The line itself counts too. */
function headersAround({ file, routine }: Site | Edit, line: number): number[] {
  const headers: number[] = [];
  let depth = Infinity;
  for (let above = line; above >= routine.header && depth > 0; above--) {
    const text = file.code.head[above - 1] ?? '';
    const indent = text.search(/\S/);
    if (indent < 0 || indent >= depth) continue;
    depth = indent;
    if (text.match(LOOP) ?? text.match(CONDITION)) headers.push(above);
  }
  return headers;
}

/** The first line of the statement that a line is in. A line that follows an open bracket or a comma continues one. */
function statementOf({ file, routine }: Site | Edit, line: number): number {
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

/** How many more times head's lines have a word than the baseline's. */
function gained({ code }: Edit, word: string): number {
  const count = (text: string) => wordsOf(text).filter((other) => other === word).length;
  return count(code.head) - count(code.base);
}

function remembered<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}

/** What the text of an edit says about it. */
export const factsOf = remembered(readFacts);

function readFacts(edit: Edit) {
  const [base = '', head = ''] = SIDES.map((side) => edit.code[side].replace(STRING, '""'));
  const more = (pattern: RegExp) => (head.match(pattern)?.length ?? 0) - (base.match(pattern)?.length ?? 0);
  const isRewrite = base !== '' && head !== '';
  const [olds = [], news = []] = [base, head].map((code) => code.match(NUMBER)?.filter((number) => number !== '0'));
  const changesNumber = isRewrite && String(olds) !== String(news);
  const factors = olds.map((old, index) => Math.abs(Math.log(numberIn(old) / numberIn(news[index] ?? old))));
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
    /** The logarithm of the largest factor by which one of its numbers rose or fell. */
    factor: Math.max(0, ...factors.filter(Number.isFinite)),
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
