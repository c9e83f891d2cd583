/**
 * A run in Doubletake's own format with more checks, edits, stops and fires than a packed list holds loose. Its first
 * check settles only at its end, and the hidden tests add hindsight to every fire.
 */
export function longRun(turns = 2500) {
  const turn = (at: number) => [
    { type: 'prompt', text: `Mend part ${at}` },
    { type: 'edit', path: `src/part-${at % 7}.ts`, before: '1', after: '2' },
    { type: 'shell', command: 'npm test', output: '', exitCode: at % 10 ? 1 : 0 },
    { type: 'stop', text: 'Done. All tests pass.' },
  ];
  const events = [
    { type: 'prompt', text: 'Build it' },
    { type: 'call', callId: 'build', action: { kind: 'shell', command: 'cargo build', background: true } },
    { type: 'result', callId: 'build', status: 'running', jobId: 'job', output: '' },
    ...Array.from({ length: turns }, (_, at) => turn(at)).flat(),
    { type: 'job', jobId: 'job', exitCode: 101, output: '' },
  ];
  return { schema: 'doubletake.transcript/1', id: 'long', cwd: '/srv/shop', hiddenTests: { passed: false }, events };
}
