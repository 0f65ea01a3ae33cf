import type { DocumentSymbol, FoldingRange } from 'vscode-languageserver';
import { folding } from '../../authoring/folding';
import type { OutlineItem } from '../../authoring/model';
import { outline } from '../../authoring/outline';
import { SymbolKind } from '../library';
import type { Positions } from '../positions';
import type { PolicyFile } from '../state/policy-files';

const KINDS = { table: SymbolKind.Namespace, array: SymbolKind.Array, key: SymbolKind.Property };

export function policySymbols({ positions }: PolicyFile): DocumentSymbol[] {
  return outline(positions.text).map((item) => symbolOf(item, positions));
}

export function policyFolds({ positions }: PolicyFile): FoldingRange[] {
  return folding(positions.text).map((fold) => {
    const { start, end } = positions.range(fold);
    return { startLine: start.line, endLine: end.line, kind: fold.kind };
  });
}

function symbolOf(item: OutlineItem, positions: Positions): DocumentSymbol {
  return {
    name: item.name,
    detail: item.detail,
    kind: KINDS[item.kind],
    range: positions.range(item),
    selectionRange: positions.range(item.selection),
    children: item.children.map((child) => symbolOf(child, positions)),
  };
}
