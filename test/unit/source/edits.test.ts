import { rmSync, utimesSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TargetList } from '../../../server/src/source/target-list';
import { fn, manifest, Project, row } from './project';

const CARTS = `impl Cart {
    fn new() -> Self { Self { lines: vec![] } }
}
impl Order {
    #[hotpath::measure]
    fn «new»(id: u32) -> Self {
        Self { id, note: "a b" }
    }
}
`;
const NEW_ORDER = fn('app::Order::new', 'src/lib.rs:6');
const carts = () => new Project({ 'Cargo.toml': manifest(), 'src/lib.rs': CARTS });

describe('a place', () => {
  test('spans the definition with its attributes', async () => {
    const project = carts();
    const { start, end } = (await project.place(NEW_ORDER)).definition;
    expect(CARTS.replace(/[«»]/g, '').slice(start.offset - start.character, end.offset)).toBe(
      '    #[hotpath::measure]\n    fn new(id: u32) -> Self {\n        Self { id, note: "a b" }\n    }',
    );
  });

  test('follows a buffer, a save and a deletion', async () => {
    const project = carts();
    await project.expectOnMark(NEW_ORDER);
    project.save('src/lib.rs', `// 🦀\n${CARTS}`);
    await project.expectOnMark(NEW_ORDER);
    rmSync(project.path('src/lib.rs'));
    await project.expectNotLocated(NEW_ORDER, 'not-found');
    project.type('src/lib.rs', `\n\n${CARTS}`);
    await project.expectOnMark(NEW_ORDER);
  });

  test('stays through every keystroke of a half-typed item', async () => {
    const project = carts();
    await project.expectOnMark(NEW_ORDER);
    const typed = 'impl Tax { fn rate(a: &[u8]) { /* 🦀 */ let s = ("x {", \'}\'); } }';
    for (let length = 1; length <= typed.length; length++) {
      project.type('src/lib.rs', `${typed.slice(0, length).replace(/\p{Surrogate}/u, '')}\n${CARTS}`);
      await project.expectOnMark(NEW_ORDER);
    }
  });

  test('stays when two distant edits leave the file broken', async () => {
    const project = carts();
    await project.expectOnMark(NEW_ORDER);
    project.type('src/lib.rs', `const A: &str = "\n${CARTS.replace('"a b"', '1')}// end`);
    await project.expectOnMark(NEW_ORDER);
  });

  test('is found in a file that was broken from the start', () =>
    new Project({ 'a.rs': 'fn a( {\n let x = [;\nfn «run»() {}' }).expectOnMark(fn('app::run', 'a.rs:1')));

  test('is lost when its function is renamed in a broken file', async () => {
    const project = carts();
    await project.expectOnMark(NEW_ORDER);
    project.type('src/lib.rs', `${CARTS}fn (`);
    await project.expectOnMark(NEW_ORDER);
    project.type('src/lib.rs', `${CARTS.replace('«new»', 'newer')}fn (`);
    await project.expectNotLocated(NEW_ORDER, 'not-found');
  });

  test('stays on its twin when the other moves onto the reported line', async () => {
    const locks = 'fn a() {\n  mutex!(x);\n  «mutex!»(y);\n}';
    const project = new Project({ 'src/a.rs': locks });
    const target = row('mutexes', 'src/a.rs:3', 'src/a.rs:3');
    await project.expectOnMark(target);
    project.type('src/a.rs', `\n${locks}`);
    await project.expectOnMark(target);
  });

  test('is on its name or nowhere after any edits', async () => {
    const edit = fc.tuple(
      fc.nat(200),
      fc.nat(12),
      fc.constantFrom('', '{', '}', '"', '/*', '\r\n', 'x', 'fn ', '🦀', 'm!('),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { maxLength: 6 }), async (edits) => {
        const project = carts();
        let text = CARTS.replace(/[«»]/g, '');
        for (const [at, length, typed] of edits) {
          await project.index.locate(NEW_ORDER);
          text = text.slice(0, at) + typed + text.slice(at + length);
          project.type('src/lib.rs', text);
        }
        const { place } = await project.index.locate(NEW_ORDER);
        const inFile = await project.index.inFile(project.path('src/lib.rs'), new TargetList([NEW_ORDER]));
        expect(inFile.map((placed) => placed.place)).toEqual(place ? [place] : []);
        if (place) expect(text.slice(place.name.start.offset, place.name.end.offset)).toBe('new');
      }),
      { seed: 5, numRuns: 200 },
    );
  });
});

describe('changed since measured', () => {
  const committed = CARTS.replace(/[«»]/g, '');
  const textAtCommit = async () => committed;

  test.each([
    ['a move', `fn first() {}\n\n${CARTS}`, 'no'],
    ['line ends', CARTS.replaceAll('\n', '\r\n'), 'no'],
    ['wrapping', CARTS.replace('(id: u32)', '(\n        id: u32,\n    )'), 'no'],
    ['a comment', CARTS.replace('Self { id', '// It’s "new.\n Self { id'), 'no'],
    ['a namesake', CARTS.replace('vec![]', 'Vec::new()'), 'no'],
    ['the body', CARTS.replace('{ id,', '{ id: 1,'), 'yes'],
    ['a space in a string', CARTS.replace('a b', 'a  b'), 'yes'],
  ])('%s', async (_, text, changed) => {
    const project = carts();
    project.type('src/lib.rs', text);
    expect(await project.index.changed(await project.place(NEW_ORDER), { textAtCommit })).toBe(changed);
  });

  test('a file untouched since a local run outranks the commit, also after it is saved again', async () => {
    const project = carts();
    const uncommitted = CARTS.replace('a b', 'c');
    project.save('src/lib.rs', uncommitted);
    utimesSync(project.path('src/lib.rs'), 1, 1);
    const measured = { textAtCommit, measuredAt: 2000 };
    expect(await project.index.changed(await project.place(NEW_ORDER), measured)).toBe('no');
    project.save('src/lib.rs', CARTS);
    expect(await project.index.changed(await project.place(NEW_ORDER), measured)).toBe('yes');
  });

  test('with no evidence it is unknown until the function is edited', async () => {
    const project = carts();
    const measured = { textAtCommit: async () => undefined };
    expect(await project.index.changed(await project.place(NEW_ORDER), measured)).toBe('unknown');
    project.type('src/lib.rs', CARTS.replace('a b', 'c'));
    expect(await project.index.changed(await project.place(NEW_ORDER), measured)).toBe('yes');
  });

  test('a commit that lacks the function proves nothing', async () => {
    const project = carts();
    expect(await project.index.changed(await project.place(NEW_ORDER), { textAtCommit: async () => '' })).toBe(
      'unknown',
    );
  });
});

test('a renamed method does not hand its entry to an unmeasured twin', async () => {
  const project = carts();
  const entry = fn('app::new', 'src/lib.rs:6');
  await project.expectOnMark(entry);
  project.type('src/lib.rs', CARTS.replace('«new»', 'create'));
  await project.expectNotLocated(entry, 'not-found');
  project.type('src/lib.rs', CARTS);
  await project.expectOnMark(entry);
});
