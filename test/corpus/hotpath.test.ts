import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findingsOf } from '../../server/src/judge/findings';
import { judge, passes } from '../../server/src/judge/judge';
import { SECTIONS } from '../../server/src/policy/catalogue';
import { measures } from '../../server/src/tools/registry';
import { readResultPath } from '../../server/src/workspace/read-path';
import { corpusPath, describeCorpus, hasCorpus } from '../support/corpus';
import { judgedRuns, outcomes, policyOf } from '../support/judging';

const sources = hasCorpus
  ? readFileSync(corpusPath('hotpath', 'SOURCES.tsv'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split('\t'))
  : [];
const inFolder = (folder: string) =>
  sources.filter(([file]) => file?.startsWith(folder)).map(([file = '', ...rest]) => [file, rest.at(-1) ?? '']);

async function runAt(file: string) {
  const run = await readResultPath(corpusPath('hotpath', file));
  if (run.kind !== 'run') throw new Error(`${file} is not a run.`);
  return run;
}

describeCorpus('public hotpath results', () => {
  test.each(inFolder('reports/'))('%s reads whole, and has no finding against itself', async (file) => {
    const run = await runAt(file);
    const entries = run.tables.flatMap((table) => table.entries);
    expect(entries.length).toBeGreaterThan(2);
    expect(entries.filter(({ unreadable, count }) => unreadable || count === undefined)).toEqual([]);
    const everything = SECTIONS.filter((section) =>
      measures({ tool: 'hotpath', format: 'hotpath-report' }, section),
    ).map(({ id }) => `[${id}]\njudged = true\nmin_percent_change = 0`);
    const judgement = judgedRuns(policyOf(everything.join('\n')), run, run);
    expect([findingsOf(judgement), passes(judgement), judgement.sections.length]).toEqual([
      [],
      true,
      run.tables.length,
    ]);
  });

  test('the numeric pair is judged with its shares in percent', async () => {
    const runs = await Promise.all(
      ['before', 'after'].map((side) => runAt(`reports/mjcarson__shoal__o3-${side}.hotpath.json`)),
    );
    expect(outcomes(judgedRuns(policyOf('[functions.timing]\nmin_percent_change = 10'), ...runs))).toMatchObject({
      'shoal_core::server::tables::persistent::sorted::flush': 'regression',
      'shoal_core::server::tables::persistent::unsorted::handle': 'improvement',
      'shoal_core::server::tables::storage::fs::read_intents': 'below_floor',
    });
  });

  test.each(inFolder('diffs/'))('%s gives its recorded verdict', async (file, note) => {
    const reading = readResultPath(corpusPath('hotpath', file));
    if (note.includes('numeric shape'))
      return await expect(reading).rejects.toThrow('numeric shape from before hotpath 0.27');
    const comparison = await reading;
    if (comparison.kind !== 'comparison') throw new Error(`${file} is not a comparison.`);
    const judgement = judge(comparison, undefined);
    expect(passes(judgement)).toBe(!note.includes('expected exit 1'));
    expect(findingsOf(judgement)).toHaveLength(judgement.verdict.regressions + judgement.verdict.budgetsBroken);
  });
});
