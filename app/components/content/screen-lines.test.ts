import { expect, test } from 'vitest';
import { foldable, screenLines } from './screen-lines';

test('a redrawn line shows its last state, and link escapes go', () => {
  const output = '10%\r60%\r\x1b[32mdone\x1b[0m\r\n\x1b]8;;file:///a.ts\x07a.ts\x1b]8;;\x07\r\n';
  expect(screenLines(output)).toEqual(['\x1b[32mdone\x1b[0m', 'a.ts']);
});

test('escapes that choose a character set or a keypad go, as does the bell', () => {
  expect(screenLines('\x1b[1mno\x1b(B\x1b[m tests\x1b=\x07')).toEqual(['\x1b[1mno\x1b[m tests']);
});

test('a huge line folds in pieces that lose nothing', () => {
  const lines = ['short', '😀'.repeat(1000)];
  const pieces = foldable(lines);
  expect(pieces).toHaveLength(4);
  expect(pieces.join('')).toBe(`${lines.join('\n')}\n`);
});
