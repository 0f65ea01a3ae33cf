import type { Tool } from '../tool';

export const wrk2: Tool = {
  name: 'wrk2',
  title: 'wrk2',
  sections: ['load.timing', 'load.flow'],
  formats: [
    {
      kind: 'text',
      matches: (text) =>
        /^[^\s"]*Running\s\S+\stest\s@\s|^[^\s"]* *Thread Stats +Avg|^unable to connect to /m.test(text),
      read: async (text) => (await import('./read')).readWrk2(text),
    },
  ],
  recipe: { command: ['sh', '-c', 'wrk -R 1000 --latency URL > "{out}/wrk.txt"'] },
};
