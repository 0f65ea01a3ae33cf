import type { Node } from 'web-tree-sitter';
import { className, type Member } from './members';
import { ancestorsOf, fieldText, spanOf } from './syntax';

export function pythonOutline(root: Node): Member[] {
  return root.descendantsOfType(['class_definition', 'function_definition']).flatMap((node) => {
    const name = node.childForFieldName('name');
    const around = ancestorsOf(node);
    // What a function defines has no name outside it.
    if (!name || around.some(({ type }) => type === 'function_definition')) return [];
    const parent = around.at(-1);
    const whole = parent?.type === 'decorated_definition' ? parent : node;
    const classes = around.filter(({ type }) => type === 'class_definition').map((outer) => fieldText(outer, 'name'));
    return {
      kind: node.type === 'class_definition' ? 'class' : 'method',
      word: name.text,
      name: spanOf(name),
      extent: spanOf(whole),
      namespace: '',
      classes,
      qualifier: classes.join('.'),
      bases: node.childForFieldName('superclasses')?.namedChildren.map(({ text }) => className(text)) ?? [],
      attributes: whole.namedChildren.filter(({ type }) => type === 'decorator').map(({ text }) => text),
    };
  });
}
