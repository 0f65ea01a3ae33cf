import { parseArgs } from 'node:util';
import { messageOf } from '../server/src/common/input-error';
import { causesTable } from './causes';
import { realVerdictsTable, SUITES } from './real-verdicts';
import { compareRows } from './rows/compare';
import { explainRows } from './rows/explain';
import { findingsRows } from './rows/findings';
import { firstMarkRows } from './rows/first-mark';
import { flameRows } from './rows/flame';
import { formatsRows } from './rows/formats';
import { historyRows } from './rows/history';
import { k6Rows } from './rows/k6';
import { keystrokeRows } from './rows/keystroke';
import { manyRows } from './rows/many';
import { memoryRows } from './rows/memory';
import { packageRows } from './rows/package';
import { panelRows } from './rows/panel';
import { scaleRows } from './rows/scale';
import { startRows } from './rows/start';
import { typingRows } from './rows/typing';
import { bisectTable } from './simulations/bisect';
import { stepsTable } from './simulations/steps';
import { machineText, markdownRows, type Row, tableText, writeIntoDocs } from './table';
import { verdictsTable } from './verdicts';

const MEASUREMENTS = new Map<string, () => Promise<Row[]>>([
  ['keystroke', keystrokeRows],
  ['start', startRows],
  ['compare', compareRows],
  ['findings', findingsRows],
  ['scale', scaleRows],
  ['formats', formatsRows],
  ['many', manyRows],
  ['history', historyRows],
  ['first-mark', firstMarkRows],
  ['panel', panelRows],
  ['flame', flameRows],
  ['typing', typingRows],
  ['memory', memoryRows],
  ['explain', explainRows],
  ['package', packageRows],
  ['k6', k6Rows],
]);

/** Each prints a table of docs/history.md, and runs only when it is named. */
const SIMULATIONS = { steps: stepsTable, bisect: bisectTable };

/** Each has targets, and a table in the page of the same name. */
const PROOFS = { rounds: verdictsTable, causes: causesTable };

/** These need much disk space, so they run only when named, or with `--all`. */
const OPTIONAL = ['k6'];

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { all: { type: 'boolean' }, write: { type: 'boolean' } },
  });
  const known = [...MEASUREMENTS.keys(), ...Object.keys(PROOFS), ...Object.keys(SIMULATIONS), ...Object.keys(SUITES)];
  const unknown = positionals.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no measurement "${unknown}". Choose from ${known.join(', ')}.`);
  if (values.write && positionals.length > 0)
    throw new Error('--write replaces the whole table, so it takes no names.');
  const names =
    positionals.length > 0
      ? positionals
      : known.filter((name) => !(name in SUITES || name in SIMULATIONS) && (values.all || !OPTIONAL.includes(name)));

  const machine = machineText();
  const rows: Row[] = [];
  for (const [name, measure] of MEASUREMENTS) {
    if (!names.includes(name)) continue;
    const started = Date.now();
    try {
      rows.push(...(await measure()));
    } catch (error) {
      rows.push({ work: `\`${name}\``, notMeasured: messageOf(error) });
      process.exitCode = 1;
    }
    console.error(`${name} took ${Math.round((Date.now() - started) / 1000)} s`);
  }
  const figures = `${tableText(rows)}\n\n${machine}`;
  if (rows.length > 0) console.log(figures);
  if (values.write && !process.exitCode) writeIntoDocs('docs/performance.md', figures);

  const suites = names.flatMap((name) => SUITES[name] ?? []);
  if (suites.length > 0) console.log(`${realVerdictsTable(suites)}\n\n${machine}`);

  for (const [name, simulate] of Object.entries(SIMULATIONS)) {
    if (!names.includes(name)) continue;
    const [heading = [], ...cells] = await simulate();
    console.log(`\n${markdownRows([heading, heading.map(() => '---'), ...cells])}`);
  }

  for (const [name, prove] of Object.entries(PROOFS)) {
    if (!names.includes(name)) continue;
    const { text, holds } = await prove();
    console.log(`\n${text}`);
    if (values.write && holds) writeIntoDocs(`docs/${name}.md`, text);
    if (holds) continue;
    console.error(`The figures for \`${name}\` fall short of their targets.`);
    process.exitCode = 2;
  }
}

main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 2;
});
