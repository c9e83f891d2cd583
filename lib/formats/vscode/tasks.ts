// Checks that the agent runs through the editor: its tasks, and the tests that an extension lists.
import type { Action } from '../../model/event';
import { actionOf } from '../common/actions';
import { fields, integer, name, textOf, type Fields } from '../common/fields';
import { listOf } from './request';
import type { Answer } from './terminal';

const TASK_BEGINS = /^ \* {2}Executing task(?: in folder [^\n:]{1,200})?: ([^\n]*)\n*/gm;
const TASK_FAILS = /\n{1,3} \* {2}The terminal process [^]{1,2000}? terminated with exit code: (\d+)/;
const TASK_ENDS = /\n{1,3} \* {2}(?:Terminal will be reused by tasks|Press any key to close the terminal)/;
const SUMMARY = /^<summary passed=(\d+) failed=(\d+) \/>/;

/** Only the task's terminal shows the command behind its name. That may still show earlier runs, so the last counts. */
export function taskRun(args: Fields, answer: string): [Action, Answer] | undefined {
  const begun = [...answer.matchAll(TASK_BEGINS)].at(-1);
  if (!begun) return undefined;
  const screen = answer.slice(begun.index + begun[0].length);
  const failure = TASK_FAILS.exec(screen);
  const end = failure ?? TASK_ENDS.exec(screen);
  const cwd = name(fields(fields(args.task).options).cwd, args.workspaceFolder);
  const action: Action = { kind: 'shell', command: begun[1]!.trim(), cwd };
  if (!end) return [action, [screen.trimEnd(), { status: 'running' }]];
  return [action, [screen.slice(0, end.index), { exitCode: integer(failure?.[1]) ?? 0 }]];
}

/** No command is run, so one is written for it. `lib/evidence/tools/others/vscode.ts` reads that. */
export function testRun(args: Fields, answer: string, root: string | undefined): [Action, Answer] {
  const names = listOf(args.testNames).flatMap((test) => ['--name', textOf(test)]);
  const action = actionOf('shell', { command: ['vscode-tests', ...listOf(args.files), ...names], cwd: root })!;
  const failed = integer(SUMMARY.exec(answer)?.[2]);
  return [action, [answer, { failed: Boolean(failed), ended: failed !== undefined }]];
}
