import { useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../server/src/common/input-error';
import type { ActParams, PanelRequests, ToHost, ToWebview } from '../../server/src/protocol/panel';

export const editor = acquireVsCodeApi<unknown>();

export function send(message: ToHost): void {
  editor.postMessage(message);
}

export function act(params: ActParams, takeFocus = false): void {
  send({ type: 'act', params, takeFocus });
}

/** Returns the function that stops listening. */
export function listen(listener: (message: ToWebview) => void): () => void {
  const relay = (event: MessageEvent<ToWebview>) => listener(event.data);
  window.addEventListener('message', relay);
  return () => window.removeEventListener('message', relay);
}

type RequestType = Exclude<keyof PanelRequests, 'act'>;

// A reply to the page that was here before a reload must not pass for ours.
let lastSerial = Date.now();

function request<Type extends RequestType>(
  type: Type,
  params: PanelRequests[Type]['params'],
): Promise<PanelRequests[Type]['result']> {
  const serial = ++lastSerial;
  return new Promise((resolve, reject) => {
    const stop = listen((message) => {
      if (message.type !== 'reply' || message.serial !== serial) return;
      stop();
      if (message.error === undefined) resolve(message.result as PanelRequests[Type]['result']);
      else reject(new Error(message.error));
    });
    editor.postMessage({ type, serial, params });
  });
}

interface Reply<Type extends RequestType> {
  /** What `result` answers, which may be older than what is being asked. */
  readonly params?: PanelRequests[Type]['params'];
  readonly result?: PanelRequests[Type]['result'];
  readonly error?: string;
}

/**
 * The server's latest reply, requested again whenever the parameters or the results change.
 * One request is under way at a time, so fast typing or scrolling never builds a queue.
 * Without parameters there is no reply. With `once`, only new parameters make it ask again.
 */
export function useRequest<Type extends RequestType>(
  type: Type,
  params: PanelRequests[Type]['params'] | undefined,
  { once = false } = {},
): Reply<Type> {
  const [reply, setReply] = useState<Reply<Type>>({});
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
        setReply({ params: asked, result: asked && (await request(type, asked)) });
      } catch (error) {
        setReply({ error: messageOf(error) });
      }
    }
    queue.busy = false;
  }

  useEffect(() => void refresh(), [JSON.stringify(params)]);
  useEffect(() => listen((message) => message.type === 'changed' && !once && void refresh()), []);
  return reply;
}
