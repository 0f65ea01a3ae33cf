import { dirname } from 'node:path';
import { isInside } from '../../workspace/paths';
import { findRoot } from '../../workspace/root';
import type { Project } from './project';

/** The roots in view: that of each workspace folder, those inside them, and any other that an opened file led to. */
export class Projects {
  #folders: readonly string[] = [];
  readonly #byRoot = new Map<string, Project>();
  #create?: (root: string, boundary: string) => Project;

  /** Until this is called, no root is added. */
  start(create: (root: string, boundary: string) => Project): void {
    this.#create = create;
    this.setFolders(this.#folders);
  }

  get folders(): readonly string[] {
    return this.#folders;
  }

  all(): Project[] {
    return [...this.#byRoot.values()];
  }

  get(root: string): Project | undefined {
    return this.#byRoot.get(root);
  }

  /** The nearest project that holds a path. */
  around(path: string): Project | undefined {
    return this.all()
      .filter(({ root }) => isInside(root, path))
      .sort((a, b) => b.root.length - a.root.length)[0];
  }

  setFolders(folders: readonly string[]): void {
    const related = (root: string, among: readonly string[]) =>
      among.some((folder) => isInside(folder, root) || isInside(root, folder));
    for (const [root, project] of this.#byRoot) {
      if (!related(root, this.#folders) || related(root, folders)) continue;
      project.results.dispose();
      this.#byRoot.delete(root);
    }
    this.#folders = folders;
    for (const folder of folders) this.#add(findRoot(folder));
  }

  /** Adds the projects that lie inside the workspace folders, and says whether any is new. */
  async addNested(): Promise<boolean> {
    const { findNestedRoots } = await import('../deferred');
    const roots = (await Promise.all(this.#folders.map(findNestedRoots))).flat();
    // A folder may have left the workspace during the search.
    return roots.filter((root) => this.#folders.some((folder) => isInside(folder, root)) && this.#add(root)).length > 0;
  }

  /**
   * Adds the root of an opened file, and says whether it is new. A source file outside the workspace, such as a
   * dependency's, brings no project with it.
   */
  addFor(file: string, isPolicy: boolean): boolean {
    const folder = this.#folders.find((each) => isInside(each, file));
    if (!folder && !isPolicy && this.#folders.length > 0) return false;
    const start = dirname(file);
    return this.#add(findRoot(start, folder ?? start));
  }

  #add(root: string): boolean {
    if (!this.#create || this.#byRoot.has(root)) return false;
    const boundary = this.#folders.find((folder) => isInside(folder, root)) ?? root;
    this.#byRoot.set(root, this.#create(root, boundary));
    return true;
  }
}
