import { InputError, messageOf } from '../common/input-error';
import type { Method } from '../policy/benchmarks';
import { calibrationJson, calibrationText } from '../render/calibration';
import { calibratePolicy, measureRepeats, readRepeats } from '../service/calibration';
import { saveCalibration } from '../workspace/calibration-file';
import type { TuningOptions } from './options';
import { print, printError, printJson } from './output';
import { withProgress } from './progress';

/** With `--runs` the words are a command, and otherwise the paths of results. */
export async function runCalibrate(
  root: string,
  words: readonly string[],
  { runs, ...options }: TuningOptions & Pick<Method, 'measure'> & { readonly runs?: number },
): Promise<void> {
  const repeats =
    runs === undefined
      ? await readRepeats(root, words, options.benchmark)
      : (await withProgress((progress) => measureRepeats(root, { ...options, runs, command: words }, progress)))
          ?.result;
  if (!repeats) return;

  const { calibration, saved, hasPolicy } = await calibratePolicy(root, repeats, options.policy);
  if (options.format === 'json') printJson(calibrationJson(calibration, saved.machine));
  else print(calibrationText(calibration, saved.machine));
  if (!hasPolicy) printError('No policy applies, so every section was calibrated with its built-in settings.');
  if (calibration.sections.length === 0)
    throw new InputError('No section has an entry to judge in these runs, so there is no threshold to suggest.');
  try {
    saveCalibration(root, saved);
  } catch (error) {
    printError(`The suggestion was not kept for the editor: ${messageOf(error)}`);
  }
}
