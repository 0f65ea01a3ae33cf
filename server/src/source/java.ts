import type { Node } from 'web-tree-sitter';
import { className, type Member } from './members';
import { ancestorsOf, fieldText, spanOf } from './syntax';

const CLASSES = ['class_declaration', 'record_declaration', 'enum_declaration', 'interface_declaration'];

export function javaOutline(root: Node): Member[] {
  const declared = root.namedChildren.find(({ type }) => type === 'package_declaration');
  const namespace = declared?.namedChildren.find(({ type }) => type.endsWith('identifier'))?.text ?? '';
  return root.descendantsOfType([...CLASSES, 'method_declaration']).flatMap((node) => {
    const name = node.childForFieldName('name');
    if (!name) return [];
    const outer = ancestorsOf(node).filter(({ type }) => CLASSES.includes(type));
    const classes = outer.map((each) => fieldText(each, 'name'));
    const modifiers = node.namedChildren.find(({ type }) => type === 'modifiers')?.namedChildren ?? [];
    return {
      kind: node.type === 'method_declaration' ? 'method' : 'class',
      word: name.text,
      name: spanOf(name),
      extent: spanOf(node),
      namespace,
      classes,
      qualifier: classes.join('.'),
      bases: node.childForFieldName('superclass')?.namedChildren.map(({ text }) => className(text)) ?? [],
      attributes: modifiers.filter(({ type }) => type.endsWith('annotation')).map(({ text }) => text),
    };
  });
}
