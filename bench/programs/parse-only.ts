// The least that any comparison in Node must do.
import { readFileSync } from 'node:fs';

const reports = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, 'utf8')));
console.log(reports.map((report) => (report.functions_timing ?? report.functions_alloc).data.length).join(' '));
