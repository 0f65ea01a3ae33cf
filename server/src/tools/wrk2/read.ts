import { InputError } from '../../common/input-error';
import { type Notice, note, warning } from '../../common/notice';
import { splitPercentile } from '../../policy/catalogue';
import { DURATION_UNITS } from '../../policy/units';
import { amountsOf, MILLISECOND, SECOND } from '../../results/amounts';
import { consoleLines, decimalOf } from '../../results/input/console';
import type { Measured, Reading } from '../../results/reading';
import { type Case, NO_REQUESTS, wholeLoadTest } from '../../results/reading';

const TIME_UNITS = new Map([...DURATION_UNITS, ['m', 60 * SECOND], ['h', 3600 * SECOND]]);

/** wrk2 calibrates after 10 s, and before that has no rate for its threads. */
const WRK2_ONLY = /HdrHistogram|^Thread calibration:|^Req\/Sec -?nan /;
/** How often wrk2 looks for timeouts, and its default timeout. */
const CHECK_SECONDS = 2;
/** Fewer late responses than this hardly move p99. */
const NOTABLE_LATE_SHARE = 0.001;

const ALL_LATE: Case = {
  sections: { 'load.flow': { metrics: { requests_per_sec: 0, error_percent: 100 } } },
  failure: "got every response after wrk's timeout, so it has no latency; raise `--timeout`",
};

export function readWrk2(text: string): Reading {
  const lines = consoleLines(text).map((line) => line.replace(/\s+/g, ' ').trim());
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
  const unanswered = socket
    ? sumIn(socket, /connect (\d+), read (\d+), write (\d+), timeout \d+$/, 'Socket errors')
    : 0;
  const attempts = responses + unanswered;
  if (attempts === 0) return { format: 'wrk2', cases: [NO_REQUESTS] };

  const timeouts = socket ? sumIn(socket, /timeout (\d+)$/, 'Socket errors') : 0;
  // wrk counts each slow response once, among its requests. wrk2 counts each waiting connection again every 2 s.
  const late = timeouts > responses || lines.some((line) => WRK2_ONLY.test(line)) ? 0 : timeouts;
  if (late > 0 && late === responses) return { format: 'wrk2', cases: [ALL_LATE] };
  const refused = bad ? sumIn(bad, /: (\d+)$/, 'Non-2xx') : 0;
  const good = refused > responses ? Number.NaN : Math.max(0, responses - refused - late);
  const perSecond = decimalOf(rates[0].slice('Requests/sec:'.length).trim());
  const flow = amountsOf({
    requests_per_sec: good === 0 ? 0 : (perSecond * good) / responses,
    error_percent: (100 * (attempts - good)) / attempts,
  });
  const latency = withoutSlowest(latencyOf(lines), late / responses);
  const { whole, notices } = wholeLoadTest({ count: responses, ...latency }, { count: responses, ...flow });
  if (late > 0) notices.push(onLateResponses(late, responses));
  else if (timeouts > 0) notices.push(onWaitingConnections(timeouts, lines, perSecond));
  if (!lines.some((line) => line.includes('Recorded Latency'))) {
    const message =
      'There is no corrected latency table: run wrk2 with `--latency`. Plain wrk leaves out the delay of requests that it held back.';
    notices.push(note('uncorrected-latency', message));
  }
  return { format: 'wrk2', cases: [whole], notices };
}

/** wrk records no latency for a late response, so it cannot know the maximum, nor a percentile that lies among them. */
function withoutSlowest(latency: Measured, lateShare: number): Measured {
  if (!(lateShare > 0)) return latency;
  const isKnown = (name: string) => name !== 'max' && (splitPercentile(name)?.percentile ?? 0) < 100 * (1 - lateShare);
  return { ...latency, metrics: Object.fromEntries(Object.entries(latency.metrics).filter(([name]) => isKnown(name))) };
}

function onLateResponses(late: number, responses: number): Notice {
  const message = `wrk left ${late} of ${responses} responses out of its latencies, because they took longer than its timeout. Raise \`--timeout\`.`;
  return (late / responses >= NOTABLE_LATE_SHARE ? warning : note)('timeouts', message);
}

function onWaitingConnections(timeouts: number, lines: readonly string[], perSecond: number): Notice {
  const connections = Number(/ threads and (\d+) connections/.exec(lines.join('\n'))?.[1]);
  const counted = `wrk2 counted ${timeouts} timeouts`;
  return connections / perSecond < CHECK_SECONDS
    ? warning(
        'timeouts',
        `${counted} on connections that were not idle. A request that was never answered is in no figure, so look for stalls in the server.`,
      )
    : note(
        'timeouts',
        `${counted}, which are not errors: it counts one for each idle connection every ${CHECK_SECONDS} s. Use fewer connections to avoid them.`,
      );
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

function timeOf(text = ''): number {
  const [, digits, unit = ''] = /^([\d.]+)([a-z]+)$/.exec(text) ?? [];
  return decimalOf(digits) * (TIME_UNITS.get(unit) ?? Number.NaN);
}
