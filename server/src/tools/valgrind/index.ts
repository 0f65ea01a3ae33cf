import type { Tool } from '../tool';

/** `run --measure instructions` counts a command's instructions itself and stores the run, so there is no file to read. */
export const valgrind: Tool = {
  name: 'valgrind',
  title: 'Valgrind',
  sections: ['benchmarks.icount'],
  formats: [],
};
