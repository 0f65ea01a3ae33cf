import type { Connection } from 'vscode-languageserver';

/** Shows work in clients that can. The work never waits for the client to agree. */
export async function withProgress<T>(
  connection: Connection,
  title: string,
  work: (onProgress: (fraction: number) => void) => Promise<T>,
): Promise<T> {
  const reporter = connection.window.createWorkDoneProgress().then(
    (created) => {
      created.begin(title, 0);
      return created;
    },
    () => undefined,
  );
  try {
    return await work((fraction) => void reporter.then((shown) => shown?.report(Math.round(fraction * 100))));
  } finally {
    void reporter.then((shown) => shown?.done());
  }
}
