import type { Hover, Position } from 'vscode-languageserver';
import { hover } from '../../authoring/hover';
import { MarkupKind } from '../library';
import type { PolicyFile } from '../state/policy-files';

export function policyHover({ positions, kind }: PolicyFile, at: Position): Hover | null {
  const found = hover(positions.text, positions.offset(at), kind);
  if (!found) return null;
  return { range: positions.range(found), contents: { kind: MarkupKind.Markdown, value: found.markdown } };
}
