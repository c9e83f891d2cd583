// What the recordings do not hold: older versions, other systems and rarer turns. The shapes are those of public chats.
import { describe, expect, it } from 'vitest';
import { lines, readFiles, readRun } from '../common/testing/trace';

const uri = (path) => ({ scheme: 'file', path });
const said = (value) => ({ value, baseUri: uri('/c:/shop/') });
let ids = 0;
const used = (toolId, more = {}) => ({
  kind: 'toolInvocationSerialized',
  toolId,
  toolCallId: `panel-${++ids}`,
  isConfirmed: true,
  ...more,
});
const ran = (original, shown = {}, more = {}) =>
  used('run_in_terminal', { toolSpecificData: { kind: 'terminal', commandLine: { original }, ...shown }, ...more });
const edited = (path) => ({ kind: 'textEditGroup', uri: uri(path), edits: [[{ text: 'new' }], []] });

/** Each call is `[tool, arguments, answer]`. */
function request(text, response, calls = [], more = {}) {
  const toolCalls = calls.map(([name, args], at) => ({ id: `call_${at}`, name, arguments: JSON.stringify(args) }));
  const answers = calls.map(([, , value], at) => [
    `call_${at}`,
    value === undefined ? value : { content: [{ value }] },
  ]);
  const metadata = {
    toolCallRounds: [
      { id: 'round', toolCalls },
      { id: 'last', toolCalls: [] },
    ],
    toolCallResults: Object.fromEntries(answers),
  };
  return { requestId: `request_${++ids}`, message: { text }, response, result: { metadata }, ...more };
}
const chat = (...requests) => ({ responderUsername: 'GitHub Copilot', requests });
const traceOf = async (...requests) => (await readRun(chat(...requests))).trace;
const WROTE = 'The following files were successfully edited:\nc:\\shop\\b.js\n';

describe('where the panel has ids of its own', () => {
  it('pairs calls in order, past one that was never shown', async () => {
    const calls = [
      ['create_file', { filePath: 'a.js' }, 'ERROR while calling tool: Invalid input path: a.js.'],
      ['run_in_terminal', { command: 'tsc' }, 'bad\n\n\nCommand exited with code 2'],
      ['create_file', { filePath: 'c:\\shop\\b.js' }, WROTE],
      ['create_file', { filePath: 'c:\\shop\\c.js' }, 'ERROR while calling tool: File already exists.'],
    ];
    const parts = [ran('tsc'), used('copilot_createFile'), edited('/c:/shop/b.js'), used('copilot_createFile')];
    expect((await traceOf(request('Go', parts, calls))).map((line) => line.split('\n')[0].slice(0, 24))).toEqual([
      ...['prompt: Go', '$ tsc', 'error 2: bad'],
      ...['create c:\\shop\\b.js', 'ok: The following files ', 'create c:\\shop\\c.js', 'error: ERROR while calli'],
      'stop',
    ]);
  });

  it("pairs them beside others that have the model's ids", async () => {
    const calls = ['one', 'two'].map((answer) => ['run_in_terminal', {}, answer]);
    const trace = await traceOf(request('Go', [ran('a'), ran('b', {}, { toolCallId: 'call_1' })], calls));
    expect(trace.slice(1, 5)).toEqual(['$ a', 'ok: one', '$ b', 'ok: two']);
  });

  it('takes "Continue" for no prompt and the limit for no stop, and finds the call that it held back', async () => {
    const limit = { kind: 'confirmation', title: 'Continue to iterate?' };
    const trace = await traceOf(
      request('Go', [said('Now the file.'), limit], [['read_file', { filePath: 'held.js' }]]),
      request(
        '@agent Continue: "Continue to iterate?"',
        [used('copilot_readFile'), used('copilot_readFile'), said('Done.')],
        [['read_file', { filePath: 'next.js' }, 'text']],
        { confirmation: 'Continue' },
      ),
    );
    expect(trace).toEqual([
      ...['prompt: Go', 'reply: Now the file.', 'notice interrupt', 'notice system'],
      ...['read held.js', 'ok:', 'read next.js', 'ok: text', 'reply: Done.', 'stop'],
    ]);
  });

  it("gives a subagent's steps to the latest call that started one", async () => {
    const start = used('runSubagent');
    const trace = await traceOf(
      request('Go', [start, ran('tsc', {}, { fromSubAgent: true })], [['runSubagent', {}, 'Fine']]),
    );
    expect(trace.slice(1)).toEqual([
      'delegate',
      `[${start.toolCallId}] $ tsc`,
      `[${start.toolCallId}] ok:`,
      'ok: Fine',
      'stop',
    ]);
  });
});

describe('a command', () => {
  const read = async (shown, answer, more) => {
    const calls = answer === undefined ? [] : [['run_in_terminal', {}, answer]];
    return readRun(chat(request('Go', [ran('cd web && tsc', shown, more)], calls)));
  };

  it.each([
    [
      'Note: The tool simplified the command to `tsc`, and this is the output of running that command instead:\nbad\n',
      'ok: bad',
    ],
    ['\n\n\nCommand produced no output\nCommand exited with code 1', 'error 1:'],
    ['Command exited with code 1', 'error 1:'],
    ['Command is running in terminal with ID=ab-12', 'running (ab-12):'],
    [
      'Note: The tool simplified the command to `tsc`, and that command is now running in terminal with ID=ab-12',
      'running (ab-12):',
    ],
    ["The terminal command 'tsc' was not executed.", "denied: The terminal command 'tsc' was not executed."],
    ['ERROR while calling tool: The terminal was closed', 'denied: ERROR while calling tool: The terminal was closed'],
    ['ERROR: 2 tests failed\n\nCommand exited with code 1', 'error 1: ERROR: 2 tests failed'],
  ])('that is answered %j', async (answer, result) => expect((await read({}, answer)).trace[2]).toBe(result));

  it('whose output was not saved is not taken for silent', async () => {
    expect((await read({})).events[2]).toMatchObject({ status: 'ok', output: '', truncated: true });
  });

  it('that is still waiting for leave has no result', async () => {
    const waiting = request('Go', [ran('tsc', {}, { isConfirmed: undefined })], [], { result: undefined });
    expect(await traceOf(waiting)).toEqual(['prompt: Go', '$ tsc']);
  });

  it('is the one that the user made of it', async () => {
    expect((await read({ commandLine: { original: 'rm -r .', userEdited: 'rm a' } })).trace[1]).toBe('$ rm a');
  });

  it('goes on after a failure where VS Code has typed `;` for `&&`', async () => {
    const { events } = await read({ language: 'pwsh', commandLine: { original: 'a && b', toolEdited: 'a ; b' } });
    expect(events[1].action).toMatchObject({ command: 'a ; b', dialect: 'powershell' });
  });

  it("starts where the terminal is seen to be, or in the project's folder if it needs a new one", async () => {
    const seenAt = (path, scheme = 'file') => ({ cwd: { scheme, path }, terminalCommandState: { exitCode: 0 } });
    const parts = [
      ...[said('So.'), ran('a', seenAt('/c:/shop/web')), ran('b', seenAt('/c:/shop'))],
      ...[ran('c', seenAt('/c:/shop', 'vscode-remote')), ran('d', { isBackground: true }), ran('e')],
      ...[ran('f', { didContinueInBackground: true }), ran('g')],
    ];
    const { events } = await readRun(chat(request('Go', parts)));
    const folders = events.filter(({ type }) => type === 'call').map(({ action }) => action.cwd ?? 'followed');
    expect(folders).toEqual(['c:/shop/web', 'c:/shop', 'followed', 'c:/shop', 'followed', 'followed', 'c:/shop']);
  });
});

it('reads Copilot CLI as the panel shows it', async () => {
  const cli = (original) => ran(original, { language: 'shellscript' }, { toolId: 'powershell', startedAt: 1.8e12 });
  const edit = { kind: 'externalEdit', editKind: 'create', uri: uri('/C:/shop/a.js') };
  const view = used('view', { invocationMessage: { value: 'Read [](file:///c%3A/shop/a%20b.js)' } });
  const { events, trace } = await readRun(chat(request('Go', [cli('cd web'), view, used('apply_patch'), edit])));
  expect(events[1]).toMatchObject({ at: '2027-01-15T08:00:00.000Z', action: { dialect: 'powershell', cwd: '.' } });
  expect(trace.slice(3, 6)).toEqual(['read c:/shop/a b.js', 'ok:', 'create C:/shop/a.js']);
});

describe('a request', () => {
  it.each([
    ['cancelled', { isCanceled: true }, 'notice interrupt'],
    ['failed', { result: { errorDetails: { message: 'Rate limit' } } }, 'notice error'],
    ['under way', { modelState: { value: 0 } }, 'reply: Done.'],
    ['from before there were results', { result: undefined }, 'stop'],
  ])('that is %s', async (_state, more, last) => {
    expect((await traceOf(request('Go', [said('Done.')], [], more))).at(-1)).toBe(last);
  });

  it('that ends at a result has given way to a prompt in mid-turn, unless the model had its say', async () => {
    const [first, next] = [request('Go', [ran('tsc')], [['run_in_terminal', {}, '']]), request('Skip the docs', [])];
    expect((await traceOf(first, next)).slice(3)).toEqual(['stop', 'prompt: Skip the docs']);
    first.result.metadata.toolCallRounds.pop();
    expect((await traceOf(first, next)).slice(3, 4)).toEqual(['aside: Skip the docs']);
  });

  it("keeps a reply whole around its links, and stops there though Copilot's own plan follows", async () => {
    const link = { kind: 'inlineReference', inlineReference: uri('/c:/shop/cart.js') };
    const parts = [said('I mended '), link, said(', and it passes.'), used('manage_todo_list')];
    expect(await traceOf(request('Go', parts))).toEqual([
      'prompt: Go',
      'reply: I mended `cart.js`, and it passes.',
      'stop',
    ]);
  });

  it('in Edit mode changes files with no tool', async () => {
    const parts = [
      said('Here it is.\n````\n'),
      { kind: 'codeblockUri', isEdit: true },
      edited('/c:/shop/a.js'),
      said('\n````\n'),
      said('Done.'),
    ];
    expect((await traceOf(request('Go', parts))).slice(1)).toEqual([
      ...['reply: Here it is.', 'update c:/shop/a.js', 'ok:', 'reply: Done.', 'stop'],
    ]);
  });

  it("on autopilot ends with its last tool's summary", async () => {
    const calls = [
      ['run_in_terminal', {}, ''],
      ['task_complete', { summary: 'All green.' }, ''],
    ];
    const made = request('Go', [ran('tsc'), used('task_complete')], calls);
    made.result.metadata.toolCallRounds.pop();
    const trace = await traceOf(made);
    expect(trace.slice(3)).toEqual(['reply: All green.', 'stop']);
  });

  it('has its summary after the round that it ends at', async () => {
    const made = request('Go', [ran('tsc'), said('Done.')], [['run_in_terminal', {}, 'fine']]);
    made.result.metadata.summary = { toolCallRoundId: 'round', text: 'So far' };
    expect((await traceOf(made)).slice(2, 5)).toEqual(['ok: fine', 'compaction: So far', 'reply: Done.']);
  });

  it('counts a part that it does not know', async () => {
    const { info } = await readRun(chat(request('Go', [{ kind: 'hologram' }])));
    expect(info.unknownRecords).toEqual({ 'part/hologram': 1 });
  });
});

describe('a log', () => {
  const start = (...requests) => ({ kind: 0, v: chat(...requests) });

  it('drops the requests that the user went back past', async () => {
    const log = lines(
      start(request('One', [said('A.')]), request('Two', [said('B.')])),
      { kind: 2, k: ['requests'], i: 1, v: [request('Three', [])] },
      { kind: 2, k: ['requests', 1, 'response'], v: [said('C.')] },
      { kind: 1, k: ['customTitle'], v: 'Totals' },
    );
    const { info, trace } = await readRun(log);
    expect([info.title, ...trace]).toEqual([
      'Totals',
      'prompt: One',
      'reply: A.',
      'stop',
      'prompt: Three',
      'reply: C.',
      'stop',
    ]);
  });

  it('reports a change to what it does not hold, and changes nothing else', async () => {
    const log = lines(
      start(request('One', [said('A.')])),
      { kind: 1, k: ['requests', 7, 'response'], v: [] },
      { kind: 1, k: ['__proto__', 'polluted'], v: true },
      { kind: 1, k: ['requests', 0, '__proto__', 'polluted'], v: true },
      { kind: 2, k: ['requests'], i: 4e9 },
    );
    const { info, trace } = await readRun(log);
    expect([info.problems.map(({ line }) => line), trace.length, {}.polluted]).toEqual([[2], 3, undefined]);
  });

  it('is read in the place of the file that it took over from', async () => {
    const [old, grown] = [chat(request('One', [])), lines(start(request('One', []), request('Two', [])))];
    const { transcripts } = await readFiles({ 'chatSessions/a.json': old, 'chatSessions/a.jsonl': grown });
    expect(transcripts.map(({ info }) => info.path)).toEqual(['chatSessions/a.jsonl']);
  });

  it('of a chat that was never used is empty, and no error', async () => {
    expect((await readFiles({ 'a.jsonl': lines(start()) })).skipped).toMatchObject([{ cause: 'empty' }]);
  });
});
