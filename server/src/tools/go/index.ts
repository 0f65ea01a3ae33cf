import type { Tool } from '../tool';

const GO_EVENT = /^\s*\{.{0,200}"Action"\s*:\s*"(?:start|run|output|build-output|build-fail|pass|fail|skip)"/m;
const GO_OUTPUT =
  /^[^\S\n]*(?:goos: \w|Benchmark\S*\s+\d+\s+\S+\s\S+\/op\b|--- FAIL: Benchmark|(?:ok|FAIL)[^\S\n]+\S+[^\S\n]+(?:[\d.]+s|\(cached\)|\[\w+ failed\]))/m;

export const go: Tool = {
  name: 'go',
  title: '`go test -bench`',
  sections: ['benchmarks.timing', 'benchmarks.alloc'],
  formats: [
    {
      kind: 'stream',
      matches: (start) => GO_EVENT.test(start),
      read: async (content) => (await import('./read')).readGoEvents(content),
    },
    {
      kind: 'text',
      matches: (text) => GO_OUTPUT.test(text),
      read: async (text) => (await import('./read')).readGoText(text),
    },
  ],
  loadSetup: async () => (await import('./setup')).setup,
  loadLocator: async () => (await import('./locate')).locator,
  loadSelector: async () => (await import('./select')).selector,
  groupOf: ({ origin }) => (origin?.kind === 'go' && origin.package ? `${origin.package}.` : undefined),
  recipe: { command: ['go', 'test', '-run', '^$', '-bench', '.', '-benchmem', '-count', '6', './...'] },
};
