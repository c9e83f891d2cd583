import { expect, it } from 'vitest';
import { lines, readFiles, readRun } from '../common/testing/trace';
import { geminiExchange, GO } from '../testing/messages';

const user = (content: unknown) => ({ role: 'user', content });
const agent = (content: unknown) => ({ role: 'assistant', content });

it.each([
  ['a request log', { messages: [GO], response: { choices: [{ message: agent('Done.') }] } }],
  [
    'a request and a response',
    { request: { messages: [GO] }, response: { type: 'message', ...agent([{ type: 'text', text: 'Done.' }]) } },
  ],
  ['messages stored as text', { messages: JSON.stringify([GO, agent('Done.')]) }],
  [
    'ShareGPT',
    {
      conversations: [
        { from: 'human', value: 'Go.' },
        { from: 'gpt', value: 'Done.' },
      ],
    },
  ],
  [
    "Gemini's request and response",
    {
      request: { contents: [GO] },
      response: { candidates: [{ content: { role: 'model', parts: [{ text: 'Done.' }] } }] },
    },
  ],
  ["Bedrock's request and response", { messages: [GO], response: { output: { message: agent([{ text: 'Done.' }]) } } }],
  ['the state of an Agents SDK run', { original_input: 'Go.', generated_items: [{ raw_item: agent('Done.') }] }],
  [
    "LangChain's messages, one a line",
    lines({ type: 'human', content: 'Go.' }, { type: 'AIMessageChunk', content: 'Done.' }),
  ],
  [
    "ADK's events, with their pieces",
    [{ content: GO }, { content: agent('Do'), partial: true }, { content: agent('Done.') }].map((event) => ({
      ...event,
      author: 'a',
      invocation_id: 'b',
    })),
  ],
  ['one message a line', lines({ role: 'system', content: 'Be brief.' }, GO, agent('Done.'))],
])('finds the run in %s', async (_what, content) => {
  expect((await readRun(content)).trace).toEqual(['prompt: Go.', 'reply: Done.', 'stop?']);
});

it('reads one run a line, each with its own result', async () => {
  const { transcripts } = await readFiles({
    runs: lines({ messages: [GO], resolved: true, instance_id: 'a' }, { messages: [user('B')], reward: 0 }),
  });
  expect(transcripts.map(({ info }) => [info.title, info.hiddenTests?.passed])).toEqual([
    ['Go.', true],
    ['B', false],
  ]);
  expect((await readFiles({ runs: lines([GO, agent('A')], [user('B')]) })).transcripts).toHaveLength(2);
});

it.each([
  [
    'function markup',
    GO,
    '<function=bash>\n<parameter=command>make</parameter>\n</function>',
    'OBSERVATION:\nno',
    'ok: no',
  ],
  [
    'Hermes markup',
    GO,
    '<tool_call>\n{"name":"bash","arguments":{"command":"make"}}\n</tool_call>',
    '<tool_response>\nno\n</tool_response>',
    'ok: no',
  ],
  [
    'a fence',
    user('End with COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT'),
    '```bash\nmake\n```',
    '<returncode>1</returncode>\n<output>\nno</output>',
    'error 1: no',
  ],
])(
  "takes the answer to a call in %s for a result, though it has the user's role",
  async (_what, prompt, call, answer, result) => {
    expect((await readRun([prompt, agent(`<think>Hm.</think>\n${call}`), user(answer)])).trace.slice(1)).toEqual([
      'thinking: Hm.',
      '$ make',
      result,
    ]);
  },
);

it('takes a fenced command in an ordinary reply for advice', async () => {
  expect((await readRun([GO, agent('```bash\nmake\n```'), user('Thanks.')])).trace.slice(2)).toEqual([
    'stop?',
    'prompt: Thanks.',
  ]);
});

it('keeps words sent along with a result in the same turn', async () => {
  const { trace } = await readRun([
    GO,
    agent([{ type: 'tool_use', id: 'a', name: 'bash', input: { command: 'make' } }]),
    user([
      { type: 'tool_result', tool_use_id: 'a', content: [{ type: 'text', text: 'no' }], is_error: true },
      { type: 'text', text: '<system-reminder>x</system-reminder>Hurry.' },
    ]),
  ]);
  expect(trace.slice(1)).toEqual(['$ make', 'error: no', 'aside: Hurry.']);
});

it("reads the Responses API's own shell and patch tools", async () => {
  const { trace } = await readRun([
    GO,
    { type: 'reasoning', summary: [{ type: 'summary_text', text: 'Hm.' }] },
    { type: 'apply_patch_call', call_id: 'a', operation: { type: 'update_file', path: 'a.py', diff: '+x' } },
    { type: 'shell_call', call_id: 'b', action: { commands: ['make', 'sleep 99'] } },
    { type: 'apply_patch_call_output', call_id: 'a', status: 'failed' },
    {
      type: 'shell_call_output',
      call_id: 'b',
      output: [
        { stdout: '', stderr: 'no', outcome: { type: 'exit', exit_code: 2 } },
        { stdout: '', outcome: { type: 'timeout' } },
      ],
    },
  ]);
  expect(trace.slice(1)).toEqual([
    'thinking: Hm.',
    'update a.py',
    '$ make',
    '$ sleep 99',
    'error:',
    'error 2: no',
    'timeout:',
  ]);
});

it("reads the Gemini API's contents", async () => {
  const { trace, info } = await readRun([
    { role: 'user', parts: [{ text: 'Go.' }] },
    {
      role: 'model',
      parts: [{ text: 'Hm.', thought: true }, { functionCall: { name: 'replace', args: { file_path: 'a' } } }],
    },
    { role: 'user', parts: [{ functionResponse: { name: 'replace', response: { error: 'No.' } } }] },
  ]);
  expect([info.format, ...trace]).toEqual(['gemini-api', 'prompt: Go.', 'thinking: Hm.', 'update a', 'error: No.']);
});

it('gives no answer of Gemini to an earlier call that had none', async () => {
  const first = geminiExchange('bash', { command: 'make' }, { exit_code: 0, stdout: 'built' });
  const second = geminiExchange('bash', { command: 'pytest' }, { exit_code: 1, stdout: 'no' });
  const { events } = await readRun([GO, first[0], ...first, ...second]);
  const [call, result] = events.slice(-2);
  expect([call.action.command, result.callId]).toEqual(['pytest', call.callId]);
});

it("takes LangChain's summary for a compaction, and another log's system records for no run", async () => {
  const summary = { type: 'human', content: 'So far.', additional_kwargs: { lc_source: 'summarization' } };
  const { trace } = await readRun([summary, { type: 'ai', content: 'Done.' }]);
  expect(trace).toEqual(['compaction: So far.', 'reply: Done.', 'stop?']);
  expect((await readFiles({ log: lines({ type: 'system', content: 'Started.' }) })).transcripts).toEqual([]);
});

it("reads the states of the AI SDK's UI messages", async () => {
  const input = { command: 'make' };
  const parts = [
    {
      type: 'tool-invocation',
      toolInvocation: { state: 'result', toolCallId: 'a', toolName: 'bash', args: input, result: 'built' },
    },
    { type: 'dynamic-tool', toolName: 'bash', toolCallId: 'b', state: 'output-denied', input },
    { type: 'tool-writeFile', toolCallId: 'c', state: 'input-available', input: { path: 'a' } },
    { type: 'tool-bash', toolCallId: 'd', state: 'input-streaming', input: { command: 'ma' } },
  ];
  expect((await readRun([{ role: 'assistant', parts }])).trace).toEqual([
    '$ make',
    'ok: built',
    '$ make',
    'denied:',
    'create a',
  ]);
});
