import { isAscii } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

// The bundler escapes strings but not regular expressions, and one wide character makes a whole bundle slower to load.
test.each(['server', 'commands', 'read-worker'])('the %s bundle is ASCII', (name) => {
  expect(isAscii(readFileSync(`dist/${name}.js`))).toBe(true);
});
