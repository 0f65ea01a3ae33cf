import type { Node, Parser } from 'web-tree-sitter';
import type { Language, Span } from './definition';

/** Where the WebAssembly of tree-sitter itself, or of a grammar, is. */
export type WasmPath = (part: Language | 'runtime') => string;

/** Lends a text's tree to a function. The tree lives outside the JavaScript heap, so it is freed at once. */
export type Parse = <T>(text: string, read: (root: Node) => T) => T;

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<Language, Promise<Parser>>();

export async function loadParser(language: Language, wasmPath: WasmPath): Promise<Parse> {
  const loading = parsers.get(language) ?? createParser(language, wasmPath);
  parsers.set(language, loading);
  const parser = await loading;
  return (text, read) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error(`The ${language} grammar is not loaded.`);
    try {
      return read(tree.rootNode);
    } finally {
      tree.delete();
    }
  };
}

async function createParser(language: Language, wasmPath: WasmPath): Promise<Parser> {
  runtime ??= import('web-tree-sitter').then(async (treeSitter) => {
    await treeSitter.Parser.init({ locateFile: () => wasmPath('runtime') });
    return treeSitter;
  });
  const treeSitter = await runtime;
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(wasmPath(language)));
}

export function spanOf(first: Node, last = first): Span {
  return { start: first.startIndex, end: last.endIndex };
}

/** Outermost first. */
export function ancestorsOf(node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let at: Node | null = node.tree.rootNode; at && at.id !== node.id; at = at.childWithDescendant(node)) {
    ancestors.push(at);
  }
  return ancestors;
}

export function fieldText(node: Node, field: string): string {
  return node.childForFieldName(field)?.text ?? '';
}
