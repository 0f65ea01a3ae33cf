import { SIDES } from './model';
import { wordsOf } from './outline';
import type { Edit } from './project';
import { isVague, type Site } from './sites';

/** How plainly an edit could make a site cost more, judged from the text alone. */
export const BEARING = {
  none: 0,
  /** It renames a variable or rewords a string. */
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
const DEFINED =
  /(?:#define\s+(\w+))|(\.)?\b([A-Za-z_]\w*)(?:\[[^\]=]*\])?\s*(?::[^=\n]+|\s[\w.[\]*]+)?(?::=|=(?![=>]))/g;

export function bearingOn(site: Site, edit: Edit): number {
  const facts = factsOf(edit);
  const isOwn = edit.routine === site.routine;
  if (facts.isCosmetic) return isOwn ? BEARING.cosmetic : BEARING.none;
  if (site.edit === edit) return facts.addsWork ? BEARING.decisive : BEARING.direct;

  const { file, routine } = site;
  const lines = linesOf(site);
  const around = lines.flatMap((line) => headersAround(site, line));
  const uses = (names: readonly string[], where: readonly number[]) =>
    where.some((line) =>
      wordsOf(file.code.head[line - 1]?.replace(ACCUMULATION, '') ?? '').some((word) => names.includes(word)),
    );
  if (!isOwn) {
    const shared = facts.redefined.filter((name) => !edit.routine.name || facts.members.includes(name));
    const used = shared.filter((name) => SIDES.every((side) => file.words(side, routine).has(name)));
    if (used.length === 0) return BEARING.none;
    return facts.changesNumber && uses(used, around) ? BEARING.decisive : BEARING.related;
  }

  const encloses = around.some((line) => edit.lines.head.includes(line));
  const precedes = lines.some((line) => edit.hunk.head.start <= line);
  if (site.callee && gained(edit, site.callee) > 0) return BEARING.decisive;
  if (facts.losesCache || (facts.losesWayOut && (precedes || around.length > 0))) return BEARING.decisive;
  if (encloses && (facts.addsLoop || facts.changesNumber)) return BEARING.decisive;
  if (facts.changesNumber && uses(facts.redefined, around)) return BEARING.decisive;
  if (isVague(site) && edit.lines.head.some((line) => lines.includes(line))) {
    if (site.callee) return BEARING.direct;
    return facts.addsLoop
      ? BEARING.decisive
      : facts.addsCall
        ? BEARING.direct
        : facts.isRewrite
          ? BEARING.related
          : BEARING.nearby;
  }
  const isRelated = encloses || (facts.changesGuard && precedes) || uses(facts.redefined, [...lines, ...around]);
  return isRelated ? BEARING.related : BEARING.nearby;
}

/** The lines of head that a site may be. */
export function linesOf({ file, routine, line, edit, callee }: Site): number[] {
  if (line) return [line];
  if (edit) return edit.lines.head;
  const all = Array.from({ length: routine.end - routine.header + 1 }, (_, index) => routine.header + index);
  const own = all.filter((line) => file.outlines.head.routineAt(line) === routine);
  const calls = callee
    ? own.filter((line) => line > routine.header && wordsOf(file.code.head[line - 1] ?? '').includes(callee))
    : [];
  return calls.length > 0 ? calls : own;
}

/** The loops and conditions that a line is in, itself included. */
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

const knownFacts = new WeakMap<Edit, ReturnType<typeof readFacts>>();

function factsOf(edit: Edit) {
  const facts = knownFacts.get(edit) ?? readFacts(edit);
  knownFacts.set(edit, facts);
  return facts;
}

function readFacts(edit: Edit) {
  const [base = '', head = ''] = SIDES.map((side) => edit.code[side].replace(/"(?:\\.|[^"\\])*"/g, '""'));
  const more = (pattern: RegExp) => (head.match(pattern)?.length ?? 0) - (base.match(pattern)?.length ?? 0);
  const isRewrite = base !== '' && head !== '';
  const numbersIn = (code: string) => String(code.match(NUMBER)?.filter((number) => number !== '0') ?? []);
  const changesNumber = isRewrite && numbersIn(base) !== numbersIn(head);
  const definitions = [base, head].flatMap((code) => [...code.replace(ACCUMULATION, '').matchAll(DEFINED)]);
  const kept = edit.file.words('head', edit.routine);
  const losesStore = [...base.matchAll(STORE)].some(([, name = '']) => kept.has(name) && !wordsOf(head).includes(name));
  const addsLoop = more(LOOP) > 0;
  const losesCache = more(CACHE) < 0 || losesStore;
  return {
    isRewrite,
    isCosmetic: isRewrite && isCosmetic(edit),
    addsLoop,
    addsCall: more(/\w!?\(|\.\.\./g) > 0,
    addsWork: addsLoop || losesCache || (changesNumber && base.replace(NUMBER, '') === head.replace(NUMBER, '')),
    changesNumber,
    losesCache,
    losesWayOut: more(WAY_OUT) < 0 || (more(CONDITION) < 0 && more(/\?|&&|\|\||\b(?:and|or|min|max)\b/g) <= 0),
    changesGuard: base.match(CONDITION) !== null,
    redefined: definitions.flatMap(([, macro, , name]) => macro ?? name ?? []),
    members: definitions.flatMap(([, , dot, name]) => (dot && name) || []),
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
