import { SIDES } from './model';
import { wordsOf } from './outline';
import type { Edit } from './project';
import { isVague, type Site } from './sites';

/** How plainly an edit could make a site cost more, judged from the text alone. */
export const BEARING = {
  none: 0,
  /** The site is one of its lines, but it only renames a variable or rewords a message. */
  cosmetic: 1,
  /** It is in the same function. */
  nearby: 2,
  /** It changes a value that the site uses, or a condition or loop that it is in. */
  related: 3,
  /** The site is one of its lines, or as far as a profile without lines can tell, may be. */
  direct: 4,
  /** It adds a loop or a call, changes a number, or takes away a cache or a way out. */
  decisive: 5,
} as const;

const LOOP = /\b(?:for|while|loop|foreach)\b|\.(?:forEach|for_each|map|flatMap|times)\b/g;
const WAY_OUT = /\b(?:return|break|continue)\b/g;
const CONDITION = /\b(?:if|elif|else|unless|match|switch)\b/g;
const CACHE = /cache|memo|lazy|once/gi;
const STORE = /(\w+)(?:\[.*\]\s*=(?!=)|\.(?:insert|set|put|setdefault|Store)\()/g;
/** A running sum gets a new value, but stays what it was. */
const ACCUMULATION = /\b(\w+) ?(?:= \1 ?[-+^|]|[-+^|]=)/g;
const NUMBER = /(?<![\w.])\d[\w.]*/g;
/** What gives a name its value or its type. The first group is set for a member. */
const DEFINITIONS = [
  /(\.)?\b([A-Za-z_]\w*)(?:\[[^\]=]*\])?\s*(?::[^=\n]+)?(?::=|=(?![=>]))/g,
  /()(?:#define|\bvar|\bconst(?= \w+ (?:u?int|float)\d* =))\s+(\w+)/g,
  /^(\s+)(?:pub )?(\w+): /gm,
];

export function bearingOn(site: Site, edit: Edit): number {
  const facts = factsOf(edit);
  const { file, routine } = site;
  const uses = (names: readonly string[], where: readonly number[]) =>
    where.some((line) =>
      wordsOf(file.code.head[line - 1]?.replace(ACCUMULATION, '') ?? '').some((word) => names.includes(word)),
    );
  if (edit.routine !== routine) {
    const shared = facts.isCosmetic ? [] : edit.routine.name ? facts.members : facts.redefined;
    const used = shared.filter((name) => SIDES.every((side) => file.words(side, routine).has(name)));
    if (used.length === 0) return BEARING.none;
    return facts.changesNumber && uses(used, extentOf(site).around) ? BEARING.decisive : BEARING.related;
  }
  if (facts.isCosmetic) return site.edit === edit ? BEARING.cosmetic : BEARING.none;
  if (site.edit === edit) return facts.addsWork ? BEARING.decisive : BEARING.direct;

  const { lines, around } = extentOf(site);
  const encloses = around.some((line) => edit.lines.head.includes(line));
  const precedes = lines.some((line) => edit.hunk.head.start <= line);
  if (site.callee && gained(edit, site.callee) > 0) return BEARING.decisive;
  if (facts.losesCache || (facts.losesWayOut && (precedes || around.length > 0))) return BEARING.decisive;
  if (encloses && (facts.addsLoop || facts.changesNumber)) return BEARING.decisive;
  if (facts.changesNumber && uses(facts.redefined, around)) return BEARING.decisive;
  if (isVague(site) && edit.lines.head.some((line) => lines.includes(line))) {
    if (facts.addsLoop && !site.callee) return BEARING.decisive;
    if (site.callee || facts.addsCall) return BEARING.direct;
    if (facts.isRewrite) return BEARING.related;
  }
  const isRelated = encloses || (facts.changesGuard && precedes) || uses(facts.redefined, [...lines, ...around]);
  return isRelated ? BEARING.related : BEARING.nearby;
}

/** Whether an edit says the same in another order, or through a new variable. What it calls then does the same work. */
export function isReworded(edit: Edit): boolean {
  return factsOf(edit).isReworded;
}

/** The lines of head that a site may be, and the loops and conditions that they are in. */
export const extentOf = remembered((site: Site) => {
  const lines = linesOf(site);
  return { lines, around: [...new Set(lines.flatMap((line) => headersAround(site, line)))] };
});

function linesOf({ file, routine, line, edit, callee }: Site): number[] {
  if (line) return [line];
  if (edit) return edit.lines.head;
  const all = Array.from({ length: routine.end - routine.header + 1 }, (_, index) => routine.header + index);
  const own = all.filter((line) => file.outlines.head.routineAt(line) === routine);
  const calls = callee
    ? own.filter((line) => line > routine.header && wordsOf(file.code.head[line - 1] ?? '').includes(callee))
    : [];
  return calls.length > 0 ? calls : own;
}

/** The line itself counts too. */
function headersAround({ file, routine }: Site, line: number): number[] {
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

const factsOf = remembered(readFacts);

function readFacts(edit: Edit) {
  const [base = '', head = ''] = SIDES.map((side) => edit.code[side].replace(/"(?:\\.|[^"\\])*"/g, '""'));
  const more = (pattern: RegExp) => (head.match(pattern)?.length ?? 0) - (base.match(pattern)?.length ?? 0);
  const isRewrite = base !== '' && head !== '';
  const numbersIn = (code: string) => String(code.match(NUMBER)?.filter((number) => number !== '0') ?? []);
  const changesNumber = isRewrite && numbersIn(base) !== numbersIn(head);
  const definitions = [base, head].flatMap((code) =>
    DEFINITIONS.flatMap((pattern) => [...code.replace(ACCUMULATION, '').matchAll(pattern)]),
  );
  const assigned = [base, head].flatMap((code) => [...code.matchAll(ACCUMULATION)].map(([, name]) => name));
  const kept = edit.file.words('head', edit.routine);
  const losesStore = [...base.matchAll(STORE)].some(([, name = '']) => kept.has(name) && !wordsOf(head).includes(name));
  const redefined = definitions.flatMap(([, , name]) => name ?? []);
  const [before = '', after = ''] = [base, head].map((code) => {
    // What stands before an assignment is a variable and its type.
    const words = wordsOf(code.replace(/^[\w \t:]+?[-+:]?=(?!=)/gm, '')).filter((word) => !redefined.includes(word));
    return String([code.search(/\S/), ...words.filter((word) => !assigned.includes(word)).sort()]);
  });
  const addsLoop = more(LOOP) > 0;
  const losesCache = more(CACHE) < 0 || losesStore;
  return {
    isRewrite,
    isReworded: isRewrite && before === after && more(/\(|\[/g) === 0,
    isCosmetic: isRewrite && isCosmetic(edit),
    addsLoop,
    addsCall: more(/\w!?\(|\.\.\./g) > 0,
    addsWork: addsLoop || losesCache || (changesNumber && base.replace(NUMBER, '') === head.replace(NUMBER, '')),
    changesNumber,
    losesCache,
    losesWayOut: more(WAY_OUT) < 0 || (more(CONDITION) < 0 && more(/\?|&&|\|\||\b(?:and|or|min|max)\b/g) <= 0),
    changesGuard: base.match(CONDITION) !== null,
    redefined,
    members: definitions.flatMap(([, isMember, name]) => (isMember && name) || []),
  };
}

/** A name that is called, or is a type's or a member's, is not just a label: `set(…)` for `list(…)` is no renaming. */
function isCosmetic({ code, file, routine }: Edit): boolean {
  const [base = [], head = []] = SIDES.map(
    (side) => code[side].match(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w$]+|\S/g) ?? [],
  );
  const isFunction = (side: 'base' | 'head', name: string) =>
    file.outlines[side].routines.some((own) => own.name === name);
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
