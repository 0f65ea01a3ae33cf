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

export type Question = 'view' | 'detail';

// A reply to the page that was here before a reload must not pass for ours.
let lastSerial = Date.now();

export function ask<Type extends Question>(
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
