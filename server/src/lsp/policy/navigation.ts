import type { DocumentSymbol, FoldingRange, Hover, Location, Position } from 'vscode-languageserver/node';
import { MarkupKind, SymbolKind } from 'vscode-languageserver/node';
import { matchesAt } from '../../authoring/evidence';
import { hover } from '../../authoring/hover';
import type { OutlineItem } from '../../authoring/model';
import { folding, outline } from '../../authoring/outline';
import { targetOf } from '../../source/target';
import type { Positions } from '../positions';
import type { OpenPolicy, Session } from '../session';

export function policyHover({ positions, kind }: OpenPolicy, at: Position): Hover | null {
  const found = hover(positions.text, positions.offset(at), kind);
  if (!found) return null;
  return { range: positions.range(found), contents: { kind: MarkupKind.Markdown, value: found.markdown } };
}

/** More than anyone reads in a list, and few enough to look up at once. */
const MOST_LISTED = 200;

/** The functions that the pattern under the cursor matches. */
export async function policyDefinition(session: Session, file: OpenPolicy, at: Position): Promise<Location[]> {
  const benchmarks = session.analysis.judgedBy(file.path);
  const matched = file.policy && matchesAt(file.policy, file.positions.offset(at), benchmarks);
  const locations = new Map<string, Location>();
  for (const { benchmark: name, resource, entry } of matched?.entries.slice(0, MOST_LISTED) ?? []) {
    const benchmark = benchmarks.find((each) => each.name === name);
    const place = (await benchmark?.source.locate(targetOf(resource, entry)))?.place;
    if (place)
      locations.set(JSON.stringify([place.path, place.range]), { uri: session.uriOf(place.path), range: place.range });
  }
  return [...locations.values()];
}

const KINDS = { table: SymbolKind.Namespace, array: SymbolKind.Array, key: SymbolKind.Property };

export function policySymbols({ positions }: OpenPolicy): DocumentSymbol[] {
  return outline(positions.text).map((item) => symbolOf(item, positions));
}

export function policyFolds({ positions }: OpenPolicy): FoldingRange[] {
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
