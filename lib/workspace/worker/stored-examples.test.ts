import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { awkwardDesk } from '../../datasets/testing/desk';
import { writeEntries } from '../storage/journal';
import { listExamples, storedExample } from './stored-examples';

test('the page is given examples without their events, and the rows that the whole ones make', async () => {
  const { examples } = await awkwardDesk().export();
  const entries = examples.map((document) => ({ id: document.id, document }));
  await writeEntries('examples', [...entries, { id: 'damaged' }]);
  const sound = [];
  const damaged = await listExamples((some) => void sound.push(...some));
  expect([sound.length, damaged]).toEqual([examples.length, 1]);
  for (const { id, kept, standIn } of sound) {
    const whole = examples.find((example) => example.id === id);
    expect(kept).toMatchObject({ id, moment: whole.moment, hasFire: whole.fire !== null });
    expect(kept.input).toBeUndefined();
    expect(standIn.summary.counts.events).toBe(whole.input.events.length);
    expect(await storedExample(id)).toEqual(whole);
  }
  await expect(storedExample('absent')).rejects.toThrow('has just been deleted');
});
