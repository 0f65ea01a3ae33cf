import type { Node } from 'web-tree-sitter';
import { className, type Member } from './members';
import { ancestorsOf, fieldText, spanOf } from './syntax';

const CLASSES = ['class_declaration', 'record_declaration', 'struct_declaration'];

export function csharpOutline(root: Node): Member[] {
  const fileNamespace = root.namedChildren.filter(({ type }) => type === 'file_scoped_namespace_declaration');
  return root.descendantsOfType([...CLASSES, 'method_declaration']).flatMap((node) => {
    const name = node.childForFieldName('name');
    if (!name) return [];
    const around = ancestorsOf(node);
    const namespaces = [...fileNamespace, ...around.filter(({ type }) => type === 'namespace_declaration')];
    const childrenOf = (wanted: string) => node.namedChildren.filter(({ type }) => type === wanted);
    const classes = around.filter(({ type }) => CLASSES.includes(type)).map((outer) => fieldText(outer, 'name'));
    return {
      kind: node.type === 'method_declaration' ? 'method' : 'class',
      word: name.text.replace('@', ''),
      name: spanOf(name),
      extent: spanOf(node),
      namespace: namespaces.map((namespace) => fieldText(namespace, 'name')).join('.'),
      classes,
      qualifier: classes.join('.'),
      bases: childrenOf('base_list').flatMap((list) => list.namedChildren.map(({ text }) => className(text))),
      attributes: childrenOf('attribute_list').map(({ text }) => text),
    };
  });
}
