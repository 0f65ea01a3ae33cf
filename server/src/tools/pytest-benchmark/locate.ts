import { named } from '../../source/definition';
import { baseClasses, type Member } from '../../source/members';
import type { NotLocated } from '../../source/place';
import type { Locator, Query } from '../../source/query';

export const locator: Locator = {
  language: 'python',
  query: ({ origin }) => (origin?.kind === 'python' ? testQuery(origin.nodeId ?? '') : undefined),
};

/** Looks for a pytest node id, such as `tests/test_x.py::Class::test_y[param]`. */
function testQuery(nodeId: string): Query | NotLocated {
  // Parameters may hold `::`, and a folder's name may hold brackets.
  const [, file, rest = ''] = /^(.+?\.py)::([^[]+)/.exec(nodeId) ?? [];
  if (!file) return { code: 'no-source', reason: 'The test’s name holds no file.' };
  const classes = rest.split('::').filter((part) => part !== '()');
  const test = classes.pop() ?? '';
  const owner = classes.at(-1) ?? '';
  return {
    language: 'python',
    subject: `the test ${rest}`,
    words: [test],
    location: { file, line: 0 },
    match: ({ definitions, reported }) => {
      const bases = named<Member>(definitions, 'class', owner).flatMap((holder) => holder.bases);
      const inherited = baseClasses(owner, bases, definitions);
      return named<Member>(reported ? definitions : [], 'method', test).flatMap((definition) => {
        const isOwn = definition.classes.join() === classes.join();
        const steps = isOwn ? 0 : inherited.get(definition.classes.at(-1) ?? '');
        return steps === undefined ? [] : { definition, rank: -steps };
      });
    },
  };
}
