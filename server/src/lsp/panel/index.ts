import type { Connection } from 'vscode-languageserver';
import { type ActParams, PANEL_METHODS, type PanelQuery, type PanelView, type RowRef } from '../../protocol/panel';
import { answering } from '../guard';
import type { Session } from '../session';

/** Answers the panel's requests. Until a panel asks, none of its code is loaded and no change is announced. */
export function registerPanel(connection: Connection, session: Session): void {
  // A panel asks again after each announcement, so one that is hidden or closed hears of a change only once.
  let awaited = false;
  session.onChange(() => {
    if (awaited) void connection.sendNotification(PANEL_METHODS.changed);
    awaited = false;
  });

  connection.onRequest<PanelView, void>(
    PANEL_METHODS.view,
    answering(connection, async (query: PanelQuery) => {
      await session.started;
      const { viewOf } = await import('../deferred');
      awaited = true;
      return viewOf(session, query);
    }),
  );
  connection.onRequest(
    PANEL_METHODS.detail,
    answering(connection, async (ref: RowRef) => (await import('../deferred')).detailOf(session, ref)),
  );
  connection.onRequest(
    PANEL_METHODS.act,
    answering(connection, async (params: ActParams) => (await import('../deferred')).act(session, params)),
  );
}
