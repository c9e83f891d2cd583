import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { describe, expect, test } from 'vitest';
import { inputFromText, readTranscripts } from '../formats';
import { DEFAULT_SETTINGS } from '../model/default-settings';
import { MECHANISM_IDS } from '../model/words';
import { replay, startReplay } from './replay';
import { sceneAfter } from './scene';
import { script } from './testing/script';

const read = (name) => readFileSync(`public/examples/${name}`, 'utf8');
const examples = [];
for (const name of JSON.parse(read('index.json'))) {
  examples.push(...(await readTranscripts([inputFromText(name, read(name))])).transcripts);
}

const withoutHindsight = (fires) => fires.map(({ hindsight, ...fire }) => fire);
const gist = (fires) => fires.map(({ id, reason, message }) => ({ id, reason, message }));

test('the bundled examples are marked as such, and show every mechanism', () => {
  expect(examples.map(({ info }) => info.example)).toEqual([true, true, true, true]);
  const fired = examples.flatMap(({ info, events }) => replay(info, events).fires.map((fire) => fire.mechanism));
  expect(new Set(fired)).toEqual(new Set(MECHANISM_IDS));
});

describe.each(examples)('$info.project', ({ info, events }) => {
  const { fires } = replay(info, events);

  test('every prefix has exactly the fires that the whole has in it', () => {
    for (let length = 0; length <= events.length; length++) {
      const inPrefix = fires.filter((fire) => fire.index < length);
      expect(withoutHindsight(replay(info, events.slice(0, length)).fires)).toEqual(withoutHindsight(inPrefix));
    }
  });

  test('a replay that is saved and resumed at every event fires alike', () => {
    let state;
    const resumed = events.flatMap((event) => {
      const run = startReplay(info, {}, state);
      const fresh = run.push(event);
      state = deserialize(serialize(run.state));
      return fresh;
    });
    expect(withoutHindsight(resumed)).toEqual(withoutHindsight(fires));
  });

  test('a turn replayed alone, with what it inherits, fires alike', () => {
    const lastTurn = events.at(-1).turn;
    const earlier = startReplay(info);
    for (const event of events.filter(({ turn }) => turn < lastTurn)) earlier.push(event);
    const carried = JSON.parse(JSON.stringify(earlier.carried()));
    const alone = replay(
      info,
      events.filter(({ turn }) => turn === lastTurn),
      { carried },
    );
    expect(gist(alone.fires)).toEqual(gist(fires.filter(({ turn }) => turn === lastTurn)));
  });
});

test('a run with a brief and no prompt shows the brief as what was asked', () => {
  const run = script().emit({ type: 'notice', source: 'brief', text: 'Review the branch.' }).stop();
  expect(run.replay().stops[0].scene).toEqual({ prompt: 'Review the branch.', relayed: true, reply: 'Done.' });
  expect(run.prompt('And the tests?').stop().replay().stops[1].scene.relayed).toBeUndefined();
});

test('a turn that a lead began stays marked so when the user writes during it', () => {
  const scene = { prompt: 'Review the branch.', relayed: true as const, reply: 'Reading it.' };
  const written = { type: 'prompt' as const, text: 'Skip the docs.', moment: '', turn: 1 };
  expect(sceneAfter(scene, written)).toEqual({
    prompt: 'Review the branch.\n\nSkip the docs.',
    relayed: true,
    reply: '',
  });
});

describe('a scene keeps the end of the reply before', () => {
  const offered = (reply = 'Shall I drop the old table?') => script().prompt('Look at the schema.').stop(reply);
  const earlier = (run) => run.replay().stops.map(({ scene }) => scene.earlierReply);

  test.each(['yes', '좋아요', 'the second one'])('beside the short prompt "%s", for that turn alone', (prompt) => {
    const run = offered().prompt(prompt).stop('Dropped.').prompt('thanks').stop();
    expect(earlier(run)).toEqual([undefined, 'Shall I drop the old table?', 'Dropped.']);
  });

  test('and not beside a request that stands alone', () => {
    expect(earlier(offered().prompt('Add an index on the totals. '.repeat(4)).stop())).toEqual([undefined, undefined]);
  });

  test('from the start of a word', () => {
    const [, end] = earlier(
      offered(`${'Something unrelated. '.repeat(50)}Shall I?\n`)
        .prompt('yes')
        .stop(),
    );
    expect(end).toMatch(/^…(?:Something|unrelated\.) .{250,290} Shall I\?$/);
  });

  test('on a fire too', () => {
    const { fires } = offered().prompt('yes').shell('npm test', '', 1).stop().replay();
    const handBack = fires.find(({ mechanism }) => mechanism === 'hand-back');
    expect(handBack.scene.earlierReply).toBe('Shall I drop the old table?');
  });
});

describe('a red run', () => {
  const run = script()
    .prompt('Fix it')
    .shell('npm test', '', 1)
    .stop()
    .prompt('And now?')
    .shell('npm run lint', '', 1)
    .stop();
  const handBacks = (options?) => run.replay(options).fires.filter((fire) => fire.mechanism === 'hand-back');

  test('marks the fires that follow one which would have changed it', () => {
    expect(handBacks().map((fire) => fire.followsFire)).toEqual([false, true]);
  });

  test('stays quiet when the mechanism is switched off', () => {
    expect(handBacks({ settings: { ...DEFAULT_SETTINGS, off: ['hand-back'] } })).toEqual([]);
  });

  test('takes the latest correction of an outcome, in any order of the log', () => {
    const { moment, position, key } = run.replay().checks[0];
    const entry = (id, at, outcome) => ({
      id,
      at,
      outcome,
      moment,
      position,
      key,
      reviewer: 'r1',
      transcriptId: 'script',
    });
    const [set, withdrawn] = [entry('b', '2026-12-01T10:00:00Z', 'passed'), entry('a', '2026-12-01T11:00:00Z', null)];
    expect(handBacks({ corrections: [set] }).map((fire) => fire.turn)).toEqual([2]);
    expect(handBacks({ corrections: [withdrawn, set] }).map((fire) => fire.turn)).toEqual([1, 2]);
  });
});
