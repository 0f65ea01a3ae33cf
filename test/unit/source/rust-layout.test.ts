import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check, checkNot, fn, manifest, Project } from './project';

const RUN = 'fn «run»() {}';
const OTHER = 'fn run() {}';

describe('without a location', () => {
  const decoys = { 'src/lib.rs': OTHER, 'src/other.rs': OTHER, 'examples/other.rs': OTHER };

  test.each([
    ['my_app::a::run', 'src/a.rs', ''],
    ['my_app::a::run', 'src/a/mod.rs', ''],
    ['my_app::a::b::run', 'src/a/b.rs', ''],
    ['load_test::run', 'src/bin/load-test.rs', ''],
    ['tool::part::run', 'src/bin/tool/part.rs', ''],
    ['demo::run', 'examples/demo/main.rs', ''],
    ['speed::run', 'benches/speed.rs', ''],
    ['core::a::run', 'lib/a.rs', '[lib]\nname = "core"\npath = "lib/top.rs"'],
    ['my_cli::run', 'cli/start.rs', '[[bin]]\nname = "my-cli"\npath = "./cli/start.rs"'],
  ])('%s is in %s', (key, file, more) =>
    check(fn(key), { 'Cargo.toml': manifest('my-app', more), ...decoys, [file]: RUN }),
  );

  test('follows #[path]', () =>
    check(fn('app::net::sys::run'), {
      'Cargo.toml': manifest(),
      'src/net/mod.rs': '#[cfg(unix)]\n#[path = "unix.rs"]\npub(crate) mod sys;',
      'src/net/unix.rs': RUN,
    }));

  test('tells the members of a workspace apart', () =>
    check(fn('b_core::a::run'), {
      'Cargo.toml': '[workspace]\nmembers = ["crates/*"]',
      'crates/a/Cargo.toml': manifest('a-core'),
      'crates/a/src/a.rs': OTHER,
      'crates/b/Cargo.toml': manifest('b-core'),
      'crates/b/src/a.rs': RUN,
    }));

  test('finds a package below the root, but not a copy in target', () =>
    check(fn('app::run'), {
      'backend/Cargo.toml': manifest(),
      'backend/src/main.rs': RUN,
      'target/package/app/Cargo.toml': manifest(),
      'target/package/app/src/main.rs': OTHER,
    }));

  test('needs no manifest for the usual layout', () =>
    check(fn('app::a::run'), { 'src/a.rs': RUN, 'src/b.rs': OTHER }));

  test('leaves another crate’s function alone', () =>
    checkNot('not-found', fn('serde::a::run'), { 'Cargo.toml': manifest(), 'src/a.rs': OTHER }));

  test('does not choose between two examples of one name', () =>
    checkNot('ambiguous', fn('demo::run'), {
      'Cargo.toml': manifest('a', '[workspace]\nmembers = ["b"]'),
      'examples/demo.rs': OTHER,
      'b/Cargo.toml': manifest('b'),
      'b/examples/demo.rs': OTHER,
    }));
});

describe('with a location', () => {
  const repository = { '.git/HEAD': '', 'Cargo.toml': manifest('outer'), 'src/main.rs': OTHER };
  const example = { ...repository, 'demo/Cargo.toml': manifest(), 'demo/src/main.rs': RUN };

  test.each([
    ['.', 'demo'],
    ['.', undefined],
    ['demo', 'demo'],
    ['demo', ''],
    ['demo', undefined],
  ])('from the root %s with source_root %j', (root, sourceRoot) =>
    check({ ...fn('app::run', 'src/main.rs:1'), sourceRoot }, example, root),
  );

  test('a member’s root does not capture the outer crate’s entries', () =>
    check(fn('outer::run', 'src/main.rs:1'), { ...example, 'src/main.rs': RUN, 'demo/src/main.rs': OTHER }, 'demo'));

  test.each(['src\\a\\b.rs', './src/x/../a/b.rs', '/home/runner/work/app/app/src/a/b.rs', 'D:\\a\\app\\src\\a\\b.rs'])(
    'reads %s',
    (file) => check(fn('a label', `${file}:1`), { 'src/a/b.rs': '#[measure(label = "a label")] fn «run»() {}' }),
  );

  test('survives the renaming of its package', () =>
    check(fn('old::run', 'src/a.rs:1'), { 'Cargo.toml': manifest('new'), 'src/a.rs': RUN }));

  test('follows a module that became a folder', () =>
    check(fn('app::a::run', 'src/a.rs:1'), { 'Cargo.toml': manifest(), 'src/a/mod.rs': RUN }));

  test.each([
    ['<external>/serde-1.0.0/src/lib.rs', 'external'],
    ['/home/ci/.cargo/registry/src/index-1/serde-1.0.0/src/lib.rs', 'external'],
    ['/opt/serde/src/lib.rs', 'not-found'],
  ])('%s is not our src/lib.rs', (file, code) =>
    checkNot(code, fn('serde::run', `${file}:1`), { 'Cargo.toml': manifest(), 'src/lib.rs': OTHER }),
  );

  test('a byte order mark is not a column', async () => {
    const place = await new Project({ 'a.rs': `\uFEFF${OTHER}` }).place(fn('app::run', 'a.rs:1'));
    expect(place.name.start).toEqual({ offset: 3, line: 0, character: 3 });
  });
});

describe('a path never leads out of the workspace', () => {
  const files = { 'README.md': '', '../secret/lib.rs': OTHER };

  test.each(['../secret/lib.rs', '..\\secret\\lib.rs', 'src/../../secret/lib.rs', 'a\0.rs'])('%j', (file) =>
    checkNot('outside', fn('app::run', `${file}:1`), files),
  );

  test('through source_root', () =>
    checkNot('outside', { ...fn('app::run', 'lib.rs:1'), sourceRoot: '../secret' }, files));

  test('as an absolute path', async () => {
    const project = new Project(files);
    await project.expectNotLocated(fn('app::run', `${join(project.outside, 'secret/lib.rs')}:1`), 'not-found');
  });

  test('through a link', async () => {
    const project = new Project(files);
    symlinkSync(join(project.outside, 'secret'), project.path('src'));
    await project.expectNotLocated(fn('app::run', 'src/lib.rs:1'), 'outside');
    await project.expectNotLocated(fn('app::run'), 'not-found');
  });

  test('through a manifest', () =>
    checkNot('not-found', fn('app::run'), {
      ...files,
      'Cargo.toml': manifest('app', '[lib]\npath = "../secret/lib.rs"'),
    }));
});
