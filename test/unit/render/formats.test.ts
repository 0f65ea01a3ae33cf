import sarifSchema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { renderGithub, renderSarif } from '../../../server/src/render/annotations';
import { explainRow } from '../../../server/src/render/explain';
import { renderMarkdown } from '../../../server/src/render/markdown';
import { renderText } from '../../../server/src/render/text';
import { allocations, bodyOf, fn, judged, listing, reportOf } from '../../support/judging';

const POLICY = `pr_check = "fail"
[functions.alloc]
fail_check = true
min_percent_change = 25
ignore = ["noisy"]
[functions.timing]
[[functions.budgets]]
match = "slower"
calls = { max = 10 }
alloc = { avg = "2 KB" }
`;
const tiny = (value: string) => fn('tiny', value, { percent_total: '0.10%' });
const judgement = judged(
  POLICY,
  {
    ...allocations([fn('slower', '2048 B'), fn('same', '100 B'), fn('noisy', '1 B'), tiny('1 B'), fn('gone', '1 B')]),
    functions_timing: listing([fn('slower', '5 ns')]),
  },
  {
    ...allocations([
      fn('slower', '3136 B', { total: '2048 B', location: { file: 'src/a.rs', line: 7 } }),
      fn('same', '110 B'),
      fn('noisy', '9 B'),
      tiny('9 B'),
    ]),
    functions_timing: listing([fn('slower', '50 ns')]),
  },
);
const report = reportOf(judgement, {
  policyFile: 'hotpath/policy.toml',
  policyLabel: 'hotpath/policy.toml',
  placeOf: ({ location }) => location,
});

test('text is an aligned table with the verdict last', () => {
  expect(renderText(report, false)).toMatchInlineSnapshot(`
    "Benchmark  default
    Baseline   base.json
    Head       head.json
    Policy     hotpath/policy.toml

    functions.timing  1 regression (not judged, threshold 50%)

    functions.alloc  1 regression, 1 removed, 1 below the floor, 1 ignored, 1 unchanged (threshold 25%)
      Outcome     Name    Metric    Base    Head  Change  Where
      regression  slower  avg     2.0 KB  3.1 KB  +53.1%  src/a.rs:7  fails the check
      removed     gone    avg        1 B       -

    budgets  1 rule, 1 broken
      Outcome  Name    Metric      Value           Limit  Where
      broken   slower  alloc avg  3.1 KB  at most 2.0 KB  src/a.rs:7  fails the check

    1 regression, 1 broken budget. The check would fail: 2 findings have \`fail_check\`. A comment would be posted.
    "
  `);
});

test('each row says why, and which line or built-in value decided', () => {
  const section = judgement.sections.find(({ rules }) => rules.spec.family === 'alloc');
  expect(
    section?.rows.map((row) => explainRow(section, row)).map(({ text, span }) => `${span?.line ?? '-'} ${text}`),
  ).toMatchInlineSnapshot(`
    [
      "4 \`avg\` changed by +53.1%, which reaches \`min_percent_change = 25\` in the worse direction.",
      "4 \`avg\` changed by +10%, which is its largest change and less than \`min_percent_change = 25\`.",
      "5 It matches the ignore pattern \`noisy\`.",
      "- Its share is at most 0.1%, below the built-in \`min_percent_total\` of 2.",
      "- It is only in the baseline.",
    ]
  `);
});

describe('JSON', () => {
  const keys = (body: { result: { sections: { rows: { key: string }[] }[] } }) =>
    body.result.sections.map(({ rows }) => rows.map(({ key }) => key));
  test('lists findings of judged sections, then of all sections, then every row with removed ones last', () => {
    expect(keys(bodyOf(judgement))).toEqual([[], ['slower', 'gone']]);
    expect(keys(bodyOf(judgement, { rows: 'advisory' }))).toEqual([['slower'], ['slower', 'gone']]);
    expect(keys(bodyOf(judgement, { rows: 'all' }))).toEqual([['slower'], ['slower', 'same', 'noisy', 'tiny', 'gone']]);
  });

  test("has hotpath's shape", () => {
    const body = bodyOf(judgement);
    expect(body).toMatchObject({
      rows: 'findings',
      check: 'failure',
      problems: [],
      verdict: {
        judged: true,
        regressed: true,
        regressions: 1,
        improvements: 0,
        budgets_broken: 1,
        inconclusive: 0,
        invalid: 0,
      },
      budgets: {
        rules: 1,
        broken: 1,
        findings: [
          {
            rule: 0,
            entity: { key: 'slower' },
            check: { on: 'column', family: 'alloc', column: 'avg' },
            bound: 'max',
            limit: '2.0 KB',
            actual: '3.1 KB',
          },
        ],
      },
    });
    expect(body.result.sections[1].family.counts).toMatchObject({
      ignored: 1,
      below_floor: 1,
      removed: 1,
      regressions: 1,
      unchanged: 1,
    });
    expect(body.result.sections[1].rows[0].cells).toEqual([
      { column: 'calls', unit: 'calls', base: '10', head: '10', change_percent: 0, role: 'volume' },
      { column: 'avg', unit: 'bytes', base: '2.0 KB', head: '3.1 KB', change_percent: 53.13, crossed: 'up' },
      { column: 'percent_total', unit: 'percent', base: '10.00%', head: '10.00%', change_percent: 0, role: 'floor' },
    ]);
    expect(body.result.sections[1].rows[1].cells[1]).toMatchObject({ head: null, change_percent: null });
  });

  test('is exact with --precise, and lists checks that hold with --full', () => {
    expect(bodyOf(judgement, { precise: true }).result.sections[1].rows[0].cells[1]).toMatchObject({
      head: '3136 B',
      change_percent: 53.125,
    });
    expect(
      bodyOf(judgement, { rows: 'all' }).budgets.findings.map(({ broken }: { broken: boolean }) => broken),
    ).toEqual([false, true]);
  });
});

test('GitHub gets an annotation on the line of each finding', () => {
  expect(renderGithub(report)).toMatchInlineSnapshot(`
    "::error file=src/a.rs,line=7,title=default%3A regression::\`slower\` regressed in functions.alloc: avg 2.0 KB → 3.1 KB (+53.1%25); threshold 25%25.
    ::error file=src/a.rs,line=7,title=default%3A budget::\`slower\` breaks its budget: alloc avg is 3.1 KB and must be at most 2.0 KB.
    1 regression, 1 broken budget. The check would fail: 2 findings have \`fail_check\`.
    "
  `);
});

const HOSTILE = [
  '<img src=x onerror=alert(1)>',
  '[click](command:workbench.action.quit)',
  '![](https://example.com/a.png)',
  'a\n::error::forged',
  '\x1b[2J\x1b]0;title\x07',
  '__proto__',
  'a | b \\| c',
  '`<b>` and `` [x](https://example.com)',
  '`',
  '100%0A',
  '"quoted" {0} @someone',
  '##[error]forged',
  '\ud800',
];
function hostileReport(names: readonly string[]) {
  const sized = (bytes: number, extra: string[]) =>
    allocations([...names, ...extra].map((name) => fn(name, `${bytes} B`)));
  // Listing a name twice puts it in a problem's sentence too.
  const twice = names.flatMap((name) => [`2${name}`, `2${name}`]);
  const policy = `${POLICY}message = "<script>[a](https://example.com)\\n::error::forged"`;
  return reportOf(judged(policy, sized(1, []), sized(9, twice)), {
    policyFile: 'a,b:c.toml',
    placeOf: ({ key }) => ({ file: key, line: 1 }),
  });
}
const hostile = hostileReport(HOSTILE);

describe('hostile names stay text', () => {
  test('in a terminal', () => {
    const text = renderText(hostile, false);
    expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    expect(text).not.toMatch(/^\s*::/m);
    expect(text).toContain('__proto__');
  });

  test('in Markdown', () => {
    const html = new MarkdownIt({ html: true, linkify: true }).render(renderMarkdown(hostile));
    expect(new Set(html.match(/(?<=<)[a-z0-9]+/g))).toEqual(
      new Set(['h3', 'p', 'code', 'strong', 'ul', 'li', 'table', 'thead', 'tbody', 'tr', 'th', 'td']),
    );
    expect(html).toContain('<td><code>&lt;img src=x onerror=alert(1)&gt;</code></td>');
    expect(html.match(/<td>fails the check<\/td>/g)).toHaveLength(HOSTILE.length);
  });

  test.each(HOSTILE)('in annotations: %j', (name) => {
    const lines = renderGithub(hostileReport([name]))
      .trimEnd()
      .split('\n');
    expect(lines).toHaveLength(4);
    expect(
      lines.slice(0, -1).filter((line) => !/^::error file=[^:,]+,line=\d+,title=[^:,]+::\P{Cc}+$/u.test(line)),
    ).toEqual([]);
    expect(lines.join()).not.toContain('100%0A');
  });
});

test.each([report, hostile])('SARIF is valid 2.1.0, case %#', (each) => {
  const log = JSON.parse(JSON.stringify(renderSarif(each, '1.0.0')));
  // The schema declares draft 4, of which it uses nothing that later drafts changed.
  const { $schema: _, id: __, ...schema } = sarifSchema;
  const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(schema);
  expect([validate(log), validate.errors]).toEqual([true, null]);
  const [{ results, tool }] = log.runs;
  expect(results.length).toBeGreaterThan(1);
  // What GitHub's code scanning asks for beyond the schema.
  const text = { text: expect.stringMatching(/\w/) };
  for (const { ruleId, locations } of results) {
    const rule = tool.driver.rules.find(({ id }: { id: string }) => id === ruleId);
    expect(rule).toMatchObject({ shortDescription: text, fullDescription: text, help: text });
    const { startLine, startColumn, endLine, endColumn } = locations[0].physicalLocation.region;
    expect([endLine, endColumn > startColumn]).toEqual([startLine, true]);
  }
});

describe('many findings', () => {
  const many = (count: number, prefix: string, policy = POLICY) => {
    const side = (grows: boolean) =>
      allocations(Array.from({ length: count }, (_, i) => fn(`${prefix}${i}`, `${grows ? 200 + i : 100} B`)));
    return reportOf(judged(policy, side(false), side(true)));
  };

  test.each([
    ['long names', 150, 'a::'.repeat(400)],
    ['names that are longer in bytes', 150, '測'.repeat(900)],
    ['one name longer than a comment', 1, '|'.repeat(70_000)],
  ])('Markdown fits a comment with %s, and says what it left out', (_, count, prefix) => {
    const markdown = renderMarkdown(many(count, prefix));
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(65_536);
    expect(markdown).toContain(`${count - 1}\` | avg`);
    expect(markdown).toContain('Long names are shortened');
    const listed = markdown.match(/^\| regression/gm)?.length ?? 0;
    const leftOut = Number(/Left out: (\d+) more/.exec(markdown)?.[1] ?? 0);
    expect(listed + leftOut / 2).toBeCloseTo(count, 0);
  });

  test('GitHub gets the worst ten, the broken budget among them, and the count of the others', () => {
    const lines = renderGithub(many(30, 'f')).split('\n');
    const annotated = lines.filter((line) => line.startsWith('::error')).map((line) => /`(\w+)`/.exec(line)?.[1]);
    expect(annotated).toEqual(['slower', 'f29', 'f28', 'f27', 'f26', 'f25', 'f24', 'f23', 'f22', 'f21']);
    expect(lines.slice(9, 11)).toEqual(Array(2).fill(expect.stringContaining('21 more are left out')));
  });

  test('a long name has a line to itself, and the figures stay in line', () => {
    const side = (bytes: number) => allocations({ short: bytes, ['long'.repeat(30)]: bytes });
    const lines = renderText(reportOf(judged('[functions.alloc]', side(1), side(2))), false).split('\n');
    expect(lines.filter((line) => line.includes('+100%')).map((line) => line.indexOf('+100%'))).toEqual(
      Array(4).fill(42),
    );
  });
});

test('a total that rose with the number of calls shows both counts', () => {
  const side = (calls: number) => allocations([fn('f', '9 B', { calls, total: `${calls * 9} B` })]);
  const doubled = reportOf(judged('[functions.alloc]', side(100), side(200)));
  for (const written of [renderText(doubled, false), renderMarkdown(doubled), renderGithub(doubled)])
    expect(written).toContain('calls 100 → 200');
});
