import type { Node } from 'web-tree-sitter';
import { type Member, named } from '../../source/definition';
import { baseClasses, className } from '../../source/inheritance';
import type { NotLocated } from '../../source/place';
import type { Query } from '../../source/query';
import { ancestorsOf, fieldText, spanOf } from '../../source/syntax';

export function pythonOutline(root: Node): Member[] {
  return root.descendantsOfType(['class_definition', 'function_definition']).flatMap((node) => {
    const name = node.childForFieldName('name');
    const around = ancestorsOf(node);
    // pytest collects nothing from inside a function.
    if (!name || around.some(({ type }) => type === 'function_definition')) return [];
    const parent = around.at(-1);
    return {
      kind: node.type === 'class_definition' ? 'class' : 'method',
      word: name.text,
      name: spanOf(name),
      extent: spanOf(parent?.type === 'decorated_definition' ? parent : node),
      namespace: '',
      classes: around.filter(({ type }) => type === 'class_definition').map((outer) => fieldText(outer, 'name')),
      bases: node.childForFieldName('superclasses')?.namedChildren.map(({ text }) => className(text)) ?? [],
      isBenchmark: false,
    };
  });
}

/** Looks for a pytest node id, such as `tests/test_x.py::Class::test_y[param]`. */
export function pythonQuery(nodeId: string): Query | NotLocated {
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
      const bases = named(definitions, owner).flatMap((holder) => (holder.kind === 'class' ? holder.bases : []));
      const inherited = baseClasses(owner, bases, definitions);
      return named(reported ? definitions : [], test).flatMap((definition) => {
        if (definition.kind !== 'method') return [];
        const isOwn = definition.classes.join() === classes.join();
        const steps = isOwn ? 0 : inherited.get(definition.classes.at(-1) ?? '');
        return steps === undefined ? [] : { definition, rank: -steps };
      });
    },
  };
}
