import type { Location, Position } from 'vscode-languageserver';
import type { AdjacentFindingParams } from '../../protocol/requests';
import type { Context } from '../context';
import { comparePositions } from '../positions';
import { pathOf } from '../uris';

/** Steps through the findings in Problems, by path and then by position. */
export function adjacentFinding(
  { problems, session }: Context,
  { direction, uri, position }: AdjacentFindingParams,
): Location | null {
  const sign = direction === 'next' ? 1 : -1;
  const order = (a: Stop, b: Stop) =>
    sign * (a.path === b.path ? comparePositions(a.start, b.start) : a.path < b.path ? -1 : 1);
  const stops = problems
    .findings()
    .map(({ path, diagnostic: { range } }) => ({ path, range, ...range }))
    .sort(order);
  const path = uri && pathOf(uri);
  const here = path && position && { path, start: position };
  // With the cursor inside a finding's name, that finding is neither the next nor the previous.
  const isBeyond = (stop: (typeof stops)[number]) =>
    here && order(stop, here) > 0 && order({ ...stop, start: stop.end }, here) > 0;
  const stop = stops.find(isBeyond) ?? stops[0];
  return stop ? { uri: session.uriOf(stop.path), range: stop.range } : null;
}

interface Stop {
  readonly path: string;
  readonly start: Position;
}
