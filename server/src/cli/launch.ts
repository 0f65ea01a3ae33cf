// The entry of dist/cli.js. Node reads through a whole bundle before running it, so an editor's usual ways of starting
// the server skip the commands' bundle. Any other arguments, of `lsp` too, are the argument parser's to judge.
import { createRequire } from 'node:module';

const [command, ...flags] = process.argv.slice(2);
const startsServer = command === 'lsp' && flags.every((flag) => flag === '--stdio');
createRequire(import.meta.url)(startsServer ? './server.js' : './commands.js');
