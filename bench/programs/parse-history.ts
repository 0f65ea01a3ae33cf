// The least that showing a history in Node must do.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2] ?? '';
const files = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
console.log(`${files.length} runs of ${files[0].tables[0].entries.length}`);
