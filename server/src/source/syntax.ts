import type { Node, Parser } from 'web-tree-sitter';
import type { Span } from '../common/span';

/** Where the WebAssembly of a grammar is, or with no grammar, that of tree-sitter itself. */
export type WasmPath = (grammar?: string) => string;

/** Lends a text's tree to a function. The tree lives outside the JavaScript heap, so it is freed at once. */
export type Parse = <T>(text: string, read: (root: Node) => T) => T;

let runtime: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<string, Promise<Parser>>();

export async function loadParser(grammar: string, wasmPath: WasmPath): Promise<Parse> {
  const loading = parsers.get(grammar) ?? createParser(grammar, wasmPath);
  parsers.set(grammar, loading);
  const parser = await loading;
  return (text, read) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error(`The ${grammar} grammar is not loaded.`);
    try {
      return read(tree.rootNode);
    } finally {
      tree.delete();
    }
  };
}

async function createParser(grammar: string, wasmPath: WasmPath): Promise<Parser> {
  runtime ??= import('web-tree-sitter').then(async (treeSitter) => {
    await treeSitter.Parser.init({ locateFile: () => wasmPath() });
    return treeSitter;
  });
  const treeSitter = await runtime;
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(wasmPath(grammar)));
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
