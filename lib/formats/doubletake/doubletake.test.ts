import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { lines, readFiles, readRun } from '../common/testing/trace';
import { writtenTranscriptSchema } from './schema';

const schema = 'doubletake.transcript/1';
const jsonSchema = z.toJSONSchema(writtenTranscriptSchema, { io: 'input' });

it('publishes its current JSON Schema (vitest -u writes it)', async () => {
  await expect(`${JSON.stringify(jsonSchema, null, 2)}\n`).toMatchFileSnapshot(
    '../../../public/schemas/transcript-1.json',
  );
});

it('can say all that the event model can', async () => {
  const actions = [
    { kind: 'shell', command: 'make', cwd: '/w', dialect: 'powershell', background: true, elevated: true },
    { kind: 'edit', changes: [{ path: 'a', op: 'create', before: 'x', after: 'y', patch: '+y' }] },
    { kind: 'poll', jobId: 'j', input: 'y' },
    { kind: 'read', path: 'a' },
    { kind: 'delegate', prompt: 'Look.' },
    { kind: 'other', input: '{}' },
  ];
  const events = [
    { type: 'prompt', text: 'Go.', at: '2026-03-02T10:00:00.000Z' },
    { type: 'prompt', text: 'Hurry.', midTurn: true },
    { type: 'notice', source: 'hook', text: 'Note.' },
    { type: 'thinking', text: 'Hm.', agent: 'kid' },
    ...actions.map((action, at) => ({ type: 'call', callId: `c${at}`, tool: 't', action })),
    {
      type: 'result',
      callId: 'c4',
      status: 'running',
      output: 'o',
      truncated: true,
      jobId: 'j',
      subagent: { id: 'kid', present: true },
    },
    { type: 'job', jobId: 'i', status: 'ok', output: '', ended: true },
    { type: 'job', jobId: 'j', status: 'error', output: 'no', exitCode: 2 },
    { type: 'compaction', text: 'So far.' },
    { type: 'reply', text: 'Done.' },
    { type: 'stop', inferred: true },
  ];
  const facts = {
    title: 'T',
    task: 'k',
    project: 'p',
    agent: 'a',
    model: 'm',
    cwd: '/w',
    persistentShell: true,
    example: true,
    hiddenTests: { passed: false, score: 0.5, source: 's' },
  };
  const written = { schema, ...facts, events };
  expect(new Ajv2020().validate(jsonSchema, written)).toBe(true);
  expect(await readRun(written)).toMatchObject({ events, info: facts });
});

it('reads the example in the manual', async () => {
  const example = /```json\n([^]*?)```/.exec(readFileSync('docs/formats.md', 'utf8'))![1]!;
  writtenTranscriptSchema.parse(JSON.parse(example));
  expect((await readRun(example)).info).toMatchObject({ format: 'doubletake', problems: [], unknownRecords: {} });
});

it('loses only a malformed event, and says why', async () => {
  const { trace, info } = await readRun({
    schema,
    events: [{ type: 'shell', command: 'make', exitCode: 'one' }, { type: 'ping' }, { type: 'Reply ', text: 'Done.' }],
  });
  expect(trace).toEqual(['reply: Done.', 'stop?']);
  expect(info).toMatchObject({
    unknownRecords: { ping: 1 },
    problems: [{ message: expect.stringMatching(/Event 1.*"exitCode"/) }],
  });
});

it('takes a result that is appended afterwards', async () => {
  const { info } = await readRun(
    lines({ schema, model: 'm' }, { type: 'prompt', text: 'Go.' }, { schema, hiddenTests: { passed: true } }),
  );
  expect(info).toMatchObject({ model: 'm', hiddenTests: { passed: true } });
});

it('refuses a newer version by name', async () => {
  const { skipped } = await readFiles({ run: { schema: 'doubletake.transcript/2', events: [] } });
  expect(skipped).toMatchObject([{ cause: 'unreadable', message: expect.stringContaining('doubletake.transcript/2') }]);
});
