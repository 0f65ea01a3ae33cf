import { describe, expect, it } from 'vitest';
import { readResultFile } from '../../../server/src/tools/read';
import { freeMemory } from '../../../server/src/workspace/memory';
import { fileOf } from '../../support/result-files';

const MB = 2 ** 20;
const read = (padding: string, free: number) =>
  readResultFile({
    ...fileOf('big.json', `[{"name":"a","value":1,"extra":${padding}}]`, MB),
    freeMemory: async () => free * MB,
  });

describe('a large document', () => {
  const text = `"${'x'.repeat(9 * MB)}"`;

  it('is read when it fits in memory', async () => {
    expect(await read(text, 100)).toMatchObject({ tool: 'custom' });
  });

  it.each([
    ['its text', text, 20],
    ['its values', `[${'{},'.repeat(3 * MB)}{}]`, 100],
  ])('is refused in one sentence when %s would not', async (_, padding, free) => {
    await expect(read(padding, free)).rejects.toThrow(`big.json: reading it would take more than the ${free} MB`);
  });

  it('is held against a limit that this process really has', () => {
    expect(freeMemory() / MB).toSatisfy((free: number) => free > 100 && Number.isFinite(free));
  });
});
