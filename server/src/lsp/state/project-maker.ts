import type { Connection } from 'vscode-languageserver';
import { BackgroundLoader } from '../../workspace/background-loader';
import { labelOf } from '../../workspace/paths';
import { withProgress } from '../progress';
import { Project, type ProjectServices } from './project';
import type { Load } from './result-slot';

/** All projects read their results on one thread, with progress. */
export function projectMaker(connection: Connection, services: Omit<ProjectServices, 'load'>) {
  const loader = new BackgroundLoader();
  const load: Load = (candidate, signal) =>
    withProgress(connection, `Reading ${labelOf(candidate.root, candidate.head.path)}`, (onProgress) =>
      loader.load(candidate, { useGit: services.isTrusted(), onProgress, signal }),
    );
  return (root: string, boundary: string) => new Project(root, boundary, { ...services, load });
}
