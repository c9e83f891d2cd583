// A line that says that a task or a program is missing, or that a task failed, names it. So it belongs to
// one step, wherever it stands.

import type { Step } from '../shell/plan';
import { taskFailedIn } from './notices';

/** Each gives the runner that speaks, and the task that it lacks. */
const NO_TASK = [
  /^(npm) (?:error|ERR!) [Mm]issing script: "?([^\s"]+)/,
  /^(g?make): \*\*\* No rule to make target [`']([^']+)'\. +Stop/,
  /^(mise) ERROR no task (\S+) found/,
  /^(task): Task "([^"]+)" does not exist/,
];
/** The shell that runs the command line. A task's own is `sh`. */
const NO_PROGRAM =
  /^(?:\S{0,60}bash: (?:line \d+: )?(\S+): command not found|(?:zsh|\(eval\)):(?:\d+:)? command not found: (\S+))$/;
const SIGN = /not (?:found|exist)|issing script|^(?:g?make: \*|error: [Rr]ecipe|task: Failed)|no task/;
const MOST_COMPLAINTS = 20;

function stepsNamedIn(line: string, steps: readonly Step[], lines: readonly string[]): Step[] {
  const failed = taskFailedIn(line);
  const [, runner = failed?.runner, task = failed?.task] =
    NO_TASK.map((pattern) => pattern.exec(line)).find(Boolean) ?? [];
  if (task) return steps.filter(({ name, argv }) => name === runner && argv.includes(task, 1));
  const program = NO_PROGRAM.exec(line)?.slice(1).find(Boolean);
  // Where the name stands twice, a task may have wanted the same program.
  if (!program || lines.filter((other) => other.includes(program)).length > 1) return [];
  return steps.filter(({ argv, wrappers }) => argv[0] === program || wrappers[0]?.split(' ')[0] === program);
}

/** Such lines of a call's output, each with the one step that it is about. */
export function complaintsIn(lines: readonly string[], steps: readonly Step[]): Map<string, Step> {
  const complaints = new Map<string, Step>();
  const suspects = steps.length > 1 ? lines.filter((line) => line.length < 300 && SIGN.test(line)) : [];
  for (const line of suspects.slice(0, MOST_COMPLAINTS)) {
    const [step, another] = stepsNamedIn(line.trim(), steps, lines);
    if (step && !another) complaints.set(line, step);
  }
  return complaints;
}

/** The lines with the complaints about other steps blanked. */
export function withoutOthersComplaints(lines: string[], step: Step, complaints: ReadonlyMap<string, Step>): string[] {
  return complaints.size === 0 ? lines : lines.map((line) => ((complaints.get(line) ?? step) === step ? line : ''));
}
