import { typedPart } from '../../policy/tolerant/parse';
import type { Word } from '../../policy/tolerant/tree';
import { writeString } from '../../policy/toml/write';
import type { Completion } from '../model';
import { type CompletionRequest, replacing, stop } from './template';

const MOST_PATHS = 1000;

/** What is in the folder typed so far, and then in its folders, so that the list stays good past the next `/`. */
export function completePath({ file, offset, files }: CompletionRequest, word: Word): Completion[] {
  if (!files) return [];
  const typed = typedPart(file.text, word, offset);
  const inside = (folder: string) =>
    files
      .list(folder)
      .filter(({ name }) => name !== 'node_modules' && (!name.startsWith('.') || typed.startsWith(`${folder}.`)))
      .map(({ name, isFolder }) => ({ path: folder + name, isFolder }));
  const paths = inside(typed.slice(0, typed.lastIndexOf('/') + 1));
  for (const { path, isFolder } of [...paths]) {
    if (isFolder && paths.length < MOST_PATHS) paths.push(...inside(`${path}/`).slice(0, MOST_PATHS));
  }
  return paths.slice(0, MOST_PATHS).map(({ path, isFolder }) => {
    // A folder may be the answer or only the way to it, so the cursor stays within the quotes.
    const template = isFolder ? [writeString(path).slice(0, -1), stop(), '"'] : [writeString(path)];
    return { ...replacing(word, template, { label: path, kind: isFolder ? 'folder' : 'file' }), continues: false };
  });
}
