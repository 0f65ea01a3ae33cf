import type { Requests } from '../../protocol/requests';
import type { Context } from '../context';
import { answering } from '../guard';
import type { Updates } from '../updates';
import { adjacentFinding } from './adjacent-finding';
import { answer } from './answer';
import { benchmarkEntry } from './benchmark-entry';
import { benchmarkNames } from './benchmark-names';
import { openResults, savedBaselines } from './open-results';
import { starter } from './starter';

type Handler<Method extends keyof Requests> = (
  context: Context,
  params: Requests[Method]['params'],
) => Requests[Method]['result'] | Promise<Requests[Method]['result']>;

export function registerRequests(context: Context, updates: Updates): void {
  const { connection, session } = context;
  const on = <Method extends keyof Requests>(method: Method, handler: Handler<Method>) =>
    connection.onRequest(
      method,
      answering(connection, async (params: Requests[Method]['params']) => {
        await session.firstLoad();
        await updates.flush();
        const result = await handler(context, params);
        await updates.flush();
        return result;
      }),
    );
  const refresh = async () => {
    await session.refresh();
    return null;
  };

  on('hotpathLens/refresh', refresh);
  on('hotpathLens/reload', () => {
    for (const { results } of session.roots.all()) results.markUnread();
    return refresh();
  });
  on('hotpathLens/closeResults', () => {
    for (const { results } of session.roots.all()) results.closeOpened();
    return refresh();
  });
  on('hotpathLens/savedBaselines', (_, { headUri }) => savedBaselines(headUri));
  on('hotpathLens/openResults', openResults);
  on('hotpathLens/adjacentFinding', adjacentFinding);
  on('hotpathLens/starter', starter);
  on('hotpathLens/benchmarkEntry', benchmarkEntry);
  on('hotpathLens/benchmarkNames', benchmarkNames);
  on('hotpathLens/answer', answer);
}
