import { describe, expect, test } from 'vitest';
import { check, checkNot, fn, manifest, Project, row } from './project';

describe('a label that reaches hotpath indirectly', () => {
  const timed = 'macro_rules! timed { ($l:literal, $e:expr) => { hotpath::measure_block!($l, $e) }; }\n';
  const stages = (name: string) => `pub const STAGES: [&str; 2] = ["other", ${name}];\n`;

  test.each([undefined, 'src/lib.rs:1'])("is found in a call of the project's macro, reported at %s", (at) =>
    check(fn('app::step::load', at), {
      'Cargo.toml': manifest(),
      'src/lib.rs': timed,
      'src/step.rs': '// "app::step::load"\nfn step() { timed!(«"app::step::load"», { 1 }) }',
    }),
  );

  test('is found in a table', () => check(fn('decode'), { 'src/names.rs': stages('«r#"decode"#»') }));

  test('is found for a lock too, and for its later instances', () =>
    check(row('mutexes', 'cache-2'), { 'src/lib.rs': 'fn make() { locked!(«"cache"», 0); }' }));

  test('is not located when the string occurs twice', () =>
    checkNot('ambiguous', fn('decode'), { 'src/a.rs': stages('"decode"'), 'src/b.rs': stages('"decode"') }));

  test("is not taken from another kind of entry's label", () =>
    checkNot('not-found', fn('cache'), { 'src/lib.rs': 'fn make() { hotpath::mutex!(0, label = "cache"); }' }));

  test('never outranks the function of that name', () =>
    check(fn('app::load'), { 'Cargo.toml': manifest(), 'src/lib.rs': `${stages('"app::load"')}fn «load»() {}` }));

  test('follows an edit', async () => {
    const project = new Project({ 'src/a.rs': stages('"decode"'), 'src/b.rs': 'fn b() {}' });
    await project.place(fn('decode'));
    project.save('src/b.rs', stages('"decode"'));
    project.index.invalidate(project.path('src/b.rs'));
    expect(await project.index.locate(fn('decode'))).toMatchObject({ code: 'ambiguous' });
  });
});
