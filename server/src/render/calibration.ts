import { counted, someOf } from '../common/wording';
import { findSection, resourceOf } from '../policy/catalogue';
import type { Calibration, SectionNoise } from '../tuning/calibrate';
import { formatNoise, worthIgnoring } from '../tuning/suggestion';
import { blocksText, figure, name, plainTable, word } from './terminal';

const ENTRIES_SHOWN = 5;
const ENOUGH_RUNS = 10;
const FEW_RUNS = `Later runs may be noisier than these few. Leave some room, or calibrate with ${ENOUGH_RUNS} runs or more.`;

export function calibrationText({ runs, sections, notes }: Calibration, machine: string): string {
  return blocksText([
    [`Noise in ${counted(runs, 'run')} on ${machine || 'a machine that the results do not name'}`],
    ...sections.map(sectionLines),
    [...notes, ...(sections.length > 0 && runs < ENOUGH_RUNS ? [FEW_RUNS] : [])],
  ]);
}

export function calibrationJson({ runs, sections, notes }: Calibration, machine: string) {
  return {
    sections: sections.map(({ tooNoisy, catches = null, rounds = null, ...section }) => ({
      ...section,
      catches,
      rounds,
      too_noisy: tooNoisy,
    })),
    runs,
    machine: machine || null,
    notes,
  };
}

function sectionLines({
  section,
  judged,
  current,
  noise,
  suggested,
  catches,
  rounds,
  tooNoisy,
  entries,
  noisiest,
}: SectionNoise): string[] {
  const spec = findSection(section);
  const ignorable = spec && !resourceOf(spec).byName ? worthIgnoring(noisiest, entries, current) : [];
  return [
    `${section}${judged ? '' : ' (not judged)'}: noise ${formatNoise(noise)}, threshold ${current}, suggested ${suggested}`,
    ...plainTable(
      [name('Noisiest'), word('Metric'), figure('Noise'), figure('Passes at')],
      noisiest
        .slice(0, ENTRIES_SHOWN)
        .map((entry) => [entry.key, entry.metric, formatNoise(entry.noise), String(entry.threshold)]),
    ),
    `  ${suggested} is the lowest threshold that raises no false alarm between these runs. It would ${catches === undefined ? 'catch no slowdown reliably' : `catch a slowdown of ${catches}% nine times in ten`}.`,
    ...(rounds
      ? [
          `  Rounds would do better: at a threshold of ${rounds.threshold}, \`run --rounds auto\` would catch about ${rounds.catches}%.`,
        ]
      : []),
    ...(tooNoisy
      ? [
          '  This section is too noisy to judge from single runs. Measure in rounds or on a quieter machine, or set `judged = false`.',
        ]
      : []),
    ...(ignorable.length > 0
      ? [`  To keep the threshold at ${current}, ignore ${someOf(ignorable, ENTRIES_SHOWN)}.`]
      : []),
  ];
}
