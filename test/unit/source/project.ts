import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { Place } from '../../../server/src/source/place';
import type { Target } from '../../../server/src/source/target';
import { TargetList } from '../../../server/src/source/target-list';
import { SourceIndex } from '../../../server/src/workspace/source';

export type Files = Record<string, string>;

export const manifest = (name = 'app', more = '') => `[package]\nname = "${name}"\n${more}`;

/** A function's row, with a location such as `src/lib.rs:3`. */
export function fn(key: string, at?: string): Target {
  return row('functions', key, at);
}

export function row(resource: string, key: string, at?: string): Target {
  const [, file, line] = /^(.*):(\d+)$/s.exec(at ?? '') ?? [];
  return { resource, key, location: file === undefined ? undefined : { file, line: Number(line) } };
}

const unmarked = (text: string) => text.replace(/[«»]/g, '');

/** A workspace on disk, with buffers. In its texts, « and » stand around the name that should be found. */
export class Project {
  readonly outside = realpathSync(mkdtempSync(join(tmpdir(), 'source-')));
  readonly folder = join(this.outside, 'my [work]');
  readonly index: SourceIndex;
  /** Every path that the index has looked at. */
  readonly touched = new Set<string>();
  private readonly buffers = new Map<string, string>();
  private readonly marked = new Map<string, string>();

  constructor(files: Files, root = '.') {
    onTestFinished(() => rmSync(this.outside, { recursive: true }));
    for (const [name, text] of Object.entries(files)) this.save(name, text);
    this.index = new SourceIndex(this.path(root), this.folder, (path) => {
      this.touched.add(relative(this.folder, path));
      return this.buffers.get(path);
    });
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  save(name: string, text: string): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), unmarked(text));
    this.marked.set(this.path(name), text);
  }

  type(name: string, text: string): void {
    this.buffers.set(this.path(name), unmarked(text));
    this.marked.set(this.path(name), text);
  }

  async place(target: Target): Promise<Place> {
    const located = await this.index.locate(target);
    if (!located.place) throw new Error(located.reason);
    return located.place;
  }

  /** Both directions put the target on the marked name and in no other file. */
  async expectOnMark(target: Target): Promise<void> {
    const [path, text = ''] = [...this.marked].find(([, text]) => text.includes('«')) ?? [];
    const found = await this.filesHolding(target);
    const place = await this.place(target);
    const { start, end } = place.name;
    const plain = unmarked(text);
    expect(place.path).toBe(path);
    expect(`${plain.slice(0, start.offset)}«${plain.slice(start.offset, end.offset)}»${plain.slice(end.offset)}`).toBe(
      text,
    );

    const lines = plain.slice(0, start.offset).split('\n');
    expect(start).toMatchObject({ line: lines.length - 1, character: lines.at(-1)?.length });
    expect(found).toEqual([place]);
  }

  async expectNotLocated(target: Target, code: string): Promise<void> {
    expect(await this.filesHolding(target)).toEqual([]);
    expect(await this.index.locate(target)).toEqual({ code, reason: expect.stringMatching(/\.$/) });
  }

  private async filesHolding(target: Target): Promise<Place[]> {
    const list = new TargetList([target]);
    const places: Place[] = [];
    for (const path of this.marked.keys()) {
      places.push(...(await this.index.inFile(path, list)).map(({ place }) => place));
    }
    return places;
  }
}

/** Checks the marked name with both line ends. */
export async function check(target: Target, files: Files, root?: string): Promise<void> {
  for (const end of ['\n', '\r\n']) {
    const saved = Object.entries(files).map(([name, text]) => [name, text.replaceAll('\n', end)]);
    await new Project(Object.fromEntries(saved), root).expectOnMark(structuredClone(target));
  }
}

export function checkNot(code: string, target: Target, files: Files, root?: string): Promise<void> {
  return new Project(files, root).expectNotLocated(target, code);
}

/** For a text with numbered marks such as `«2:name»`: the same text with only that one left. */
export function only(mark: number, text: string): string {
  return text.replace(/«(\d+):(.*?)»/g, (_, number, name) => (Number(number) === mark ? `«${name}»` : name));
}
