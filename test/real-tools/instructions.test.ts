import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import type { Files } from '../support/lsp-workspace';
import { committed } from '../support/measuring';
import { describeWith } from '../support/skipping';

function counted(table: string, before: Files, after: Files) {
  const settings = { 'hotpath/gate.toml': '[benchmarks.icount]\n', 'hotpath/benchmarks.toml': `[work]\n${table}\n` };
  const workspace = committed({ ...settings, ...before });
  workspace.write(after);
  const verdict = cli(workspace.root, [
    'run',
    '--against=main',
    '--measure=instructions',
    '--format=json',
    '--full',
  ]).json();
  return { ...verdict, change: verdict.result.sections[0]?.rows[0].cells[1].change_percent };
}

const loop = (steps: number) => `i=0; while [ $i -lt ${steps} ]; do i=$((i + 1)); done\n`;

describeWith('valgrind')('instructions under Valgrind', () => {
  test("a forked child counts once, without its parent's work", () => {
    const { state, change } = counted(
      'command = ["sh", "a.sh"]',
      { 'a.sh': loop(2000) },
      { 'a.sh': `${loop(2000)}(true)\n(${loop(200)})` },
    );
    expect([state, change]).toEqual(['regressed', expect.closeTo(10, -0.5)]);
  });

  test('a compiler among the children is a problem', () => {
    const script = 'cp "$(command -v sh)" "$1/rustc" && "$1/rustc" -c true && rm "$1/rustc"';
    const { state, problems } = counted(
      'command = ["sh", "a.sh", "{out}"]',
      { 'a.sh': script },
      { 'a.sh': `${script}\n` },
    );
    expect([state, problems[0].message]).toEqual(['invalid', expect.stringContaining('compiles code')]);
  });
});

describeWith('valgrind', 'cargo')("hotpath's instructions under Valgrind", () => {
  test('3% more work is caught in its function', () => {
    const main = (steps: number) => ({
      'src/main.rs': `#[hotpath::measure]\nfn work() { for i in 0..${steps}u64 { std::hint::black_box(i); } }\n#[hotpath::main]\nfn main() { work() }\n`,
    });
    const files = {
      'Cargo.toml':
        '[package]\nname = "shop"\nedition = "2021"\n[dependencies]\nhotpath = { version = "0.30", features = ["hotpath", "hotpath-callgrind"] }\n',
      '.gitignore': 'target\nCargo.lock\n',
      'hotpath/policy.toml': '[functions.icount]\n[functions.timing]\njudged = true\n',
    };
    const table = 'build = ["cargo", "build"]\ncommand = ["target/debug/shop"]';
    expect(counted(table, { ...files, ...main(100_000) }, main(103_000))).toMatchObject({
      state: 'regressed',
      change: expect.closeTo(3, 0),
    });
  }, 600_000);
});
