import { window } from 'vscode';
import type { AnswerWithReasonArgument } from '../../../server/src/protocol/commands';
import { applyEdit } from '../apply-edit';
import type { Server } from '../server';

export async function answerWithReason(server: Server, { title, answer }: AnswerWithReasonArgument): Promise<void> {
  const reason = await window.showInputBox({
    title,
    prompt: 'The reason is kept as a comment in the policy',
    placeHolder: 'Why is this acceptable?',
    ignoreFocusOut: true,
  });
  if (reason === undefined) return;
  await applyEdit(server, await server.request('hotpathLens/answer', { answer, reason: reason.trim() || undefined }));
}
