import type { Connection } from 'vscode-languageserver/node';
import { LSPErrorCodes, ResponseError } from 'vscode-languageserver/node';
import { InputError, messageOf } from '../common/input-error';

export function logFault(connection: Connection, error: unknown): void {
  connection.console.error(error instanceof Error && error.stack ? error.stack : messageOf(error));
}

/** For what an editor asks unbidden: a fault is logged and answered with nothing, so no error pops up on a keystroke. */
export function quietly<Params, Result>(
  connection: Connection,
  handler: (params: Params) => Result | Promise<Result>,
): (params: Params) => Promise<Result | null> {
  return async (params) => {
    try {
      return await handler(params);
    } catch (error) {
      if (error instanceof ResponseError) throw error;
      logFault(connection, error);
      return null;
    }
  };
}

/** For what the user asked for: a refusal or a fault comes back as a sentence. */
export function answering<Params, Result>(
  connection: Connection,
  handler: (params: Params) => Result | Promise<Result>,
): (params: Params) => Promise<Result> {
  return async (params) => {
    try {
      return await handler(params);
    } catch (error) {
      if (!(error instanceof InputError)) logFault(connection, error);
      throw new ResponseError(LSPErrorCodes.RequestFailed, messageOf(error));
    }
  };
}
