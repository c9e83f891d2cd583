import { expect, test } from 'vitest';
import { wordsOf } from './words';

test.each([
  ['Don’t retry — it’s 2× slower…', ['don', 't', 'retry', 'it', 's', '2', 'slower']],
  ['parse→check ✅ done', ['parse', 'check', 'done']],
  ['Café — ＡＰＩ ﬁle', ['café', 'api', 'file']],
])('%s', (text, words) => {
  expect(wordsOf(text)).toEqual(words);
});

test('a sign parts words alike, whether or not the text also has a letter beyond ASCII', () => {
  const signs = Array.from({ length: 0x800 }, (_, at) => String.fromCharCode(0x2000 + at));
  const differing = signs.filter((sign) => `${wordsOf(`a${sign}B`)},é` !== `${wordsOf(`a${sign}B é`)}`);
  expect(differing).toEqual([]);
});
