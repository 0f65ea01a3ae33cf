import { cpSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { note, problem, warning } from '../../../server/src/common/notice';
import { baselineText } from '../../../server/src/results/stored/baseline';
import { storable } from '../../../server/src/results/stored/run';
import { selectBenchmark } from '../../../server/src/service/select';
import { readBaseline } from '../../../server/src/workspace/baseline';
import { readCalibrations, saveCalibration } from '../../../server/src/workspace/calibration-file';
import { thisMachine } from '../../../server/src/workspace/machine';
import { readRunRecord, sideRecordOf, writeRunRecord } from '../../../server/src/workspace/run-record';
import { runOf } from '../../support/judging';
import { TestWorkspace } from '../../support/lsp-workspace';
import { readRun } from '../../support/result-files';
import { FORMAT_SAMPLES, textOfSample } from '../../support/tool-samples';

const RESULTS = '.hotpath/wait';
function releasedProject(): TestWorkspace {
  const workspace = new TestWorkspace({});
  cpSync('test/fixtures/released/project', workspace.root, { recursive: true });
  return workspace;
}

const jsonIn = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

describe('what the last release stored', () => {
  test('a run is judged as it was, with its commits and machine', async () => {
    const project = releasedProject();
    const record = jsonIn(project.path(`${RESULTS}/.run.json`));
    expect(await readRunRecord(project.path(RESULTS))).toEqual(record);
    const { state, comparison } = (await selectBenchmark(project.root, {})).judgement;
    expect(state).toBe('regressed');
    expect(comparison.head).toMatchObject({
      commit: record.sides.head.commit,
      uncommitted: true,
      conditions: record.machine,
    });
    expect(comparison.baselines.map(({ commit }) => commit)).toEqual(Array(2).fill(record.sides.base.commit));
  });

  test("a run's doubts are warnings", async () => {
    const project = releasedProject();
    project.remove('hotpath/baselines');
    cpSync('test/fixtures/released/run-of-same-code', project.path(RESULTS), { recursive: true });
    const { warnings } = (await selectBenchmark(project.root, {})).judgement;
    expect(warnings).toMatchObject([{ code: 'same-code', message: expect.stringContaining('since `main`') }]);
  });

  test('a calibration and a baseline open whole', async () => {
    const project = releasedProject();
    expect(await readCalibrations(project.root)).toEqual([
      jsonIn(project.path('.hotpath/.calibration/wait.noise.json')),
    ]);
    const { run, reason, commit, date, machine } = jsonIn(project.path('hotpath/baselines/wait/baseline.json'));
    const baseline = await readBaseline(project.root, 'wait');
    expect([storable(baseline.run), baseline.facts]).toEqual([run, { reason, commit, date, machine }]);
  });

  test('a saved comparison gives its verdict and its values again', async () => {
    const comparison = 'test/fixtures/released/saved-comparison.json';
    const { judgement } = await selectBenchmark(releasedProject().root, { comparison });
    expect(judgement.state).toBe('regressed');
    expect(judgement.comparison.head.tables).toMatchObject(jsonIn(comparison).lens.runs.head.tables);
  });
});

describe('what is stored comes back through its schema', () => {
  test.each(FORMAT_SAMPLES)('a baseline from $format', async (sample) => {
    const run = await readRun(textOfSample(sample));
    const again = await readRun(baselineText(run, 'default', {}));
    expect([again.tables, again.conditions, again.totals]).toEqual([run.tables, run.conditions, run.totals]);
  });

  test("a run's record", async () => {
    const { root } = new TestWorkspace({});
    const record = {
      against: 'main',
      exact: true,
      machine: thisMachine(),
      harness: { paths: ['benches'], hash: 'ab' },
      sides: { head: sideRecordOf(runOf('custom', {}), { commit: 'cd', uncommitted: true }) },
      notices: [
        problem('a', 'One.', { subject: 'key', resource: 'custom' }),
        warning('same-code', 'Two.'),
        note('c', 'Three.'),
      ],
    };
    writeRunRecord(root, record);
    expect(await readRunRecord(root)).toEqual({ type: 'hotpath_lens_run', version: 1, ...record });
  });

  test('a calibration', async () => {
    const [calibration] = await readCalibrations('test/fixtures/released/project');
    const { root } = new TestWorkspace({});
    if (calibration) saveCalibration(root, calibration);
    expect(await readCalibrations(root)).toEqual([calibration]);
  });
});

test.each([
  ['cut short', (text: string) => text.slice(0, 100)],
  ['from a later release', (text: string) => text.replace('"version": 1', '"version": 2')],
])('a record that is %s is a warning, since it may have held a problem', async (_, damage) => {
  const project = releasedProject();
  project.write({ [`${RESULTS}/.run.json`]: damage(project.read(`${RESULTS}/.run.json`)) });
  const { warnings } = (await selectBenchmark(project.root, {})).judgement;
  expect(warnings).toContainEqual(expect.objectContaining({ code: 'passed-over', subject: '.run.json' }));
});
