import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { randomLcg, randomNormal } from 'd3-random';
import { addMeasurement, historyFolder } from '../../server/src/workspace/history-store';
import { CLI, program, runNode, SCRATCH } from '../processes';
import { alternate, median } from '../sampling';
import type { Row } from '../table';

const SERIES = 200;
/** One series in this many steps by 25%. */
const STEPPING = 10;

export async function historyRows(): Promise<Row[]> {
  const [few, many] = [history(1000), history(10_000)];
  const regressions = new RegExp(`^${SERIES / STEPPING} regressions`);
  const show = (root: string, format: string, proof: RegExp) => () =>
    runNode([CLI, 'history', 'show', '--format', format], root, proof).ms;
  const { text, json, html, parsing, tenfold } = await alternate(5, {
    text: show(few, 'text', regressions),
    json: show(few, 'json', /^{"state":"regressed"/),
    html: show(few, 'html', /<h1 class="regressed">/),
    parsing: () => runNode([program('parse-history'), historyFolder(few, 'default')], few, /^1000 runs of 200/).ms,
    tenfold: show(many, 'text', regressions),
  });
  const row = (work: string, samples: number[]): Row => ({
    work,
    against: 'Node reading and parsing the files',
    ours: median(samples),
    theirs: median(parsing),
    unit: 'ms',
    atMost: 5,
  });
  return [
    row('`history show`, 1,000 runs of 200 series', text),
    row('The same as JSON', json),
    row('The same as HTML', html),
    {
      work: 'As text, 10,000 runs',
      against: '1,000 runs',
      ours: median(tenfold),
      theirs: median(text),
      unit: 'ms',
      atMost: 15,
    },
  ];
}

/** A project with one figure for each entry, as an import gives, and noise that is mostly common to a run. */
function history(runs: number): string {
  const root = join(SCRATCH, `history-${runs}`);
  const normal = randomNormal.source(randomLcg(runs))();
  for (let run = 0; run < runs; run++) {
    const common = 0.05 * normal();
    const entries = Array.from({ length: SERIES }, (_, index) => {
      const stepped = index % STEPPING === 0 && run / runs > 0.1 + (0.8 * index) / SERIES;
      const avg = 1000 * (index + 1) * (stepped ? 1.25 : 1) * Math.exp(common + 0.02 * normal());
      return { key: `orders::pricing::case_${index}`, metrics: { avg } };
    });
    addMeasurement(root, 'default', {
      commit: createHash('sha1').update(String(run)).digest('hex'),
      date: new Date(Date.UTC(2020, 0, 1, run)).toISOString(),
      machine: { cpu: 'A processor', cores: 4, os: 'Linux' },
      tables: [{ section: 'benchmarks.timing', entries }],
    });
  }
  return root;
}
