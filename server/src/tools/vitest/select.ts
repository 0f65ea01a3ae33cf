import { dirname, relative } from 'node:path';
import { optionsIn, type Selector, splitAt } from '../selector';
import { ANYTHING, STEP, type VitestBench } from './locate';

/** tinybench and mitata have a `bench` too. */
const IMPORT = /\bimport\s*\{([^}]*)\}\s*from\s*['"]vitest['"]/;
const OPTIONS = { valued: /^(?:-c|--(?:config|project|mode|environment))$/ };

export const selector: Selector = {
  language: 'javascript',
  program: /\bvitest\b/,
  benchmarksIn({ path, text, definitions }) {
    const imported = IMPORT.exec(text)?.[1];
    // From Vitest 5 on, `bench` is handed to a test, and the test is the least that can be run.
    const isInTest = !/\bbench\b/.test(imported ?? '');
    return (imported === undefined ? [] : definitions)
      .filter((each): each is VitestBench => each.kind === 'vitest-bench')
      .filter(({ extent, name }) => !/\.(?:skip|todo|add)\b/.test(text.slice(extent.start, name.start)))
      .map((definition) => {
        const { qualifier = '' } = definition;
        // The pattern is sought in the titles, which some versions join with a space alone, and start with one.
        const titles = qualifier.split(STEP).slice(0, isInTest ? -1 : undefined);
        const filter = `^ ?${titles.join(' (?:> )?')}$`;
        const output = isInTest
          ? ['--reporter=json', '--outputFile={out}/vitest.json']
          : ['--outputJson={out}/vitest.json'];
        return {
          name: qualifier.replaceAll(ANYTHING, '*').replace(/\\(.)/g, '$1'),
          definition,
          invocation({ root, command, findUp }) {
            const [start, rest] = splitAt(command, /(?:^|[\\/])vitest(?:\.mjs)?$/);
            const [manifest] = findUp(/^package\.json$/);
            const cwd = start.length > 0 || !manifest ? root : dirname(manifest);
            // Without this flag, npx would download a Vitest that the project has not installed.
            const program = start.length > 0 ? start : ['npx', '--no-install', 'vitest'];
            const own = ['bench', '--run', relative(cwd, path), `--testNamePattern=${filter}`, ...output];
            return { cwd, command: [...program, ...own, ...optionsIn(rest, OPTIONS)], needsNodeModules: true };
          },
        };
      });
  },
};
