import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { URI } from 'vscode-uri';

export type Files = Readonly<Record<string, string | Uint8Array>>;

/** A declared tree of files in a temporary folder, which goes when the test ends. */
export class TestWorkspace {
  readonly root: string;

  constructor(files: Files, name = 'project') {
    const parent = realpathSync(mkdtempSync(path.join(tmpdir(), 'hotpath-lens-')));
    onTestFinished(() => rmSync(parent, { recursive: true, force: true }));
    this.root = path.join(parent, name);
    mkdirSync(this.root);
    this.write(files);
  }

  path(file: string): string {
    return path.join(this.root, file);
  }

  uri(file = ''): string {
    return URI.file(this.path(file)).toString();
  }

  read(file: string): string {
    return readFileSync(this.path(file), 'utf8');
  }

  write(files: Files): void {
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(path.dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), content);
    }
  }

  rename(from: string, to: string): void {
    renameSync(this.path(from), this.path(to));
  }

  remove(file: string): void {
    rmSync(this.path(file), { recursive: true });
  }

  git(...args: string[]): string {
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
    return execFileSync('git', [...identity, ...args], { cwd: this.root, encoding: 'utf8', stdio: 'pipe' }).trim();
  }
}

/** The same files inside a folder. */
export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([file, content]) => [`${folder}/${file}`, content]));
}
