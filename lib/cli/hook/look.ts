import { readCommand } from '../../evidence';
import type { Look } from '../../loop';
import { whatFailed } from '../../model/cite';
import type { Call } from './call';

const KEPT_OUTPUT = 200_000;
/** What a shell exits with when it cannot find or run the program. */
const DID_NOT_START = new Set([126, 127, 9009]);

type Ended = { exitCode: number; output: string } | { trouble: string };

async function run(command: string, cwd: string | undefined, seconds: number): Promise<Ended> {
  const { spawn } = await import('node:child_process');
  const grouped = process.platform !== 'win32';
  const child = spawn(command, { shell: true, cwd, detached: grouped, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream?.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-KEPT_OUTPUT)));
  const end = (): void => {
    try {
      if (grouped && child.pid) process.kill(-child.pid, 'SIGKILL');
      else child.kill();
    } catch {
      // It has ended by itself.
    }
  };
  // A host that tires of waiting signals the hook alone.
  const abandon = (): void => {
    end();
    process.exit(0);
  };
  process.once('SIGTERM', abandon).once('SIGINT', abandon);
  let timer: NodeJS.Timeout | undefined;
  const ended = await new Promise<Ended>((resolve) => {
    timer = setTimeout(() => resolve({ trouble: `took over ${seconds} s` }), seconds * 1000);
    child.on('error', (error) => resolve({ trouble: `could not start (${error.message})` }));
    // Something that it left running would hold the pipes open.
    child.on('exit', end);
    child.on('close', (exitCode, signal) =>
      resolve(exitCode === null ? { trouble: `was ended by ${signal}` } : { exitCode, output }),
    );
  });
  clearTimeout(timer);
  end();
  child.stdout?.destroy();
  child.stderr?.destroy();
  process.off('SIGTERM', abandon).off('SIGINT', abandon);
  return ended;
}

/** Runs the user's own check in the agent's folder, and reads its output as that of any check. */
export async function takeLook(command: string, { input, flags, settings, faults }: Call): Promise<Look> {
  const couldNot = (trouble: string): Look => {
    faults.push(`The look ${trouble}.`);
    return { outcome: 'could-not-look' };
  };
  const ended = await run(command, input.cwd, flags.lookSeconds);
  if ('trouble' in ended) return couldNot(ended.trouble);
  const lastLine = ended.output.trim().split('\n').at(-1)!.slice(0, 200);
  if (DID_NOT_START.has(ended.exitCode)) return couldNot(`could not start (${lastLine})`);
  const checks = readCommand({ command, cwd: input.cwd, ...ended }, settings);
  const failed = checks.find(({ outcome }) => outcome === 'failed');
  const unrun = checks.find(({ outcome }) => outcome === 'not-run' || outcome === 'not-reached');
  if (unrun && !failed) return couldNot(`checked nothing (${unrun.lines[0] ?? lastLine})`);
  if (!failed && ended.exitCode === 0) return { outcome: 'passed' };
  return { outcome: 'failed', key: command, detail: (failed && whatFailed(failed)) ?? lastLine };
}
