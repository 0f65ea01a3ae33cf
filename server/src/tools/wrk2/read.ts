import { stripVTControlCharacters } from 'node:util';
import { InputError } from '../../common/input-error';
import { DURATION_UNITS } from '../../policy/units';
import { amountsOf, MILLISECOND, SECOND } from '../../results/amounts';
import type { Measured, Reading } from '../../results/reading';
import { NO_REQUESTS, wholeLoadTest } from '../../results/reading';

const TIME_UNITS = new Map([...DURATION_UNITS, ['m', 60 * SECOND], ['h', 3600 * SECOND]]);

export function readWrk2(text: string): Reading {
  // The text may have been copied from a terminal or a web page.
  const lines = stripVTControlCharacters(text)
    .split(/[\r\n]/)
    .map((line) => line.replace(/\s+/g, ' ').trim());
  const starting = (prefix: string) => lines.filter((line) => line.startsWith(prefix));
  const rates = starting('Requests/sec:');
  if (rates.length > 1) throw new InputError('it holds several wrk2 runs, so save each to a file of its own');
  if (!rates[0] && starting('unable to connect to ').length > 0) return { format: 'wrk2', cases: [NO_REQUESTS] };
  if (!rates[0] || !/\.\d\d$/.test(rates[0]))
    throw new InputError("it is cut off before wrk2's `Requests/sec` line ends, so check that the run finished");

  const responses = sumIn(
    lines.find((line) => line.includes(' requests in ')) ?? '',
    /^(\d+) requests in /,
    'requests in',
  );
  const [bad] = starting('Non-2xx');
  const [socket] = starting('Socket errors');
  const good = responses - (bad ? sumIn(bad, /: (\d+)$/, 'Non-2xx') : 0);
  const attempts =
    responses + (socket ? sumIn(socket, /connect (\d+), read (\d+), write (\d+), timeout (\d+)$/, 'Socket errors') : 0);
  if (attempts === 0) return { format: 'wrk2', cases: [NO_REQUESTS] };

  const flow = amountsOf({
    requests_per_sec: good && (decimalOf(rates[0].slice('Requests/sec:'.length).trim()) * good) / responses,
    error_percent: (100 * (attempts - good)) / attempts,
  });
  const { whole, notes } = wholeLoadTest({ count: responses, ...latencyOf(lines) }, { count: responses, ...flow });
  if (!lines.some((line) => line.includes('Recorded Latency'))) {
    notes.push(
      'There is no corrected latency table: run wrk2 with `--latency`. Plain wrk leaves out the delay of requests that it held back.',
    );
  }
  return { format: 'wrk2', cases: [whole], notes };
}

function latencyOf(lines: readonly string[]): Measured {
  const [, avg, , max] = lines.find((line) => /^Latency +[-\d]/.test(line))?.split(/ +/) ?? [];
  const stated: Record<string, number> = { avg: timeOf(avg), max: timeOf(max) };
  const spectrum: Record<string, number> = {};
  for (const line of recordedBlock(lines)) {
    const [first = '', second, ...rest] = line.split(/ +/);
    if (/^[\d.]+%$/.test(first)) stated[`p${Number.parseFloat(first)}`] = timeOf(second);
    else if (first === '#[Mean') stated.avg = decimalOf(/= *([^,]*),/.exec(line)?.[1]) * MILLISECOND;
    else if (rest.length === 2 && decimalOf(second) <= 1) {
      spectrum[String(Number((decimalOf(second) * 100).toFixed(4)))] = decimalOf(first) * MILLISECOND;
    }
  }
  // The short table has no p95, and the spectrum has more digits for the rows that they share.
  for (const percentile of ['50', '75', '90', '95']) {
    if (spectrum[percentile] !== undefined) stated[`p${percentile}`] = spectrum[percentile];
  }
  const { p100: _sameAsMax, ...listed } = stated;
  const { metrics: values } = amountsOf(spectrum);
  return { ...amountsOf(listed), distributions: { '': { rule: 'table', values } } };
}

/** A second table, without the correction for delayed starts, may follow the one that counts. */
function recordedBlock(lines: readonly string[]): readonly string[] {
  const isHeading = (line: string) => line.startsWith('Latency Distribution');
  const start = lines.findIndex((line) => isHeading(line) && !line.includes('Uncorrected'));
  if (start < 0) return [];
  const rest = lines.slice(start + 1);
  const end = rest.findIndex((line) => isHeading(line) || line.startsWith('---') || line.includes(' requests in '));
  return end < 0 ? rest : rest.slice(0, end);
}

function sumIn(line: string, pattern: RegExp, name: string): number {
  const numbers = pattern.exec(line)?.slice(1);
  if (!numbers) throw new InputError(`its \`${name}\` line cannot be read`);
  return numbers.reduce((sum, digits) => sum + Number(digits), 0);
}

function decimalOf(text = ''): number {
  return /^\d+(\.\d+)?$/.test(text) ? Number(text) : Number.NaN;
}

function timeOf(text = ''): number {
  const [, digits, unit = ''] = /^([\d.]+)([a-z]+)$/.exec(text) ?? [];
  return decimalOf(digits) * (TIME_UNITS.get(unit) ?? Number.NaN);
}
