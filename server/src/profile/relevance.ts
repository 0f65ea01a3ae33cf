import { remembered } from '../common/remembered';
import { ACCUMULATION, CONDITION, definitionsIn, factsOf, LOOP, statementOf } from './edit-facts';
import type { FramePlace } from './locate';
import { SIDES } from './model';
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

/** A number that was merely doubled is no likelier a cause than any other edit. */
const LARGE_FACTOR = 3;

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
 * constants. An added loop, a lost cache or a number that changed by a large factor comes first.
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
  const weightOf = (edit: Edit) => {
    const { addsLoop, losesCache, factor } = factsOf(edit);
    return Math.max(factor, addsLoop || losesCache ? LARGE_FACTOR + 1 : LARGE_FACTOR);
  };
  return found.sort((a, b) => weightOf(b) - weightOf(a));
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

/** How many more times head's lines have a word than the baseline's. */
function gained({ code }: Edit, word: string): number {
  const count = (text: string) => wordsOf(text).filter((other) => other === word).length;
  return count(code.head) - count(code.base);
}
