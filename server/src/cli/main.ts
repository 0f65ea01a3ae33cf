import { FlagError, InputError, messageOf } from '../common/input-error';
import { printError, startedByEditor } from './output';
import { program } from './program';

// A reader such as `head` may close the pipe early. The exit status must still be the verdict's.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  printError(`The output could not be written: ${messageOf(error)}.`);
  process.exit(1);
});

// Node would free all its memory before it ends, which takes a while after a large comparison. By this event, all work
// is done and all output is written.
process.once('beforeExit', () => process.exit());

program.parseAsync(process.argv.slice(2), { from: 'user' }).catch((error: unknown) => {
  if (error instanceof FlagError && startedByEditor) printError(error.withoutFlag);
  else printError(error instanceof InputError ? error.message : `hotpath-lens failed: ${messageOf(error)}.`);
  process.exitCode = 1;
});
