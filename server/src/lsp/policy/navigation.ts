import type { DocumentSymbol, FoldingRange, Hover, Location, Position } from 'vscode-languageserver';
import { matchesAt } from '../../authoring/evidence';
import { hover } from '../../authoring/hover';
import type { OutlineItem } from '../../authoring/model';
import { folding, outline } from '../../authoring/outline';
import { targetOf } from '../../source/target';
import type { Context } from '../context';
import { MarkupKind, SymbolKind } from '../library';
import type { Positions } from '../positions';
import type { PolicyFile } from '../state/policy-files';

export function policyHover({ positions, kind }: PolicyFile, at: Position): Hover | null {
  const found = hover(positions.text, positions.offset(at), kind);
  if (!found) return null;
  return { range: positions.range(found), contents: { kind: MarkupKind.Markdown, value: found.markdown } };
}

/** More than anyone reads in a list, and few enough to look up at once. */
const MOST_LISTED = 200;

/** The functions that the pattern under the cursor matches. */
export async function policyDefinition({ session }: Context, file: PolicyFile, at: Position): Promise<Location[]> {
  const benchmarks = session.judgedBy(file.path);
  const matched = file.policy && matchesAt(file.policy, file.positions.offset(at), benchmarks);
  const locations = new Map<string, Location>();
  for (const { benchmark: name, resource, entry } of matched?.entries.slice(0, MOST_LISTED) ?? []) {
    const benchmark = benchmarks.find((each) => each.name === name);
    const place = benchmark && (await session.locate(benchmark, targetOf(resource, entry)));
    if (place) locations.set(JSON.stringify([place.uri, place.range]), { uri: place.uri, range: place.range });
  }
  return [...locations.values()];
}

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
