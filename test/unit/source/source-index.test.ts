import { readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { targetOf } from '../../../server/src/source/target';
import { TargetList } from '../../../server/src/source/target-list';
import { readHotpathReport } from '../../../server/src/tools/hotpath/report';
import { SourceIndex } from '../../../server/src/workspace/source';
import { fn, manifest, Project, row } from './project';

const modules = Array.from({ length: 50 }, (_, number) => `m${number}`);
const many = {
  'Cargo.toml': manifest(),
  ...Object.fromEntries(modules.map((name) => [`src/${name}.rs`, 'fn run() {}'])),
};

test.each([
  ['with', modules.map((name) => fn(`app::${name}::run`, `src/${name}.rs:1`))],
  ['without', modules.map((name) => fn(`app::${name}::run`))],
])('marking an open file %s locations looks at no other module', async (_, targets) => {
  const project = new Project(many);
  const placed = await project.index.inFile(project.path('src/m7.rs'), new TargetList(targets));
  expect(placed.map(({ target }) => target.key)).toEqual(['app::m7::run']);
  expect([...project.touched].filter((path) => /m\d+\.rs$/.test(path))).toEqual(['src/m7.rs']);
});

test('an entry that needs a search does not hold up the others', async () => {
  const project = new Project({ ...many, 'src/m7.rs': 'fn run() { app.route("/a", get(a)); }' });
  const list = new TargetList([fn('app::m7::run', 'src/m7.rs:1'), row('server', 'GET /a')]);
  const counts: number[] = [];
  await new Promise<void>((done) => {
    const ask = async () => {
      counts.push((await project.index.inFile(project.path('src/m7.rs'), list, ask)).length);
      if (counts.at(-1) === 2) done();
    };
    void ask();
  });
  expect(counts).toEqual([1, 2]);
});

test('a search learns of a new file when told', async () => {
  const project = new Project(many);
  const route = row('server', 'GET /a');
  await project.expectNotLocated(route, 'not-found');
  project.save('src/web.rs', 'fn web() { app.route("/a", get(a)); }');
  project.index.invalidate(project.path('src/web.rs'));
  expect((await project.place(route)).path).toBe(project.path('src/web.rs'));
});

test('an ambiguous entry names its candidates', async () => {
  const text = 'fn a() {\n  measure_block!("sum", 1);\n}';
  expect(await new Project({ 'a.rs': text, 'b.rs': text }).index.locate(fn('sum'))).toEqual({
    code: 'ambiguous',
    reason: 'Several places could be sum: a.rs:2, b.rs:2.',
  });
});

test.each(['kept', 'dropped'])('the example’s entries land where hotpath saw them, with locations %s', async (mode) => {
  const root = resolve('examples/orders');
  const run = readHotpathReport(JSON.parse(readFileSync(`${root}/hotpath/head.json`, 'utf8')));
  const targets = run.tables.flatMap(({ section, entries }) =>
    entries.filter(({ location }) => location).map((entry) => targetOf(section.replace(/\..*/, ''), entry)),
  );
  const asked = targets.map((target) => (mode === 'kept' ? target : { ...target, location: undefined }));
  const found = (await new SourceIndex(root, resolve('.')).locateAll(asked)).map(
    ({ place }) =>
      place && {
        file: relative(root, place.path),
        line: place.name.start.line + 1,
        column: place.name.start.character + 1,
      },
  );
  expect(targets.length).toBeGreaterThan(50);
  expect(found).toEqual(targets.map(({ location }) => location));
});
