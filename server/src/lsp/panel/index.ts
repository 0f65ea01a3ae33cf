import {
  type ActParams,
  type FlameRef,
  PANEL_METHODS,
  type PanelQuery,
  type PanelView,
  type RowRef,
} from '../../protocol/panel';
import { answering } from '../guard';
import type { Session } from '../session';

/** Answers the panel's requests. Until a panel asks, it is told of no change. */
export function registerPanel(session: Session): void {
  const { connection } = session;
  // A panel asks again after each notification, so one that is hidden or closed hears of a change only once.
  let awaited = false;
  session.onChange(() => {
    if (awaited) void connection.sendNotification(PANEL_METHODS.changed);
    awaited = false;
  });
  connection.onRequest<PanelView, void>(
    PANEL_METHODS.view,
    answering(connection, async (query: PanelQuery) => {
      const { viewOf } = await import('./view');
      awaited = true;
      return viewOf(session.analysis, query);
    }),
  );
  connection.onRequest(
    PANEL_METHODS.detail,
    answering(connection, async (ref: RowRef) => (await import('./detail')).detailOf(session, ref)),
  );
  connection.onRequest(
    PANEL_METHODS.flame,
    answering(connection, async (ref: FlameRef) => {
      const { flamePageOf } = await import('./causes');
      await session.firstLoad();
      awaited = true;
      return flamePageOf(session, ref);
    }),
  );
  connection.onRequest(
    PANEL_METHODS.frames,
    answering(connection, async (ref: FlameRef) => (await import('./causes')).framesOf(session, ref)),
  );
  connection.onRequest(
    PANEL_METHODS.act,
    answering(connection, async (params: ActParams) => (await import('./act')).act(session, params)),
  );
}
