import type { Action } from '../../model/event';
import { actionOf } from '../common/actions';
import type { Known } from '../common/endings';
import { integer, name, string, type Fields } from '../common/fields';
import { atEnd } from '../common/markers';
import type { Call } from './calls';

const FOLDER = /\n\n<cwd>([^\n]*)<\/cwd>$/;
const ENDING = /(?:^|\n{1,3})(?:(?:exit status \d+\n)?Exit code (\d+)|Command was aborted before completion)$/;
const LEFT_RUNNING =
  /^(?:Background shell started with|Command is taking longer [^\n]{1,80}\n\nBackground shell) ID: (\w+)/;
const JOB = /^Status: (running|completed)\n\n/;
const ENTERS = /(?:^|[;&(\n] ?)cd [^;&|\n]{1,500}&&/;
const REFUSED = /^(?:Permission denied|User denied permission|Tool not found|command '[^']{1,80}' is not allowed)/;
const CANCELLED = /^(?:Tool execution canceled|Error: user cancelled)/;

const ALIASES = new Map([
  ['job_output', 'bash_output'],
  ['job_kill', 'kill_shell'],
  ['lsp_replace_symbol', 'edit'],
  ['patch', 'patch'],
]);

/** `shellFolder` is where the last command ended. Up to 0.15 the next one starts there. */
export function actionIn({ tool, input, args }: Call, shellFolder: string | undefined): Action | undefined {
  if (tool === 'bash') return actionOf(tool, { ...args, cwd: name(args.working_dir) ?? shellFolder });
  // This subagent can only search and read, so it cannot have mended or run anything.
  if (tool === 'agent') return { kind: 'other', input: string(input) ?? '' };
  const alias = ALIASES.get(tool);
  return alias ? actionOf(alias, { ...args, new_string: args.replacement, patch: args.patch_text }) : undefined;
}

export const folderIn = ({ working_directory, content }: Fields): string | undefined =>
  name(working_directory, atEnd(string(content) ?? '', FOLDER)?.match[1]);

function endOf(text: string): [string, Known] {
  // A new line leads what went to stderr, even after no other output.
  const printed = text === 'no output' ? '' : text.replace(/^\n/, '');
  const note = atEnd(printed, ENDING);
  if (!note) return [printed, { exitCode: 0 }];
  const [, code] = note.match;
  return [note.before, code ? { exitCode: integer(code) ?? 0 } : { status: 'interrupted' }];
}

function commandIn(text: string, command: string): [string, Known] {
  const jobId = LEFT_RUNNING.exec(text)?.[1];
  if (jobId) return ['', { status: 'running', jobId }];
  const answer = atEnd(text, FOLDER)?.before ?? text;
  const [output, ending] = endOf(answer);
  // Older versions say nothing when a `cd` fails, so nobody knows whether the rest ran.
  return output === '' && ending.exitCode === 1 && ENTERS.test(command) ? [answer.trim(), {}] : [output, ending];
}

function jobIn(text: string): [string, Known] {
  const job = JOB.exec(text);
  if (!job) return [text, {}];
  const [output, ending] = endOf(text.slice(job[0].length));
  return [output, job[1] === 'running' ? { status: 'running' } : ending];
}

/** A command that fails is no error to Crush. That flag is for a tool that could not do its job. */
export function answerIn({ content, is_error }: Fields, { tool, args }: Call): [string, Known] {
  const text = string(content) ?? '';
  if (is_error === true) {
    const cutOff = CANCELLED.test(text) || tool === 'bash' ? 'interrupted' : 'error';
    return [text, { bare: true, status: REFUSED.test(text) ? 'denied' : cutOff }];
  }
  const [output, known] =
    tool === 'bash' ? commandIn(text, string(args.command) ?? '') : tool === 'job_output' ? jobIn(text) : [text, {}];
  return [output, { bare: true, ran: true, ...known }];
}
