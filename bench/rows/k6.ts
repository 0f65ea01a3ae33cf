import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, MB, runNodeForPeak, SCRATCH } from '../processes';
import { alternate, medianOf } from '../sampling';
import type { Row } from '../table';

const TRENDS = ['duration', 'blocked', 'connecting', 'sending', 'waiting', 'receiving'].map((of) => `http_req_${of}`);
const REQUESTS_PER_WRITE = 1000;

export async function k6Rows(): Promise<Row[]> {
  const [large, small] = [writeStream(1024), writeStream(100)];
  const inspect = ({ path, requests }: typeof large) =>
    runNodeForPeak([CLI, 'inspect', path, '--format', 'json'], SCRATCH, new RegExp(`"count":${requests}\\b`));
  const { ours, theirs } = await alternate(3, { ours: () => inspect(large), theirs: () => inspect(small) });
  for (const { path } of [large, small]) rmSync(path);
  const against = 'A stream of 100 MB';
  return [
    {
      work: 'Reading a k6 stream of 1 GB',
      against,
      ours: medianOf(ours, 'ms'),
      theirs: medianOf(theirs, 'ms'),
      unit: 'ms',
    },
    { work: 'Its peak memory', against: 'The limit', ours: medianOf(ours, 'mb'), theirs: 250, unit: 'MB', atMost: 1 },
  ];
}

/** What `k6 run --out json` writes for requests at 1,000 a second. */
function writeStream(megabytes: number): { path: string; requests: number } {
  const path = join(SCRATCH, `k6-${megabytes}.json`);
  const declare = (name: string, type: string, contains: string) =>
    `${JSON.stringify({ type: 'Metric', data: { name, type, contains, thresholds: [], submetrics: null }, metric: name })}\n`;
  const metrics = [declare('http_reqs', 'counter', 'default'), ...TRENDS.map((name) => declare(name, 'trend', 'time'))];
  appendFileSync(path, metrics.join(''));
  let requests = 0;
  for (let bytes = 0; bytes < megabytes * MB; requests += REQUESTS_PER_WRITE) {
    const text = Array.from({ length: REQUESTS_PER_WRITE }, (_, index) => pointsOf(requests + index)).join('');
    appendFileSync(path, text);
    bytes += text.length;
  }
  return { path, requests };
}

function pointsOf(request: number): string {
  const time = new Date(Date.UTC(2025, 0, 1) + request).toISOString();
  const url = `http://localhost:3000/orders/${request % 20}`;
  const tags = {
    expected_response: 'true',
    group: '',
    method: 'GET',
    name: url,
    scenario: 'default',
    status: '200',
    url,
  };
  const point = (metric: string, value: number) =>
    `${JSON.stringify({ metric, type: 'Point', data: { time, value, tags } })}\n`;
  const milliseconds = 1 + ((request * 7919) % 1_000_003) / 10_000;
  return [point('http_reqs', 1), ...TRENDS.map((name, index) => point(name, milliseconds / (index + 1)))].join('');
}
