import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { addIgnores, applyChanges } from '../../server/src/policy/edits';
import { decodePolicy } from '../../server/src/policy/file-kind';
import { fixesFor } from '../../server/src/policy/fixes';
import { parsePolicy } from '../../server/src/policy/parse';
import { corpusPath, describeCorpus } from '../support/corpus';

const read = (file: string) => readFileSync(corpusPath('hotpath', file));
const parse = (text: string) => parsePolicy(text, { dialect: 'policy' });

describeCorpus('public policies', () => {
  const rows = read('SOURCES.tsv')
    .toString()
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split('\t'))
    .filter(([file]) => file?.startsWith('policies/'))
    .map(([file = '', , , , note = '']) => ({ file, valid: note.startsWith('expected valid') }));

  it('include valid and invalid ones', () => {
    expect(new Set(rows.map(({ valid }) => valid))).toEqual(new Set([true, false]));
  });

  it.each(rows.filter(({ valid }) => valid))('$file is valid, and takes an ignore in each section', ({ file }) => {
    const parsed = parse(decodePolicy(read(file)));
    expect(parsed.problems.filter(({ severity }) => severity === 'error')).toEqual([]);
    for (const [index, { spec, resource }] of (parsed.policy?.sections ?? []).entries()) {
      if (resource.spec.byName) continue;
      const after = parse(applyChanges(parsed.text, addIgnores(parsed, spec.id, ['a::b'])));
      expect(after.policy?.sections[index]?.ignore.at(-1)?.value).toBe('a::b');
    }
  });

  it.each(rows.filter(({ valid }) => !valid))('$file is invalid until its first fix is taken', ({ file }) => {
    const parsed = parse(decodePolicy(read(file)));
    expect(parsed.policy).toBeUndefined();
    const [fix] = parsed.problems.flatMap((problem) => fixesFor(parsed, problem));
    expect(parse(applyChanges(parsed.text, fix?.edits ?? [])).policy).toBeDefined();
  });
});
