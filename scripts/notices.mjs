import { readdirSync, readFileSync } from 'node:fs';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|notice|copying|third-?party-?notices)/i;

/**
 * The licences of the packages that the given files come from. Packages with the same text share one entry.
 * @param {readonly string[]} shippedFiles
 */
export function thirdPartyNotices(shippedFiles) {
  const folders = new Set(shippedFiles.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  /** @type {Map<string, Set<string>>} */
  const packagesByText = new Map();
  for (const folder of [...folders].sort()) {
    /** @type {{ name: string, version: string, license?: string }} */
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const texts = readdirSync(folder)
      .filter((file) => LEGAL_FILE.test(file))
      .map((file) => readFileSync(`${folder}/${file}`, 'utf8').replaceAll('\r\n', '\n').trim());
    if (texts.length === 0 && !license) throw new Error(`${name} is bundled, but states no licence.`);
    const text = texts.join('\n\n') || `Published under the ${license} licence, without a copy of its text.`;
    packagesByText.set(text, (packagesByText.get(text) ?? new Set()).add(`${name} ${version}`));
  }
  const entries = [...packagesByText].map(([text, packages]) => `${[...packages].join('\n')}\n\n${text}`);
  return `${['Hotpath Lens includes the following software.', ...entries].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}
