import { useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../server/src/common/input-error';
import type { PanelRequests } from '../../server/src/protocol/panel';
import { ask, listen, type Question } from './host';

export interface Answer<Type extends Question> {
  /** What `result` answers, which may be older than what is being asked. */
  readonly params?: PanelRequests[Type]['params'];
  readonly result?: PanelRequests[Type]['result'];
  readonly error?: string;
}

/**
 * The server's latest answer, asked again whenever the question or the results change.
 * One request is under way at a time, so fast typing or scrolling never builds a queue.
 */
export function useAnswer<Type extends Question>(type: Type, params: PanelRequests[Type]['params']): Answer<Type> {
  const [answer, setAnswer] = useState<Answer<Type>>({});
  const queue = useMemo(() => ({ params, busy: false, outdated: false }), []);
  queue.params = params;

  async function refresh(): Promise<void> {
    queue.outdated = true;
    if (queue.busy) return;
    queue.busy = true;
    while (queue.outdated) {
      queue.outdated = false;
      const asked = queue.params;
      try {
        setAnswer({ params: asked, result: await ask(type, asked) });
      } catch (error) {
        setAnswer({ error: messageOf(error) });
      }
    }
    queue.busy = false;
  }

  useEffect(() => void refresh(), [JSON.stringify(params)]);
  useEffect(() => listen((message) => message.type === 'changed' && void refresh()), []);
  return answer;
}
