import { at, textOf } from '../../results/input/json';
import { firstLineHas, has } from '../signs';
import type { Tool } from '../tool';

export const qlog: Tool = {
  name: 'qlog',
  title: 'qlog',
  sections: ['quic.flow'],
  formats: [
    {
      kind: 'stream',
      matches: (start) => start.trimStart().startsWith('\x1e'),
      read: async (content) => (await import('./read')).readQlogRecords(content, '\x1e'),
    },
    {
      kind: 'stream',
      matches: (start) => firstLineHas(start, /"(qlog_version|file_schema)"\s*:/, /"trace"\s*:/),
      read: async (content) => (await import('./read')).readQlogRecords(content, '\n'),
    },
    {
      kind: 'json',
      matches: (json) =>
        has(json, 'qlog_version') || (textOf(at(json, 'file_schema')) ?? '').startsWith('urn:ietf:params:qlog:'),
      read: async (json) => (await import('./read')).readQlogDocument(json),
    },
  ],
  recipe: { command: ['env', 'QLOGDIR={out}', 'COMMAND'] },
};
