// Preloaded into a process. It ends standard error with the peak resident memory in KB.
import { writeSync } from 'node:fs';

process.on('exit', () => writeSync(2, `\n${process.resourceUsage().maxRSS}`));
