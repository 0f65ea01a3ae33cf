import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';

interface Measured {
  readonly work: string;
  readonly against: string;
  readonly ours: number;
  readonly theirs: number;
  readonly unit: 'ms' | 'MB';
  /** The largest ratio that is acceptable. Without one, the row is only listed. */
  readonly atMost?: number;
}

export type Row = Measured | { readonly work: string; readonly notMeasured: string };

const FIGURES = /(?<=<!-- figures -->\n)[\s\S]*(?=<!-- end of figures -->)/;

export function tableText(rows: readonly Row[]): string {
  const heading = ['Work', 'Ours', 'Against', 'Theirs', 'Ratio', 'At most', 'Holds'];
  const alignment = ['---', '--:', '---', '--:', '--:', '--:', '---'];
  return markdownRows([heading, alignment, ...rows.map(cellsOf)]);
}

export function markdownRows(rows: readonly (readonly string[])[]): string {
  return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Call it before measuring, so that the load is other programs'. */
export function machineText(): string {
  const hardware = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB`;
  const software = `${process.platform} ${process.arch}, Node ${process.versions.node}`;
  return `Measured on ${hardware}, ${software}. The load average at the start was ${loadavg()[0]?.toFixed(1)}.`;
}

export function writeIntoDocs(path: string, figures: string): void {
  const page = readFileSync(path, 'utf8');
  if (!FIGURES.test(page)) throw new Error(`${path} has lost the comments that mark its figures.`);
  writeFileSync(
    path,
    page.replace(FIGURES, () => `${figures}\n`),
  );
}

function cellsOf(row: Row): string[] {
  if ('notMeasured' in row) return [row.work, '', `Not measured: ${row.notMeasured}`, '', '', '', ''];
  const { work, against, ours, theirs, unit, atMost } = row;
  const amount = (value: number) => `${Number(value.toPrecision(3)).toLocaleString('en')} ${unit}`;
  const ratio = ours / theirs;
  const verdict = atMost === undefined ? ['', ''] : [String(atMost), ratio <= atMost ? 'yes' : '**no**'];
  return [work, amount(ours), against, amount(theirs), ratio.toFixed(2), ...verdict];
}
