import { expect, test } from 'vitest';
import { TSC_FAIL } from '../evidence/testing/outputs';
import { QuestionPacker, questionsIn } from './packed-questions';
import { streamReplay } from './stream';
import { script } from './testing/script';

test('questions that are handed over and packed are those that a whole replay keeps', () => {
  const run = script();
  for (let at = 0; at < 300; at++) {
    run.prompt(`Mend part ${at}, and do not touch the café's \ud83d menu.`).edit(`src/part-${at}.ts`);
    run.shell('tsc', TSC_FAIL, 2).stop(`Part ${at} is done.`);
  }
  const packer = new QuestionPacker();
  const replay = streamReplay(run.info, { questions: true, lean: true }, { questions: (some) => packer.add(some) });
  replay.pushAll(run.events);
  expect(replay.finish(run.info).questions).toEqual([]);

  const pieces = packer.finish();
  const groups = pieces.flatMap(questionsIn);
  const kept = run.replay({ questions: true }).questions;
  expect(pieces.length).toBeGreaterThan(2);
  // A question that comes again is the planner's to pass over.
  const once = [...new Map(groups.flat().map((question) => [question.id, question])).values()];
  expect(once).toEqual(JSON.parse(JSON.stringify(kept)));
  const onAnEdit = groups.find((group) => group.some(({ topic }) => topic === 'scope-creep'));
  expect(onAnEdit.map(({ topic }) => topic)).toContain('placeholder-code');
  expect(Buffer.concat(pieces).length).toBeLessThan(JSON.stringify(kept).length / 10);
});
