import { type FileChange, parseChanges } from '../../server/src/profile/diff';
import { type ExplainOptions, explainProfiles } from '../../server/src/profile/explain';
import { readProfile } from '../../server/src/profile/read';

/** Files that are written as their own diff: each line starts with a space, `+` or `-`. A name may be `old>new`. */
export function sourcesOf(diffs: Readonly<Record<string, string>>) {
  const texts = new Map<string, string>();
  const changes = Object.entries(diffs).map(([names, diff]): FileChange => {
    const [base = '', head = base] = names.split('>');
    const lines = diff.replace(/^\n|\n$/g, '').split('\n');
    const count = (sign: string) => lines.filter((line) => !line.startsWith(sign)).length;
    texts.set(head, lines.flatMap((line) => (line.startsWith('-') ? [] : line.slice(1))).join('\n'));
    const patch = `--- a/${base}\n+++ b/${head}\n@@ -1,${count('+')} +1,${count('-')} @@\n${lines.map((line) => line || ' ').join('\n')}\n`;
    return parseChanges(patch)[0] as FileChange;
  });
  return { files: [...texts.keys()], read: (path: string) => texts.get(path), changes };
}

export const profileOf = (text: string) => readProfile(Buffer.from(text), 'profile');

export async function explained(diffs: Record<string, string>, base: string, head: string, options?: ExplainOptions) {
  const profiles = { base: await profileOf(base), head: await profileOf(head) };
  const { explanation, flameGraph } = explainProfiles(profiles, sourcesOf(diffs), options);
  return {
    ...explanation,
    flameGraph,
    /** Such as `shop.py:3 10>400`. */
    named: explanation.suspects.map(({ file, line, base, head }) => `${file}:${line} ${base}>${head}`),
    codes: explanation.notes.map(({ code }) => code),
  };
}
