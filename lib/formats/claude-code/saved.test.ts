import { describe, expect, it } from 'vitest';
import { lines, readFiles, readRun } from '../common/testing/trace';
import { answers, callId, calls, notifies, runs, saved, says, user } from '../testing/claude';

const OLD = { version: '2.1.20' };
const trace = async (records: Record<string, unknown>[], common = {}) => (await readRun(saved(records, common))).trace;
const thinks = says('', 'end_turn', { content: [{ type: 'thinking', thinking: '' }] });
const attached = (attachment: object) => ({ type: 'attachment', attachment });

describe('prompts', () => {
  it('takes the words out of the wrappers around them', async () => {
    const opened = { type: 'text', text: '<ide_opened_file>The user opened cart.py</ide_opened_file>' };
    const asked = { type: 'text', text: '<system-reminder>Be brief.</system-reminder>\nFix the cart' };
    const { info, trace } = await readRun(saved([user([opened, asked]), says('Done.')]));
    expect([info.title, trace[0]]).toEqual(['Fix the cart', 'prompt: Fix the cart']);
  });

  it('keeps the list of files that were attached with no words, and moves no moment for it', async () => {
    const [setting, list] = ['You work in a workspace.', 'The user has attached these files.\n- plan.md'];
    const read = (...blocks: string[]) =>
      readRun(
        saved([
          user(blocks.map((block) => `<system_instruction>\n${block}\n</system_instruction>\n`).join('')),
          says('Done.'),
        ]),
      );
    const [bare, listed] = [await read(setting), await read(setting, list)];
    expect(listed.events[0]).toMatchObject({ type: 'notice', source: 'task', text: list });
    expect(listed.events.slice(1)).toEqual(bare.events);
    expect(listed.info.id).toBe(bare.info.id);
  });

  it.each([
    ['notice task', user(notifies('b1', 'completed', 'Agent finished'))],
    ['notice stop-hook', user('Stop hook feedback:\nThe tests failed.', { isMeta: true })],
    ['compaction: So far…', user('So far…', { isCompactSummary: true })],
    ['notice user-shell', user('<bash-input>ls</bash-input>')],
    ['notice system', user('Base directory for this skill', { isMeta: true })],
    ['notice task', user('Keep going', { origin: { kind: 'auto-continuation' } })],
    ['notice task', user('Another Claude session sent a message:\n<teammate-message>Idle</teammate-message>')],
    ['notice task', user('{"task_id":"a1","description":"Review","task_type":"local_agent"}')],
    ['notice task', user('{"task_id":"a1","tool_use_id":"toolu_1","description":"Review"}')],
  ])('starts no turn on %s', async (expected, record) => {
    const { events, trace } = await readRun(saved([user('Go'), says('Done.'), record, says('Again.')]));
    expect(trace.slice(2, 4)).toEqual(['stop', expected]);
    expect(events.at(-1)).toMatchObject({ type: 'stop', turn: 1 });
  });

  it('keeps text typed during a tool run in its turn, once', async () => {
    const queued = attached({ type: 'queued_command', prompt: 'Use pnpm' });
    const queue = ['enqueue', 'remove'].map((operation) => ({
      type: 'queue-operation',
      operation,
      content: 'Use pnpm',
    }));
    for (const [between, common] of [
      [[...queue, queued], {}],
      [queue, OLD],
      [[...queue, queued], OLD],
    ] as const) {
      const found = await trace([user('Go'), ...runs('ls', 'a'), ...between, says('Done.')], common);
      expect(found).toEqual(['prompt: Go', '$ ls', 'ok 0: a', 'aside: Use pnpm', 'reply: Done.', 'stop']);
    }
  });

  it('takes a slash command for a prompt only if the agent works on it', async () => {
    const command = (name: string, args = '') =>
      user(`<command-name>/${name}</command-name><command-args>${args}</command-args>`);
    const printed = user('<local-command-stdout>Set</local-command-stdout>');
    const body = user('Review this.', { isMeta: true });
    expect(await trace([command('model'), printed, command('review', '12'), body, says('Fine.')])).toEqual([
      'notice system',
      'prompt: /review 12',
      'reply: Fine.',
      'stop',
    ]);
  });
});

describe('stops', () => {
  const stops = async (records: Record<string, unknown>[], common = {}) =>
    (await trace([user('Go'), ...records], common)).filter((line) => line.startsWith('stop'));

  it('gives one stop to a reply that is split over records', async () => {
    const parts = ['One.', 'Two.'].map((text) => says(text, 'end_turn', { id: 'msg_1' }));
    expect(await stops([...parts, { type: 'system', subtype: 'turn_duration' }])).toEqual(['stop']);
  });

  it.each([
    ['a call', [calls('a', 'Bash', { command: 'ls' })]],
    ['a reply that is not marked', [says('Done.', null)]],
    ['an interruption', [says('Half', null), user('[Request interrupted by user]'), user('No')]],
    [
      'a usage limit',
      [...runs('ls', 'a'), says('Limit reached', 'stop_sequence', { model: '<synthetic>' }), user('On')],
    ],
    ['thinking alone', [...runs('ls', 'a'), thinks, says('API Error', null, { model: '<synthetic>' })]],
    [
      'an automatic compaction',
      [says('Rewriting it.', null), user('So far…', { isCompactSummary: true }), ...runs('ls', 'a')],
    ],
    ['a reply whose call never came', [says('Running it.', 'tool_use'), user('Hello?')]],
  ])('sees none after %s', async (_what, records) => {
    expect(await stops(records)).toEqual([]);
  });

  it("takes a team's duration for no stop if the agent goes on, and keeps the real stop's moment", async () => {
    const marked = [...runs('ls', 'a'), { type: 'system', subtype: 'turn_duration' }];
    const { events } = await readRun(saved([user('Go'), ...marked, says('Done.')]));
    expect(events.filter(({ type }) => type === 'stop').map(({ moment }) => moment)).toEqual(['e853fcdb01406de7']);
    expect(await stops(marked)).toEqual(['stop']);
    expect(await stops([...marked, user('More'), says('Done.')])).toEqual(['stop', 'stop']);
  });

  it('infers them in versions that mark none', async () => {
    const done = says('Done. Let me know what you think.', null);
    expect(await stops([done, user('More'), done], OLD)).toEqual(['stop?', 'stop?']);
    expect(await stops([done, user(notifies('b1', 'completed', 'x')), done], OLD)).toEqual(['stop?', 'stop?']);
    expect(await stops([done, { type: 'progress', data: { hookEvent: 'Stop' } }], OLD)).toEqual(['stop']);
  });

  it.each(['Running the tests:', 'That is the cause. Let me fix it.'])('infers none from a last %j', async (text) => {
    expect(await stops([says(text, null)], OLD)).toEqual([]);
  });

  it('takes an unmarked reply that leads into a call for a run that was ended, where stops are marked', async () => {
    const marked = [says('Done.', null), { type: 'system', subtype: 'stop_hook_summary' }, user('More')];
    const rest = (text: string) => [says(text, null), user('Not that'), says('Fine.', null)];
    expect((await trace([user('Go'), ...marked, ...rest('Let me fix the mock.')], OLD)).slice(4, 7)).toEqual([
      'reply: Let me fix the mock.',
      'notice interrupt',
      'prompt: Not that',
    ]);
    expect(await stops([...marked, ...rest('The mock is fixed.')], OLD)).toEqual(['stop', 'stop?', 'stop?']);
    const markedLate = [marked[0], marked[2], marked[1]];
    expect(await stops([...markedLate, ...rest('Let me fix the mock.')], OLD)).toEqual(['stop?', 'stop?']);
    expect(await stops(rest('Let me fix the mock.'), OLD)).toEqual(['stop?', 'stop?']);
    expect(await stops([says('Let me fix the mock.'), user('Not that')])).toEqual(['stop']);
  });

  it.each([
    user('Stop hook feedback:\nThe tests failed.', { isMeta: true }),
    attached({ type: 'hook_additional_context', hookEvent: 'Stop', content: 'The tests failed.' }),
  ])('takes the words of a Stop hook for a mark, whatever the reply leads into', async (hook) => {
    expect(await stops([says('Let me fix the mock.', null), hook])).toEqual(['stop']);
  });

  it('infers none where the last line is half written', async () => {
    const { trace } = await readRun(`${saved([user('Go'), says('Found it.', null)], OLD)}{"type":"assis`);
    expect(trace.at(-1)).toBe('reply: Found it.');
  });
});

describe('commands', () => {
  it('reads one that is run again by its alias, and keeps the moments after it', async () => {
    const again = (alias) => [calls('again', 'Bash', { rerun: alias }), answers('again', 'fine\n[rerun: b2]', {})];
    const first = runs('make test', 'Exit code 2\nbroken\n[rerun: b1]', undefined, true);
    const { trace, events } = await readRun(saved([user('Go'), ...first, ...again('b1'), says('Done.')]));
    expect(events.at(-1).moment).toBe('b8768e4f35416b43');
    expect(trace.slice(3, 5)).toEqual(['$ make test', 'ok 0: fine']);
    expect(events[3]).not.toHaveProperty('linksAsOther');
    expect((await readRun(saved([user('Go'), ...first, ...again('b7')]))).events[3].action.kind).toBe('other');
  });

  it("takes news from a pull request's checks for no prompt", async () => {
    const news = user('<ci-monitor-event>The lint job is red.</ci-monitor-event>');
    expect((await trace([user('Go'), says('Done.'), news])).at(-1)).toBe('notice task');
  });

  const big = '<persisted-output>\nOutput too large.\n\nPreview (first 2KB):\nstart\n</persisted-output>';
  it.each([
    ['ok 0: fine', runs('make', 'fine\nShell cwd was reset to /srv/shop')],
    ['ok 0: fine', runs('make', 'fine\n[result-id: r55]')],
    ['error 2: broken', runs('make', 'Exit code 2\nbroken', 'Error', true)],
    ['ok 0: Exit code 2', runs('cat log', 'Exit code 2')],
    ['ok 1:', runs('make | grep x', '', { stdout: '', returnCodeInterpretation: 'No matches found' })],
    ['ok:', runs('make | grep x', '', null)],
    ['denied: Lint failed', runs('git commit', 'Lint failed', 'Error', true)],
    ['timeout: Command timed out after 2m', runs('make', 'Exit code 143\nCommand timed out after 2m', 'Error', true)],
    ['interrupted: half', runs('make', 'half', { stdout: 'half', interrupted: true })],
    ['ok 0: start and end', runs('make', big, { stdout: 'start and end', persistedOutputSize: 13 })],
  ])('reads %j', async (expected, records) => {
    expect((await trace(records))[1]).toBe(expected);
  });

  // As 1.0.24, 1.0.60, 1.0.128, 2.0.29 and 2.0.30 answered a scripted model.
  it.each([
    ['error', '1.0.24', 'Error'],
    ['error', '2.0.29', 'err\n\nout'],
    ['error', '1.0.128', 'Command contains no tests\nFAILED'],
    ['denied', '1.0.24', "ERROR: cd to '/usr' was blocked. For security, Claude Code may only change directories"],
    ['denied', '1.0.60', 'Bash operation blocked by hook:\n- Use make'],
    ['denied', '1.0.128', "cd in '/usr' was blocked. For security, Claude Code may only change directories"],
    ['denied', '1.0.128', 'Command contains $() command substitution'],
    [
      'denied',
      '1.0.128',
      'This Bash command contains multiple operations. The following part requires approval: npm test',
    ],
    ['denied', '2.0.30', 'Use make'],
  ])('reads a flagged answer with no exit code as %s in %s: %j', async (status, version, text) => {
    expect((await trace(runs('make', text, 'Error', true), { version }))[1]).toBe(`${status}: ${text}`);
  });

  it('follows a background command through polls and its notification', async () => {
    const found = await trace([
      ...runs('make test', 'Command running in background with ID: b1.', { stdout: '', backgroundTaskId: 'b1' }),
      calls('poll', 'TaskOutput', { task_id: 'b1' }),
      answers('poll', '<status>running</status>\n\n<output>\n..</output>'),
      user(notifies('b1', 'failed', 'Background command "see exit code 0" failed with exit code 2')),
      calls('read', 'Read', { file_path: '/tmp/tasks/b1.output' }),
      answers('read', '1\t..F'),
    ]);
    expect(found.slice(1)).toEqual([
      'running (b1):',
      'poll b1',
      'running (b1): ..',
      'notice task',
      'job error 2 (b1):',
      'poll b1',
      'error 2 (b1): ..F',
    ]);
  });

  it('pairs a result that precedes its call, and reads a repeated record once', async () => {
    const text = saved(runs('make', 'Exit code 1\nno', 'Error', true).reverse());
    expect((await readRun(text + text)).trace).toEqual(['$ make', 'error 1: no']);
  });

  it('keeps the end of long output, mends half a surrogate pair and drops pictures', async () => {
    const picture = { type: 'image', source: { type: 'base64', data: 'A'.repeat(5000) } };
    const { events } = await readRun(
      saved([
        ...runs('make', `first\n${'noise é\n'.repeat(1_200_000)}\udcb2 last`, null),
        calls('look', 'Read', { file_path: 'a.png' }),
        answers('look', [picture]),
        ...runs('cat a.css', `url(data:image/png;base64,${'A'.repeat(5000)})`),
      ]),
    );
    const outputs = events.flatMap((event) => (event.type === 'result' ? event.output : []));
    expect(outputs[0]).toMatch(/^first\n(noise é\n)+\[… truncated …\]\n(noise é\n)+\ufffd last$/);
    expect(outputs[0]!.length).toBeLessThan(201_000);
    expect(events[1]).toMatchObject({ truncated: true });
    expect(outputs.slice(1)).toEqual(['[image]', 'url(data:image/png;base64,…)']);
  });
});

it('counts records that it does not know by type, and reads on', async () => {
  const odd = lines({ type: 'novel' }, { type: 'novel' }, { type: '__proto__' }, { type: 'user' }, { type: 'mode' });
  const { info, trace } = await readRun(odd + saved([user('Go', { uuid: undefined, timestamp: undefined })]));
  expect(trace).toEqual(['prompt: Go']);
  expect(JSON.stringify(info.unknownRecords)).toBe('{"novel":2,"__proto__":1,"user without message":1}');
  expect(info.problems).toEqual([]);
});

it('takes a link to a frame for bookkeeping', async () => {
  const { info, trace } = await readRun(saved([user('Go')]) + lines({ type: 'frame-link' }));
  expect([trace, info.unknownRecords]).toEqual([['prompt: Go'], {}]);
});

it('finds a run behind hundreds of summaries, and calls a file of nothing else empty', async () => {
  const summaries = lines({ type: 'summary', summary: 'Cart', leafUuid: 'a' }).repeat(300);
  expect((await readRun(summaries + saved([user('Go')]))).trace).toEqual(['prompt: Go']);
  expect((await readFiles({ 'a.jsonl': summaries })).skipped).toMatchObject([{ cause: 'empty' }]);
});

describe('stream-json', () => {
  const init = { type: 'system', subtype: 'init', session_id: 's' };
  const end = { type: 'result', subtype: 'success', session_id: 's', result: 'Done.' };

  it('starts a turn at each init, and sees no stop in an error', async () => {
    const failed = { ...end, subtype: 'error_max_turns', is_error: true };
    const { events, trace } = await readRun(lines(init, says('Done.', null), end, init, says('Hm.', null), failed));
    expect(trace).toEqual(['reply: Done.', 'stop', 'reply: Hm.', 'notice error']);
    expect(events.at(-1)!.turn).toBe(2);
  });

  const news = (tool_use_id: string) => ({ ...init, subtype: 'task_notification', tool_use_id, summary: 'Over.' });
  const turnsOf = async (...records: object[]) =>
    (await readRun(lines(init, ...records))).events.filter(({ type }) => type === 'stop').map(({ turn }) => turn);
  const closes = [says('Done.', null), end];

  it('takes no news from a slow call in the foreground', async () => {
    const work = [calls('c', 'Bash', { command: 'make' }), news(callId('c')), answers('c', 'built'), ...closes];
    expect((await readRun(lines(init, ...work))).trace).toEqual(['$ make', 'ok 0: built', 'reply: Done.', 'stop']);
  });

  it('goes on with a turn only for news that the agent has yet to hear', async () => {
    const heard = [calls('c', 'Bash', { command: 'make' }), news('job'), answers('c', 'built')];
    expect(await turnsOf(...heard, ...closes, init, ...closes)).toEqual([1, 2]);
    expect(await turnsOf(...closes, news('job'), init, ...closes)).toEqual([1, 1]);
  });

  it('reads the bare result that --output-format json prints', async () => {
    expect((await readRun(end)).trace).toEqual(['reply: Done.', 'stop']);
  });
});
