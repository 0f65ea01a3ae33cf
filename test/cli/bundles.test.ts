import { isAscii } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

// The bundler escapes strings but not regular expressions, and one wide character makes a whole bundle slower to load.
test.each(['server', 'server-chunk', 'server-deferred', 'commands', 'read-worker'])(
  'the %s bundle is ASCII',
  (name) => {
    expect(isAscii(readFileSync(`dist/${name}.js`))).toBe(true);
  },
);

test('the server starts without the judge', () => {
  const holdsJudge = (name: string) =>
    readFileSync(`dist/${name}.js`, 'utf8').includes('No judged section was compared');
  expect(['server', 'server-chunk', 'server-deferred'].filter(holdsJudge)).toEqual(['server-deferred']);
});
