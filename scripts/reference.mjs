// Rewrites the files that are derived from tables in the source: the reference page, the warnings and the injected grammars.
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = new URL('..', import.meta.url);
const { outputFiles } = await build({
  stdin: {
    contents: "export * from './reference'; export * from './injections';",
    resolveDir: fileURLToPath(new URL('server/src/authoring', root)),
  },
  bundle: true,
  write: false,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
});

/** @type {typeof import('../server/src/authoring/reference') & typeof import('../server/src/authoring/injections')} */
const { referencePage, warningsPage, injections } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? '')}`
);

await writeFile(new URL('docs/reference.md', root), referencePage());
await writeFile(new URL('docs/warnings.md', root), warningsPage());
for (const [path, grammar] of Object.entries(injections())) {
  await writeFile(new URL(path, root), `${JSON.stringify(grammar, null, 2)}\n`);
}
