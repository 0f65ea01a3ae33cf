import fc from 'fast-check';

export type Data = string | number | boolean | Data[] | Table;
export interface Table {
  [key: string]: Data;
}

const awkward = ['a::b', '"', "'", '\\', '\n', '\t', '#', ',', ']', '}', '*', '\x1b', '\x7f', '😀', ' ', '__proto__'];
export const names = fc.string({ unit: fc.constantFrom(...awkward), minLength: 1, maxLength: 3 });

const some = (fields: Record<string, fc.Arbitrary<Data>>, requiredKeys: string[] = []) =>
  fc.record(fields, { requiredKeys }) as fc.Arbitrary<Table>;
const ignore = fc.array(names, { maxLength: 4 });
const section = some({ judged: fc.boolean(), min_percent_change: fc.nat(1000), ignore });
const rule = some(
  {
    match: names,
    calls: some({ min: fc.nat(3) }),
    timing: some({ avg: fc.constant('5 ms'), 'p99.9': fc.constant('1 s') }),
  },
  ['match'],
);
const meanings = some({
  pr_check: fc.constant('fail'),
  functions: some({ ignore, alloc: section, timing: section, budgets: fc.array(rule, { maxLength: 3 }) }),
  sql: some({ ignore, timing: section }),
});

/** A valid policy's meaning, and a text for it with a random mix of forms, comments, indentation and line ends. */
export const policies = texts(meanings, [', "]']);

const pattern = fc.constantFrom('a::b', 'shop::cart::*', '*::test_net[1]', 'GET /users/{id}', 'SELECT a, b*', "it's");
const everydaySection = some({
  judged: fc.constant(true),
  fail_check: fc.constant(false),
  min_percent_change: fc.constantFrom(5, 12.5),
  metrics: fc.constantFrom(['avg'], ['avg', 'p95']),
  ignore: fc.array(pattern, { maxLength: 3 }),
});
const everydayRules = (more: Record<string, fc.Arbitrary<Data>>) =>
  fc.array(some({ match: pattern, alloc: fc.constant({ avg: '2 KB' }), ...more }, ['match']), { maxLength: 2 });
const COMMENTS = ['', ' it’s “steady”', ' the "hot" one', " don't [yet]", ' a = 1, b'];

/** Policies and gates with the names and comments that people write. */
export const everydayFiles = fc.oneof(
  texts(
    some(
      {
        pr_check: fc.constant('fail'),
        functions: some({ timing: everydaySection, budgets: everydayRules({ calls: fc.constant({ max: 9 }) }) }, [
          'timing',
        ]),
      },
      ['functions'],
    ),
    COMMENTS,
  ).map((file) => ({ ...file, dialect: 'policy' as const })),
  texts(
    some(
      {
        on_missing: fc.constant('list'),
        benchmarks: some(
          {
            timing: everydaySection,
            overrides: fc.array(some({ match: pattern, timing: everydaySection }, ['match']), { maxLength: 1 }),
            budgets: everydayRules({ timing: fc.constant({ p95: { below: '5 ms' }, avg: '1 ms' }) }),
          },
          ['timing'],
        ),
      },
      ['benchmarks'],
    ),
    COMMENTS,
  ).map((file) => ({ ...file, dialect: 'gate' as const })),
);

function texts(tables: fc.Arbitrary<Table>, remarks: readonly string[]) {
  return fc.tuple(tables, fc.array(fc.nat(), { minLength: 97, maxLength: 97 })).map(([meaning, dice]) => {
    let throws = 0;
    const pick = <T>(...options: T[]) => options[(dice[throws++ % dice.length] ?? 0) % options.length] as T;
    return { meaning, text: write(meaning, pick, remarks) };
  });
}

function write(meaning: Table, pick: <T>(...options: T[]) => T, remarks: readonly string[]): string {
  let comments = 0;
  const comment = () => `# note ${comments++}${remarks[comments % remarks.length]}`;
  const tail = () => pick('', '', ` ${comment()}`);
  const indent = pick('', '', '  ', '\t');
  const key = (path: string[]) =>
    path.map((name) => (name.includes('.') ? `"${name}"` : name)).join(pick('.', '.', ' . '));

  const value = (data: Data): string => {
    if (typeof data === 'string') return JSON.stringify(data).replaceAll('\x7f', '\\u007f');
    if (typeof data !== 'object') return String(data);
    if (!Array.isArray(data)) return `{${pick('', ' ')}${pairs(data, []).join(', ')}${pick('', ' ')}}`;
    const items = data.map(value);
    const comma = items.length > 0 ? pick('', ',') : '';
    if (pick(true, false)) return `[${items.join(', ')}${comma}]`;
    const lines = items.map(
      (item, index) => `\n  ${item}${index < items.length - 1 ? pick(',', ',', '\n,') : comma}${tail()}`,
    );
    return `[${tail()}${lines.join('')}${/# note [^\n]*$/.test(lines.at(-1) ?? '# note ') ? '\n' : pick('', '\n')}]`;
  };

  const pairs = (table: Table, prefix: string[]): string[] =>
    Object.entries(table).flatMap(([name, data]) =>
      isTable(data) && Object.keys(data).length > 0 && pick(true, false)
        ? pairs(data, [...prefix, name])
        : `${key([...prefix, name])}${pick(' = ', '=')}${value(data)}`,
    );

  const block = (table: Table, path: string[], header?: string): string[] => {
    const own: Table = {};
    const below: string[] = [];
    for (const [name, data] of Object.entries(table)) {
      const at = [...path, name];
      if (isTable(data) && pick(true, true, false)) below.push(...block(data, at, `[${pick('', ' ')}${key(at)}]`));
      else if (Array.isArray(data) && data.length > 0 && data.every(isTable) && pick(true, false)) {
        for (const item of data) below.push(...block(item, at, `[[${key(at)}]]`));
      } else own[name] = data;
    }
    const lines = pairs(own, []).flatMap((pair) => [...pick([], [], [comment()]), indent + pair + tail()]);
    const isTableHeader = header !== undefined && !header.startsWith('[[');
    if (header === undefined || (isTableHeader && lines.length === 0 && below.length > 0 && pick(true, false))) {
      return [...lines, ...below];
    }
    const mine = [...pick([], [''], ['', comment()]), header + tail(), ...lines, ...pick([], [], [comment()])];
    return isTableHeader && pick(false, false, true) ? [...below, ...mine] : [...mine, ...below];
  };

  const text = block(meaning, []).join('\n') || comment();
  return pick('', '', '\uFEFF') + (text + pick('', '\n', '\n\n')).replaceAll('\n', pick('\n', '\r\n'));
}

function isTable(data: Data | undefined): data is Table {
  return typeof data === 'object' && !Array.isArray(data);
}
