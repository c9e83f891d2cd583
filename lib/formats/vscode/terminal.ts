// Commands, and the jobs that they leave running.
import type { Action } from '../../model/event';
import { any } from '../../model/text';
import type { Known } from '../common/endings';
import { fields, integer, string, type Fields } from '../common/fields';
import { atEnd, type Ending } from '../common/markers';
import { pathOf } from './panel';
import { plainText, readScreen, unwrapped, type Screen } from './screen';

export type Answer = [output: string, known: Known];

const EDITED = /^Note: The (?:tool simplified|user manually edited) the command to `/;
const EDIT_ENDS = /output of running that command instead:\n|, and that command is (?=now running)/;
const RUNS_ON = any(
  /^Note: This terminal execution was moved to the background using the ID ([\w-]+)\n/,
  /^Note: (?:Command timed out after|The command is running in|The command produced no new)[^\n]{0,100}?terminal ID ([\w-]+)[. ][^\n]*\n/,
  /^(?:Command is (?:now )?|now )running in terminal with ID=([\w-]+)(?:\n [^\n]{1,120}with output:\n)?/,
);
const ADVICE = /(?:^|\n)This note is not a signal[^\n]*(?:\n {2}\d\. [^\n]*){1,6}\n{0,2}/;
const LAST_NOTE =
  /(?:^|\n{1,3})(?:Command produced no output|Command exited with code (\d+)|(Output exceeded terminal scrollback; beginning of output was lost|Failed to retrieve command output))$/;
const CUT =
  /^\[Output too large \(\d+KB\)[^\n]*\n(?:\[[^\n]*\n)?\n|^Large tool result \(\d+KB\) written to file[^\n]*|^\s{0,2}\[\.\.\. PREVIOUS OUTPUT TRUNCATED \.\.\.\]\n{0,2}/;
const POLLED =
  /^(?:Output of terminal [^\n]{1,600}?(?::\n|No new output\.$)|Successfully (?:sent command to|killed persistent) terminal [^\n]{1,200}(?:\n\nTerminal output:)?\n?)/;
const JOB_ENDS =
  /^\[Terminal ([\w-]+) notification: (command completed|terminal exited)(?: with exit code (\d+))?[^\n]{0,400}\nTerminal output:\n/;

/** The panel can also show Copilot CLI at work, which starts each command in the project's folder. */
const CLI_SHELL = /^(?:bash|powershell|Run Shell Command)$/;

interface Command {
  /** As it was typed into the terminal. */
  typed: string;
  isPowerShell: boolean;
  /** The panel's. It is filled in whenever the command ends, which can be long after its call. */
  exitCode?: number;
}

function commandOf({ command, commandLine, language, terminalCommandState }: Fields): Command {
  const { userEdited, toolEdited, original } = fields(commandLine);
  return {
    typed: string(userEdited, toolEdited, original, command) ?? '',
    isPowerShell: language === 'pwsh' || language === 'powershell',
    exitCode: integer(fields(terminalCommandState).exitCode),
  };
}

/** Takes off what VS Code tells the model before and after a command's output. */
function withoutNotes(answer: string): { screen: string; jobId?: string; exitCode?: number; truncated?: true } {
  const edit = EDITED.test(answer) ? EDIT_ENDS.exec(answer) : null;
  let screen = edit ? answer.slice(edit.index + edit[0].length) : answer;
  let jobId: string | undefined;
  for (let notes = 0, note; notes < 3 && (note = RUNS_ON.exec(screen)); notes++) {
    jobId = note.slice(1).find(Boolean);
    screen = screen.slice(note[0].length);
  }
  if (jobId) screen = screen.replace(ADVICE, '');
  let truncated = CUT.test(screen);
  screen = screen.replace(CUT, '');
  let exitCode: number | undefined;
  for (let notes = 0, note; notes < 3 && (note = atEnd(screen, LAST_NOTE)); notes++) {
    exitCode ??= integer(note.match[1]);
    truncated ||= note.match[2] !== undefined;
    screen = note.before;
  }
  return { screen, jobId, exitCode, truncated: truncated || undefined };
}

const screenOf = (text: string, { typed, isPowerShell }: Command): Screen => readScreen(text, typed, isPowerShell);

/** The terminals of one chat. */
export class Terminals {
  private readonly jobs = new Map<string, Command>();
  /** The last terminal is closed or busy, so the next command gets a new one in the project's folder. */
  private isNew = false;

  constructor(readonly root: string | undefined) {}

  /** `shown` is the panel's record of the command, and `args` the model's. */
  action(tool: string, shown: Fields, args: Fields): Extract<Action, { kind: 'shell' }> {
    const { typed, isPowerShell, exitCode } = commandOf(shown);
    const { userEdited, original } = fields(shown.commandLine);
    const asked = string(userEdited, original, shown.command, args.command) ?? '';
    const background = shown.isBackground === true || args.isBackground === true || args.mode === 'async';
    const noted = pathOf(shown.cwd);
    // Where VS Code cannot see the terminal's folder, it notes the project's.
    const isSeen = noted !== this.root || (fields(shown.cwd).scheme === 'file' && exitCode !== undefined);
    return {
      kind: 'shell',
      // Windows PowerShell 5 has no `&&`, so VS Code types `;` for it.
      command: isPowerShell && !typed.includes('&&') ? asked.replaceAll('&&', ';') : asked,
      cwd: background || this.isNew || CLI_SHELL.test(tool) ? (this.root ?? '.') : isSeen ? noted : undefined,
      dialect: isPowerShell || tool === 'powershell' ? 'powershell' : undefined,
      background: background || undefined,
      elevated: shown.requestUnsandboxedExecution === true || undefined,
    };
  }

  /** With no `answer`, the panel's copy of the output stands in for it. */
  answer(shown: Fields, answer: string | undefined, background: boolean): Answer {
    const command = commandOf(shown);
    const drawn = fields(shown.terminalCommandOutput);
    const copy = screenOf(plainText(string(drawn.text) ?? ''), command).output;
    const told = answer === undefined ? undefined : withoutNotes(answer);
    const output = told && unwrapped(screenOf(told.screen, command).output, copy);
    const runs = told ? told.jobId !== undefined : background || shown.didContinueInBackground === true;
    if (!background) this.isNew = runs || command.exitCode === -1;
    if (told?.jobId) this.jobs.set(told.jobId, command);
    if (runs) return [output ?? '', { status: 'running', jobId: told?.jobId }];
    if (command.exitCode === -1) return [copy, { status: 'interrupted' }];
    const exitCode = command.exitCode ?? told?.exitCode;
    if (told && (output || !told.truncated)) return [output!, { exitCode, truncated: told.truncated }];
    return [copy, { exitCode, truncated: drawn.text === undefined || drawn.truncated === true || told?.truncated }];
  }

  /** The answer to reading from a job, typing into it or stopping it. */
  poll(jobId: string, answer: string | undefined, stops: boolean): Answer {
    const lead = POLLED.exec(answer ?? '')?.[0];
    if (answer === undefined) return ['', { status: stops ? 'interrupted' : 'running' }];
    if (lead === undefined) return [answer, { status: 'error' }];
    const command = this.jobs.get(jobId) ?? commandOf({});
    const { output, idle } = screenOf(answer.slice(lead.length), command);
    const truncated = lead.includes('; showing last ') || undefined;
    if (idle) return [output, { exitCode: command.exitCode, truncated }];
    return [output, { status: stops ? 'interrupted' : 'running', truncated }];
  }

  /** The end of a job, where this message of VS Code's tells of one. Newer versions name only a failure's code. */
  ending(message: string): [jobId: string, Ending] | undefined {
    const [lead = '', jobId = '', ended, code] = JOB_ENDS.exec(message) ?? [];
    const command = this.jobs.get(jobId);
    if (!command) return undefined;
    const { output } = screenOf(message.slice(lead.length), command);
    if (ended === 'terminal exited') return [jobId, { output, status: 'interrupted' }];
    return [jobId, { output, exitCode: integer(code) ?? command.exitCode }];
  }
}
