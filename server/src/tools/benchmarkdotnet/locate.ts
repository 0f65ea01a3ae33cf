import type { Node } from 'web-tree-sitter';
import type { Origin } from '../../results/model';
import { type Member, named } from '../../source/definition';
import { baseClasses, className } from '../../source/inheritance';
import type { Query } from '../../source/query';
import { ancestorsOf, fieldText, spanOf } from '../../source/syntax';

const CLASSES = ['class_declaration', 'record_declaration', 'struct_declaration'];
const BENCHMARK_MARKER = /Bench/;

export function csharpOutline(root: Node): Member[] {
  const fileNamespace = root.namedChildren.filter(({ type }) => type === 'file_scoped_namespace_declaration');
  return root.descendantsOfType([...CLASSES, 'method_declaration']).flatMap((node) => {
    const name = node.childForFieldName('name');
    if (!name) return [];
    const around = ancestorsOf(node);
    const namespaces = [...fileNamespace, ...around.filter(({ type }) => type === 'namespace_declaration')];
    const childrenOf = (wanted: string) => node.namedChildren.filter(({ type }) => type === wanted);
    return {
      kind: node.type === 'method_declaration' ? 'method' : 'class',
      word: name.text.replace('@', ''),
      name: spanOf(name),
      extent: spanOf(node),
      namespace: namespaces.map((namespace) => fieldText(namespace, 'name')).join('.'),
      classes: around.filter(({ type }) => CLASSES.includes(type)).map((outer) => fieldText(outer, 'name')),
      bases: childrenOf('base_list').flatMap((list) => list.namedChildren.map(({ text }) => className(text))),
      isBenchmark: childrenOf('attribute_list').some(({ text }) => /\bBenchmark(?:Attribute)?\b/.test(text)),
    };
  });
}

/** Looks for a method in its class, which may be partial, or else in a class that it inherits from. */
export function csharpQuery({ namespace, type, method }: Extract<Origin, { kind: 'csharp' }>): Query {
  const owner = className(type);
  const inNamespace = (member: Member) => namespace === undefined || member.namespace === namespace;
  return {
    language: 'csharp',
    subject: `the method ${type}.${method}`,
    words: [method],
    search: { marker: BENCHMARK_MARKER, needles: [owner, method] },
    match: ({ definitions, peers }) => {
      const parts = named(peers ?? [], owner).flatMap((part) =>
        part.kind === 'class' && inNamespace(part) ? part : [],
      );
      const inherited = baseClasses(
        owner,
        parts.flatMap(({ bases }) => bases),
        peers ?? [],
      );
      return named(definitions, method).flatMap((definition) => {
        if (definition.kind !== 'method') return [];
        const holder = definition.classes.at(-1) ?? '';
        const steps = !peers || (holder === owner && inNamespace(definition)) ? 0 : inherited.get(holder);
        return steps === undefined ? [] : { definition, rank: -steps + (definition.isBenchmark ? 0.5 : 0) };
      });
    },
  };
}
