import { spawnSync } from 'node:child_process';
import { appendFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chance } from './chance';
import { median } from './programs';
import { Transcript } from './transcript';
import { MB } from './workload';

const MEGABYTES = 20;
const TARGET = 3;

function milliseconds(args: string[], input: string): number {
  const start = performance.now();
  // A variable such as NODE_EXTRA_CA_CERTS slows every start alike, which would flatter the ratio.
  const env = { SystemRoot: process.env.SystemRoot } as unknown as NodeJS.ProcessEnv;
  const { status, stderr } = spawnSync(process.execPath, args, { input, env, encoding: 'utf8' });
  if (status !== 0 || stderr) throw new Error(`The hook failed: ${stderr}`);
  return performance.now() - start;
}

/** Each round adds a turn: as far as its first command for the tool events, and all the rest before the stop. */
export function benchHook(cli: string, scratch: string, rounds: number = 21): void {
  const transcript = new Transcript(new Chance(1));
  const path = join(scratch, 'live.jsonl');
  const settings = join(scratch, 'settings.json');
  writeFileSync(settings, JSON.stringify({ schema: 'doubletake.settings/1' }));
  writeFileSync(path, '');
  while (statSync(path).size < MEGABYTES * MB) appendFileSync(path, transcript.turn());

  const args = [cli, 'hook', '--enforce', '--settings', settings, '--state-dir', join(scratch, 'state')];
  const call = (event: object): number =>
    milliseconds(args, JSON.stringify({ session_id: transcript.id, transcript_path: path, cwd: scratch, ...event }));
  const stop = { hook_event_name: 'Stop', stop_hook_active: false, last_assistant_message: 'Done.' };
  const first = call(stop);
  const times = Array.from({ length: rounds }, () => {
    const turn = transcript.turn().split(/(?<=\n)/);
    const callAt = Math.max(
      0,
      turn.findIndex((line) => line.includes('"name":"Bash"')),
    );
    const { id, input } = JSON.parse(turn[callAt]!).message?.content?.[0] ?? {};
    const tool = { tool_name: 'Bash', tool_use_id: id, tool_input: input };
    const after = (lines: string[], event: object): number => {
      appendFileSync(path, lines.join(''));
      return call(event);
    };
    const prompt = call({ hook_event_name: 'UserPromptSubmit', prompt: 'Carry on.' });
    const before = after(turn.splice(0, callAt + 1), { hook_event_name: 'PreToolUse', ...tool });
    const failure = { hook_event_name: 'PostToolUseFailure', ...tool, error: 'Exit code 1\n# fail 1' };
    return {
      'a bare start of Node': milliseconds(['-e', ''], ''),
      'at a prompt': prompt,
      'before a tool': before,
      'after a tool': call(failure),
      'stop, a turn unread': after(turn, stop),
      'stop, nothing unread': call(stop),
    };
  });
  rmSync(path);

  const rows = Object.keys(times[0]!).map((name) => ({
    name,
    time: median(times.map((round) => round[name as keyof typeof round]))!,
  }));
  const bare = rows[0]!.time;
  const worst = Math.max(...rows.map(({ time }) => time)) / bare;
  console.log(`The hook on a ${MEGABYTES} MB transcript that grows: medians of ${rounds} calls`);
  for (const { name, time } of [...rows, { name: 'the first call', time: first }])
    console.log(`  ${name.padEnd(22)}${time.toFixed(0).padStart(7)} ms${(time / bare).toFixed(2).padStart(10)}`);
  console.log(`  a later call over a bare start, target ${TARGET}: ${worst <= TARGET ? 'met' : 'MISSED'}`);
}
