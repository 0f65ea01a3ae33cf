import { resourcesOf } from '../../policy/catalogue';

/** hotpath lets each of these override `HOTPATH_LIMIT`. */
const LIMITED = [...resourcesOf('policy').map(({ name }) => name.toUpperCase()), 'STREAMS', 'FUTURES'];
const NO_ROW_LIMITS = Object.fromEntries(
  ['HOTPATH_LIMIT', ...LIMITED.map((resource) => `HOTPATH_${resource}_LIMIT`)].map((name) => [name, '0']),
);

const WITHHELD = new Set([
  // Any value that hotpath does not know turns uploading on, so only absence is safe.
  'HOTPATH_UPLOAD',
  // The editor sets it to run us, and it would change what an Electron benchmark does.
  'ELECTRON_RUN_AS_NODE',
  // Git sets these for a hook. They would point git in the baseline's tree at the user's index and files.
  'GIT_DIR',
  'GIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_PREFIX',
]);

/** Our own environment with others laid over it, less what no child may see. Windows ignores the case of names. */
export function environmentWith(...layers: readonly NodeJS.ProcessEnv[]): NodeJS.ProcessEnv {
  const variables = new Map<string, [string, string | undefined]>();
  for (const [name, value] of [process.env, ...layers].flatMap((layer) => Object.entries(layer))) {
    const id = process.platform === 'win32' ? name.toUpperCase() : name;
    if (!WITHHELD.has(id)) variables.set(id, [name, value]);
  }
  return Object.fromEntries([...variables.values()].filter(([, value]) => value !== undefined));
}

/** What makes hotpath write a whole report to a file. */
export function reportingTo(path: string): NodeJS.ProcessEnv {
  return { ...NO_ROW_LIMITS, HOTPATH_OUTPUT_FORMAT: 'json', HOTPATH_OUTPUT_PATH: path };
}
