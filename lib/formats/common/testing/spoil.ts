import fc from 'fast-check';
import { expect } from 'vitest';
import { eventSchema } from '../../../model/event';
import { readFiles } from './trace';

/** Gives some of a file's fields the wrong type. It must still give sound events, or a reason that is no crash. */
export async function expectToReadSpoilt(text: string, file: string) {
  const records = file.endsWith('.jsonl') ? text.trim().split('\n') : [text];
  const wrong = fc.constantFrom(null, 7, true, '', 'constructor', [], {}, [null], { text: 1 }, undefined);
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 5, max: 40 }), fc.nat(40), wrong, async (every, start, value) => {
      let seen = start;
      const spoil = (key: string, item: unknown) => (key !== '' && ++seen % every === 0 ? value : item);
      const { transcripts, skipped } = await readFiles({
        run: records.map((record) => JSON.stringify(JSON.parse(record, spoil))).join('\n'),
      });
      expect(transcripts.length + skipped.length).toBeGreaterThan(0);
      for (const { events } of transcripts) for (const event of events) eventSchema.parse(event);
      const complaints = [...skipped, ...transcripts.flatMap(({ info }) => info.problems)];
      expect(JSON.stringify(complaints)).not.toMatch(/Cannot read prop|is not a function|is not iterable/);
    }),
    { seed: 4, numRuns: 20 },
  );
}
