import type { Tool } from '../tool';

export const gnuTime: Tool = {
  name: 'gnu-time',
  title: 'GNU `time -v`',
  sections: ['benchmarks.timing', 'benchmarks.memory'],
  formats: [
    {
      kind: 'text',
      matches: (text) => /Command\sbeing\stimed:\s/.test(text),
      read: async (text, { exitCodes }) => (await import('./read')).readGnuTime(text, exitCodes),
    },
  ],
  recipe: {
    command: ['/usr/bin/time', '-v', '-o', '{out}/time.txt', 'COMMAND'],
    printsToStandardError: /(?:^|[\s/])g?time (?:-v|--verbose) /,
  },
};
