import { describe, expect, it } from 'vitest';
import { replay } from '../../replay/replay';
import { lines, readRun } from '../common/testing/trace';

const START = Date.parse('2026-03-02T10:00:00Z');
const item = (second: number, payload: object) => ({
  timestamp: new Date(START + second * 1000).toISOString(),
  type: 'response_item',
  payload,
});
const answer = (second: number, call_id: string, state: string, seconds: number, texts: string[]) =>
  item(second, {
    type: 'custom_tool_call_output',
    call_id,
    output: [`Script ${state}\nWall time ${seconds.toFixed(1)} seconds\nOutput:\n`, ...texts].map((text) => ({ text })),
  });
const exec = (input: string, call_id = 'a') => item(0, { type: 'custom_tool_call', name: 'exec', call_id, input });
const ran = (source: string, seconds: number, ...texts: string[]) => [
  exec(source, source),
  answer(seconds, source, 'completed', seconds, texts),
];
const read = (...records: object[]) =>
  readRun(lines({ type: 'session_meta', payload: { id: 'one', cwd: '/srv/shop' } }, ...records));
const results = async (...records: object[]) => (await read(...records)).events.filter(({ type }) => type === 'result');
const outcomes = async (...records: object[]) => {
  const { info, events } = await read(...records);
  return replay(info, events).checks.map(({ outcome }) => outcome);
};

const command = (more = '') => `const r = await tools.exec_command({cmd: "tsc --noEmit"${more}});`;
const poll = (more = '') => `const r = await tools.write_stdin({session_id: 41, chars: ""${more}});`;
const OUTPUT = 'text(r.output);';
const JOB = 'if (r.session_id) text(`job is ${r.session_id}`);';

it('reads a result that was printed as JSON and cut inside an escape', async () => {
  const whole = JSON.stringify({ wall_time_seconds: 1, exit_code: 2, output: 'first\nsaid "no"\nlast\n' });
  const cut = whole.replace('no\\', 'n…9 tokens truncated…');
  expect(() => JSON.parse(cut)).toThrow();
  expect(await results(...ran(`${command()}text(JSON.stringify(r));`, 1, cut))).toMatchObject([
    { exitCode: 2, truncated: true, output: 'first\nsaid "n…9 tokens truncated…"\nlast\n' },
  ]);
});

describe('labels', () => {
  it.each([
    [OUTPUT + JOB, ['so far\n', 'job is 41'], { status: 'running', jobId: '41', output: 'so far\n' }],
    [OUTPUT + JOB, ['all\n'], { status: 'ok', ended: true, output: 'all\n' }],
    [OUTPUT + 'text(`rc ${r.exit_code}`)', ['rc 0\n', 'rc 2'], { status: 'error', exitCode: 2, output: 'rc 0\n' }],
    [OUTPUT + 'text(`rc ${r.exit_code}`)', ['', 'rc undefined'], { status: 'running', output: '' }],
    [OUTPUT + JOB + 'text(`rc ${r.exit_code ?? "none"}`)', ['', 'job is 41', 'rc none'], { jobId: '41', output: '' }],
    [
      'text(`-- run ${n} exit=${r.exit_code} --\\n${r.output}`)',
      ['-- run 1 exit=0 --\nx'],
      { exitCode: 0, output: 'x' },
    ],
    ['text("types(rc " + r.exit_code + "):\\n" + r.output)', ['types(rc 2):\nx'], { exitCode: 2, output: 'x' }],
    [
      'text("run " + (n + 1) + ": " + all[n].exit_code + "\\n" + r.output)',
      ['run 1: 0\n'],
      { exitCode: 0, output: '' },
    ],
    ['text(r.output + "\\nrc " + r.exit_code)', ['x\nrc 1'], { exitCode: 1, output: 'x' }],
    ['text(`rc ${r.exit_code}\\n` + r.output)', ['rc 1\nx'], { exitCode: 1, output: 'x' }],
    ['text("rc " + r.exit_code + pad(n))', ['rc 1'], { exitCode: 1 }],
    ['text("rc " + r.exit_code.toFixed(1))', ['rc 1.0'], { exitCode: undefined }],
    ['text("ERRORS\\n" + r.output)', ['ERRORS\nx\nERRORS'], { exitCode: undefined, output: 'x\nERRORS' }],
    ['text("ERRORS\\n" + other); text(r.output)', ['ERRORS\nx'], { output: 'ERRORS\nx' }],
    [OUTPUT, ['job is 41'], { status: 'ok', jobId: undefined, output: 'job is 41' }],
  ])('reads %s printing %j', async (prints, texts, wanted) => {
    expect(await results(...ran(command() + prints, 10, ...texts))).toMatchObject([wanted]);
  });

  it('gives each of several commands its own', async () => {
    const both = 'const all = await Promise.all([tools.exec_command({cmd: "a"}), tools.exec_command({cmd: "b"})]);';
    const after = `${both} for (const r of all) { ${OUTPUT} ${JOB} }`;
    const before = both + 'for (const r of all) { text(`rc ${r.exit_code}`); text(r.output) }';
    expect(
      await results(...ran(after, 10, 'A', 'job is 41', 'B'), ...ran(before, 1, 'rc 0', 'A', 'rc 1', 'B')),
    ).toMatchObject([
      { output: 'A', status: 'running', jobId: '41' },
      { output: 'B', status: 'ok' },
      { output: 'A', exitCode: 0 },
      { output: 'B', exitCode: 1 },
    ]);
  });

  it('does not take a heading for the output of a silent check', async () => {
    expect(await outcomes(...ran(command() + 'text("TYPE ERRORS\\n" + r.output)', 1, 'TYPE ERRORS\n'))).toEqual([
      'passed',
    ]);
  });

  it('follows a check to the poll that sees it end', async () => {
    const started = ran(command() + OUTPUT + JOB, 10, '', 'job is 41');
    expect(await outcomes(...started)).toEqual(['unknown']);
    expect(await outcomes(...started, ...ran(poll() + OUTPUT, 5, ''))).toEqual(['unknown']);
    expect(await outcomes(...started, ...ran(poll() + OUTPUT, 2, ''))).toEqual(['passed']);
    expect(await outcomes(...started, ...ran(poll() + 'text(r)', 5, '{"output":"","exit_code":2}'))).toEqual([
      'failed',
    ]);
  });
});

it('reads a result that is printed apart from its output, or under a note that it was cut', async () => {
  const apart = ran(`${command()} text(rest); text(output)`, 1, '{"wall_time_seconds":1,"exit_code":3}', 'a\nb');
  const note = 'Warning: truncated output (original token count: 9000)\nTotal output lines: 1\n\n';
  const cut = ran(`${command()} text(r)`, 1, `${note}{"session_id":41,"output":"a…900 tokens truncated…b"}`);
  expect(await results(...apart, ...cut)).toMatchObject([
    { exitCode: 3, output: 'a\nb' },
    { jobId: '41', truncated: true },
  ]);
});

describe('a command with only its output printed', () => {
  it.each([
    ['', 9.9, 'passed'],
    ['', 10, 'unknown'],
    [', yield_time_ms: 1000', 1, 'unknown'],
    [', yield_time_ms: 20_000', 19, 'passed'],
    [', yield_time_ms: 120000', 29, 'passed'],
    [', yield_time_ms: 120000', 30, 'unknown'],
    [', yield_time_ms: soon()', 1, 'unknown'],
  ])('with {cmd%s}, silent after %d s, is %s', async (wait, seconds, outcome) => {
    expect(await outcomes(...ran(command(wait) + OUTPUT, seconds, ''))).toEqual([outcome]);
  });

  it.each(['', 'text("done")', 'text(r.output.slice(-200))'])(
    'is no silent pass when the script has "%s"',
    async (prints) => {
      expect(await outcomes(...ran(command() + prints, 1, ''))).toEqual(['unknown']);
    },
  );

  it.each([
    ['ended in time', 10, 20, 'passed'],
    ['ran on between two answers', 10, 31, 'unknown'],
    ['was copied by a fork, with new times', 0, 0, 'unknown'],
  ])('is timed by its records when the script outlasted its call and %s', async (_how, first, last, outcome) => {
    const found = await outcomes(
      exec(command(', yield_time_ms: 30000') + OUTPUT),
      answer(first, 'a', 'running with cell ID 3', 10, []),
      item(first, { type: 'function_call', name: 'wait', call_id: 'b', arguments: '{"cell_id":"3"}' }),
      answer(last, 'b', 'completed', 8, ['']),
    );
    expect(found).toEqual([outcome]);
  });
});
