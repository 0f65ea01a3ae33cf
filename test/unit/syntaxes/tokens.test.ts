import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';

const OURS = 'source.toml.hotpath-lens';
const INJECTIONS = ['hotpath-lens.tables', 'hotpath-lens.strings'];
const read = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../../syntaxes/${name}.tmLanguage.json`, import.meta.url), 'utf8'));

// Stands for the grammar of another TOML extension.
const otherToml = {
  scopeName: 'source.toml',
  patterns: [
    { name: 'comment.line.other', match: '#.*' },
    { name: 'entity.other', match: '^\\[.*\\]' },
    { name: 'string.quoted.other', begin: '"', end: '"' },
  ],
};

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')));

/** Each token that has a colour, as its text and its innermost scope. */
async function tokens(text: string, scope = OURS, injected = INJECTIONS): Promise<string[]> {
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (name) =>
      [otherToml, ...['toml', 'tables', 'strings'].map(read)].find(({ scopeName }) => scopeName === name),
    getInjections: (name) => (name === scope ? injected : []),
  });
  const grammar = await registry.loadGrammar(scope);
  if (!grammar) throw new Error(`No grammar has the scope ${scope}.`);
  let state = textmate.INITIAL;
  return text.split('\n').flatMap((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens
      .map(({ startIndex, endIndex, scopes }) => [line.slice(startIndex, endIndex), scopes.at(-1) ?? ''] as const)
      .filter(([, name]) => !/^(source|meta|punctuation)\./.test(name))
      .map(([token, name]) => `${token} → ${name}`);
  });
}

const POLICY = `pr_check = "fail" # a * here
[functions.alloc]
ignore = [
  "app::*", # "5 ms"
]
[[functions.budgets]]
timing = { "p99.9" = "5 ms", avg = "5ms" }
[sql]
ignore = ["SELECT*"]
[other]
version = "*"`;

const CARGO = `[package]
description = """
[functions.alloc]
5 ms * \\t \\q"""
released = 1979-05-27T07:32:00Z
[target.'cfg(unix)'.dependencies]
serde = { version = "*", default-features = false }
numbers = [
  [0xff, -1_000.5e3],
  [true, inf],
]
path.win = 'C:\\dir'
limit = "5 ms"`;

test('a policy', async () => {
  expect(await tokens(POLICY)).toMatchSnapshot();
});

test('the rest of TOML', async () => {
  expect(await tokens(CARGO)).toMatchSnapshot();
});

test.each(['a = "open', 'a = ["open"', 'a = { b = 1', '[open'])('%j does not spoil what follows', async (open) => {
  const rest = '[sql.timing]\njudged = true';
  expect((await tokens(`${open}\n${rest}`)).slice(-4)).toEqual(await tokens(rest));
});

describe.each([OURS, 'source.toml'])('injected into %s', (scope) => {
  test('wildcards and quantities stand out in our tables', async () => {
    expect((await tokens(POLICY, scope)).filter((token) => token.endsWith('.hotpath'))).toEqual([
      '* → constant.character.wildcard.hotpath',
      '5 ms → constant.numeric.quantity.hotpath',
      '* → constant.character.wildcard.hotpath',
    ]);
  });

  test('and all else in them is still coloured by the host', async () => {
    const plain = POLICY.replaceAll('*', '')
      .replaceAll('5 ms', '')
      .replace(/^\[?\[.*/gm, '[sql]');
    expect(await tokens(plain, scope)).toEqual(await tokens(plain, scope, []));
  });

  test('a Cargo.toml is coloured as it is without the injection', async () => {
    expect(await tokens(CARGO, scope)).toEqual(await tokens(CARGO, scope, []));
  });
});
