import { InputError } from '../../common/input-error';
import type { Context } from '../context';
import type { Benchmark } from '../session';
import type { Project } from '../state/project';
import { pathOf } from '../uris';

/** The project around a URI, else the first. */
export function projectMeant({ session }: Context, uri: string | undefined): Project {
  const path = uri && pathOf(uri);
  const project = (path ? session.roots.around(path) : undefined) ?? session.roots.all()[0];
  if (!project) throw new InputError('Open a folder first.');
  return project;
}

export function benchmarkMeant({ session }: Context, id: string): Benchmark {
  const benchmark = session.benchmark(id);
  if (!benchmark) throw new InputError('Those results are no longer loaded.');
  return benchmark;
}
