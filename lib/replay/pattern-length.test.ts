import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => vi.unstubAllGlobals());

// Most are joined from lists that grow with each new tool, and a longer one runs several times slower.
test('no pattern that the engine builds is too long for V8 to optimise', async () => {
  const lengths: number[] = [];
  const construct = (Plain, args) => {
    const pattern = new Plain(...args);
    lengths.push(pattern.source.length);
    return pattern;
  };
  vi.stubGlobal('RegExp', new Proxy(RegExp, { construct }));
  const { READERS } = await import('../evidence/tools');
  const { turnOf } = await import('../evidence/testing/runs');
  for (const { read, failureSample = '' } of READERS) {
    read([failureSample]);
    turnOf({ command: 'make check', output: failureSample, exitCode: 1 }).stop().replay();
  }
  expect(lengths.length).toBeGreaterThan(READERS.length);
  expect(Math.max(...lengths)).toBeLessThanOrEqual(20 * 1024);
});
