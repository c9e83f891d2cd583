import fc from 'fast-check';
import { expect, test } from 'vitest';
import { itemReader, PackedList, runsOf } from './packed-list';

test('a list reads as an array would, whatever was changed and when', () => {
  const step = fc.record({ pushes: fc.nat(900), from: fc.nat(), changes: fc.nat(300), text: fc.string() });
  const property = fc.property(fc.array(step, { maxLength: 10, size: 'max' }), (steps) => {
    const list = new PackedList();
    const plain = [];
    for (const { pushes, from, changes, text } of steps) {
      for (let count = 0; count <= pushes; count++) list.set(plain.length, plain[plain.push(`${plain.length}`) - 1]);
      for (let count = 0; count < changes; count++) {
        const place = (from + (count % 50)) % plain.length;
        plain[place] += text + count;
        list.change(place, (item) => item + text + count);
      }
    }
    const packed = structuredClone(list.finish());
    const itemAt = itemReader(packed);
    expect([...runsOf(packed)].flat()).toEqual(plain);
    expect(plain.map((_, place) => itemAt(plain.length - 1 - place))).toEqual(plain.toReversed());
    expect([itemAt(-1), itemAt(packed.length)]).toEqual([undefined, undefined]);
  });
  fc.assert(property, { seed: 4, numRuns: 30 });
});

test('a long list takes a fraction of its text, and keeps every character', () => {
  const list = new PackedList();
  const item = (place) => ({ place, text: '\ufeffGröße ✓ \ud83d \0 '.repeat(20) });
  for (let place = 0; place < 20_000; place++) list.push(item(place));
  const packed = list.finish();
  expect(packed.loose.length).toBeLessThanOrEqual(2048);
  expect(packed.pieces.reduce((sum, { buffer }) => sum + buffer.byteLength, 0)).toBeLessThan(20_000 * 40);
  const itemAt = itemReader(packed);
  expect(itemAt(5)).toEqual(item(5));
  expect(itemAt(5)).toBe(itemAt(5));
});
