import { expect, test } from 'vitest';
import { inputFromText, readTranscripts } from '../../formats';
import { isFailure } from '../../model/check';
import { runsOf } from '../../model/packed-list';
import { replay } from '../../replay/replay';
import { streamReplay } from '../../replay/stream';
import { longRun } from '../../replay/testing/long-run';
import { Outliner } from './outliner';

const plain = (value) => JSON.parse(JSON.stringify(value));

test.each([3, 700])('the outline of a run of %i turns holds all that a whole replay does', async (turns) => {
  const { transcripts } = await readTranscripts([inputFromText('long.json', JSON.stringify(longRun(turns)))]);
  const [{ info, events }] = transcripts;
  const outliner = new Outliner();
  const run = streamReplay(info, {}, outliner);
  for (const event of events) {
    outliner.event(event);
    run.push(event);
  }
  run.finish(info);
  const outline = outliner.finish();
  const whole = replay(info, events);
  const rows = [...runsOf(outline.rows)].flat();

  expect(outline.rows.pieces.length > 0).toBe(turns > 3);
  expect(rows.map(({ index }) => events[index])).toEqual(events.filter(({ type }) => type !== 'result'));
  for (const { index, pair } of rows.filter(({ type }) => type === 'call')) {
    expect(events[pair]).toMatchObject({ type: 'result', callId: events[index].callId });
    expect(outline.rowOfEvent[pair]).toBe(outline.rowOfEvent[index]);
  }
  expect(plain(rows.flatMap(({ checks }) => checks))).toEqual(plain(whole.checks));
  const byId = (fires) => plain(Object.fromEntries(fires.map((fire) => [fire.id, fire])));
  expect(byId(rows.flatMap(({ fires }) => fires))).toEqual(byId(whole.fires));
  expect(plain([...runsOf(outline.findings)].flat())).toEqual(plain(whole.findings));

  const where = (wanted) => rows.flatMap((row, at) => (wanted(row) ? at : []));
  expect(outline.marks).toMatchObject({
    failures: where(({ checks }) => checks.some(isFailure)),
    fires: where(({ fires }) => fires.length > 0),
    stops: where(({ type }) => type === 'stop'),
    edits: where(({ index }) => events[index].action?.kind === 'edit'),
  });
  // The build was unread until its job ended.
  expect(outline.marks.failures[0]).toBe(1);
  expect(outline.firstUnread.size).toBe(0);
});
