import { describe, expect, it } from 'vitest';
import { metricValue } from '../../../../server/src/results/metric-value';
import { entryOf, jsonLines, keysOf, readFolderRun, readRun, toolFixture } from '../../../support/result-files';
import { qlog, qlogSequence, rttUpdate, streamFrame, transferEvents } from '../../../support/tool-results';

const FLOW = 'quic.flow';
const SIGNALS = { min_rtt: 50e6, queueing_delay: 3e6, ttfb: 50e6, goodput: 20_000, lost_packets: 0, loss_percent: 0 };
const signalsOf = async (content: unknown) => entryOf(await readRun(content), FLOW)?.metrics;
const clean = transferEvents('client');

describe('a qlog trace', () => {
  it('gives the same signals in every container', async () => {
    const pretty = [{ qlog_version: '0.3', trace: { vantage_point: { type: 'client' } } }, ...clean].map(
      (record) => `\x1e${JSON.stringify(record, null, 1)}\n`,
    );
    for (const content of [qlog('client'), qlogSequence(clean), qlogSequence(clean, {}, ''), pretty.join('')]) {
      expect(await signalsOf(content)).toEqual(SIGNALS);
    }
  });

  it('accepts the new names, and times that are running sums', async () => {
    const frames = (offset: number, payload_length: number) => ({
      frames: [{ frame_type: 'stream', stream_id: 0, offset, raw: { length: 9999, payload_length } }],
    });
    const events = [
      { time: 50, name: 'quic:recovery_metrics_updated', data: { min_rtt: 50, smoothed_rtt: 53 } },
      { time: 50, name: 'quic:packet_sent', data: frames(0, 40) },
      { time: 50, name: 'quic:packet_received', data: frames(0, 1000) },
      { time: 50, name: 'quic:packet_received', data: frames(1000, 1000) },
    ];
    expect(
      await signalsOf(qlog('client', events, { common_fields: { time_format: 'relative_to_previous_event' } })),
    ).toEqual(SIGNALS);
  });

  it('accepts the columns, strings and microseconds of early drafts, seen from the network', async () => {
    const frames = (length: string) => ({ frames: [{ frame_type: 'stream', id: '4', length }] });
    const events = [
      ['0', 'recovery', 'metrics_updated', { min_rtt: '50000', smoothed_rtt: 53_000 }],
      ['1000', 'TRANSPORT', 'PACKET_SENT', frames('40')],
      ['51000', 'transport', 'packet_received', frames('1000')],
    ];
    const old = {
      event_fields: ['relative_time', 'category', 'event', 'data'],
      configuration: { time_units: 'us' },
      vantage_point: { type: 'network', flow: 'client' },
    };
    expect(await signalsOf(qlog('client', events, old))).toEqual(SIGNALS);
  });

  it('counts each response byte once, and no control stream', async () => {
    const received = (time: number, frame: Record<string, unknown>) => streamFrame(time, 'packet_received', frame);
    const events = [
      streamFrame(0, 'packet_sent', { stream_id: 2, length: 9 }),
      streamFrame(100, 'packet_sent', { length: 40 }),
      received(110, { stream_id: 3, length: 500 }),
      received(150, { offset: 1500, length: 500 }),
      received(160, { offset: 0, length: 500 }),
      received(200, { offset: 400, length: 1200 }),
      received(900, { offset: 0, length: 1000 }),
      received(950, { offset: 2000, length: 0, fin: true }),
    ];
    expect(await signalsOf(qlog('client', events))).toEqual({ ttfb: 50e6, goodput: 20_000 });
  });

  it('carries partial updates forward', async () => {
    const metrics = await signalsOf(
      qlog('client', [...clean, rttUpdate(300, { smoothed_rtt: 60 }), rttUpdate(301, { cwnd: 9 })]),
    );
    expect(metrics).toMatchObject({ min_rtt: 50e6, queueing_delay: 10e6 });
  });

  it.each([{ smoothed_rtt: 333 }, { min_rtt: 333, smoothed_rtt: 333 }])(
    'does not take the first guess %j for a measurement',
    async (guess) => {
      expect(await signalsOf(qlog('client', [rttUpdate(0, guess), ...clean.slice(1)]))).not.toHaveProperty(
        'queueing_delay',
      );
    },
  );

  it("takes quiche's loss from its total, or else as unknown", async () => {
    const quiche = (events: unknown[]) => signalsOf(qlogSequence(events, { title: 'quiche-client qlog' }));
    expect(await quiche(clean)).not.toHaveProperty('lost_packets');
    expect(await quiche([...clean, rttUpdate(300, { cf_lost_packets: { total: 4, delta: 1 } })])).toMatchObject({
      lost_packets: 4,
    });
  });

  it('tolerates a cut-off record only after the responses ended', async () => {
    expect(await readRun(`${qlogSequence(clean)}\x1e{"time":9`)).toMatchObject({
      problems: [],
      notes: [expect.stringMatching(/cut off/), expect.anything()],
    });
    expect((await readRun(qlogSequence(clean).slice(0, -20))).problems[0]?.message).toMatch(/cut off/);
  });

  it.each([clean.slice(0, 2), [{ time: 0, name: 'transport:packet_sent', data: {} }]].map((events) => ({ events })))(
    'reports a dead server (%#)',
    async ({ events }) => {
      expect((await readRun(qlog('client', events))).problems[0]?.message).toMatch(/no response came/);
    },
  );

  it('does not guess the vantage point', async () => {
    const run = await readRun(jsonLines([{ qlog_version: '0.3', trace: {} }, ...clean], '\x1e'));
    expect(run).toMatchObject({ tables: [], problems: [{ key: 'all', resource: 'quic' }] });
  });
});

describe('a qlog scenario', () => {
  const client = (ttfb: number) => qlog('client', transferEvents('client', { ttfb }));
  const server = (lost: number) => qlog('server', transferEvents('server', { ttfb: 2, lost }));

  it('takes median times from clients, and the worst loss from servers', async () => {
    const clients = Object.fromEntries([50, 60, 70, 300].map((ttfb) => [`lossy/${ttfb}.qlog`, client(ttfb)]));
    const run = await readFolderRun({ ...clients, 'lossy/s1.qlog': server(0), 'lossy/server/s2.qlog': server(1) });
    const entry = entryOf(run, FLOW, 'lossy');
    expect(entry).toMatchObject({
      count: 4,
      basis: 'client',
      metrics: { ttfb: 65e6, ttfb_p99: 300e6, lost_packets: 1, loss_percent: 50 },
    });
    expect(entry && metricValue(entry, 'ttfb_p75')).toBe(70e6);
    expect(run).toMatchObject({ notes: [], problems: [] });
  });

  it('says what one side alone cannot show', async () => {
    const run = await readFolderRun({ 'a/1.qlog': client(50), 'b/1.qlog': server(0) });
    expect(run.tables[0]?.entries.map(({ basis }) => basis)).toEqual(['client', 'server']);
    expect(run.notes).toEqual([
      expect.stringMatching(/`a` is unverified/),
      expect.stringMatching(/`b` has only server traces/),
    ]);
  });

  it('does not let the good runs speak for one without a transfer', async () => {
    const run = await readFolderRun({ 'a/1.qlog': client(50), 'a/2.qlog': qlog('client', clean.slice(0, 1)) });
    expect(run.problems).toMatchObject([
      { key: 'a', resource: 'quic', message: expect.stringMatching(/only 1 of its 2/) },
    ]);
  });

  it('is not formed from the files at the top', async () => {
    expect(keysOf(await readFolderRun({ 'a.qlog': client(50), 'b.qlog.json': client(50) }), FLOW)).toEqual(['a', 'b']);
    expect(keysOf(await readFolderRun({ '3f9a.qlog': client(50) }), FLOW)).toEqual(['all']);
  });
});

it.each([[[]], [{}], [null]])('a trace may end with the empty event %j', async (last) => {
  const run = await readRun(qlog('client', [...transferEvents('client'), last]));
  expect([entryOf(run, FLOW)?.metrics, run.problems]).toEqual([SIGNALS, []]);
});

describe('quinn 0.11.9, through a relay that holds each packet for 25 ms', () => {
  const client = toolFixture('quinn-client.sqlog');
  const inMilliseconds = (trace: string) =>
    trace.replace(/(?<=_rtt":)[\d.]+/g, (seconds) => String(Number(seconds) * 1000));
  const assuming = (trace: string) => trace.replaceAll('0.333', '0.1');

  it.each([
    ['in seconds', client],
    ['in milliseconds, as later releases log them', inMilliseconds(client)],
    ['in seconds, with another initial value', assuming(client)],
    ['in milliseconds, with another initial value', inMilliseconds(assuming(client))],
  ])('has its round-trip times read %s', async (_, trace) => {
    const run = await readRun(trace);
    expect(run.problems).toEqual([]);
    expect(entryOf(run, FLOW)).toMatchObject({
      basis: 'client',
      metrics: { min_rtt: expect.closeTo(59_004_378, -1), lost_packets: 0 },
    });
    expect(entryOf(run, FLOW)?.metrics).not.toHaveProperty('goodput');
  });

  it('is a server when it receives first', async () => {
    expect(entryOf(await readRun(toolFixture('quinn-server.sqlog')), FLOW)?.basis).toBe('server');
  });

  it('is refused when connections share a trace', async () => {
    const twice = client + client.slice(client.indexOf('\n') + 1);
    expect((await readRun(twice)).problems[0]?.message).toMatch(/several connections/);
  });
});
