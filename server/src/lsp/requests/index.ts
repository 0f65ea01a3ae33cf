import type { Requests } from '../../protocol/requests';
import type { Context } from '../context';
import { answering } from '../guard';
import type { Updates } from '../updates';

type Handler<Method extends keyof Requests> = (
  use: typeof import('../deferred'),
  params: Requests[Method]['params'],
) => Requests[Method]['result'] | Promise<Requests[Method]['result']>;

export function registerRequests(context: Context, updates: Updates): void {
  const { connection, session } = context;
  const on = <Method extends keyof Requests>(method: Method, handler: Handler<Method>) =>
    connection.onRequest<unknown, void>(
      method,
      answering(connection, async (params: Requests[Method]['params']) => {
        await session.firstLoad();
        await updates.flush();
        const result = await handler(await import('../deferred'), params);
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
  on('hotpathLens/savedBaselines', (use, { headUri }) => use.savedBaselines(headUri));
  on('hotpathLens/openResults', (use, params) => use.openResults(context, params));
  on('hotpathLens/adjacentFinding', (use, params) => use.adjacentFinding(context, params));
  on('hotpathLens/starter', (use, params) => use.starter(context, params));
  on('hotpathLens/benchmarkEntry', (use, params) => use.benchmarkEntry(context, params));
  on('hotpathLens/benchmarkNames', (use, params) => use.benchmarkNames(context, params));
  on('hotpathLens/answer', (use, params) => use.answer(context, params));
}
