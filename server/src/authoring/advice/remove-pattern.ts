import type { Editable } from '../../policy/edits';
import { removeItems } from '../../policy/edits/remove';
import type { Fix } from '../../policy/fixes';
import { nodeAt } from '../../policy/toml/tree';
import type { WrittenPattern } from '../evidence';

/** Goes by position, so that the twin of a repeated pattern stays. A budget's pattern is in no list. */
export function removePattern(file: Editable, { resource, section, key, span }: WrittenPattern): Fix[] {
  const list = nodeAt(file.tree, [resource.name, ...(section ? [section.family] : []), key]);
  if (list?.kind !== 'array') return [];
  const index = list.items.findIndex((item) => item.span.start === span.start);
  return [{ title: `Remove it from ${key}`, edits: removeItems(file, list, [index]) }];
}
