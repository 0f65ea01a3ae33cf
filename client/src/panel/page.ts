import { randomUUID } from 'node:crypto';

export interface PageAssets {
  readonly cspSource: string;
  readonly script: string;
  readonly style: string;
}

/** The page holds no data. It may load one script and the extension's own styles, and nothing else. */
export function pageHtml({ cspSource, script, style }: PageAssets): string {
  const nonce = randomUUID();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${cspSource}; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Hotpath Lens</title>
    <link rel="stylesheet" href="${style}">
  </head>
  <body>
    <script nonce="${nonce}" src="${script}"></script>
  </body>
</html>`;
}
