import type { Action } from '../../model/event';
import { actionOf } from '../common/actions';
import type { Known } from '../common/endings';
import { decoded, fields, integer, name, string, type Fields } from '../common/fields';

/** Its notes stand at the end of an output. */
const REACH = 1200;
const FOLDER = /\n\n<cwd>([^\n]*)<\/cwd>$/;
const ENDING = /(?:^|\n{1,3})(?:(?:exit status \d+\n)?Exit code (\d+)|Command was aborted before completion)$/;
const LEFT_RUNNING =
  /^(?:Background shell started with|Command is taking longer [^\n]{1,80}\n\nBackground shell) ID: (\w+)/;
const JOB = /^Status: (running|completed)\n\n/;
const REFUSED = /^(?:Permission denied|User denied permission|Tool not found|command '[^']{1,80}' is not allowed)/;
const CANCELLED = /^(?:Tool execution canceled|Error: user cancelled)/;

const ALIASES = new Map([
  ['job_output', 'bash_output'],
  ['job_kill', 'kill_shell'],
  ['lsp_replace_symbol', 'edit'],
  ['patch', 'patch'],
]);

/** `shellFolder` is where the last command ended. Up to 0.15 the next one starts there. */
export function actionIn({ name: tool, input }: Fields, shellFolder: string | undefined): Action | undefined {
  const args = fields(decoded(input));
  if (tool === 'bash') return actionOf(tool, { ...args, cwd: name(args.working_dir) ?? shellFolder });
  // This subagent can only search and read, so it cannot have mended or run anything.
  if (tool === 'agent') return { kind: 'other', input: string(input) ?? '' };
  const alias = ALIASES.get(string(tool) ?? '');
  return alias ? actionOf(alias, { ...args, new_string: args.replacement, patch: args.patch_text }) : undefined;
}

export const folderIn = ({ working_directory, content }: Fields): string | undefined =>
  name(working_directory, FOLDER.exec(string(content)?.slice(-REACH) ?? '')?.[1]);

/** The text without a note at its end, and the note. */
function withoutNote(text: string, note: RegExp): [string, RegExpExecArray | null] {
  const found = note.exec(text.slice(-REACH));
  return [found ? text.slice(0, -found[0].length) : text, found];
}

function endOf(text: string): [string, Known] {
  // A new line leads what went to stderr, even after no other output.
  const [output, note] = withoutNote(text === 'no output' ? '' : text.replace(/^\n/, ''), ENDING);
  return [output, note && !note[1] ? { status: 'interrupted' } : { exitCode: integer(note?.[1]) ?? 0 }];
}

function commandIn(text: string, kind: 'shell' | 'poll'): [string, Known] {
  if (kind === 'shell') {
    const jobId = LEFT_RUNNING.exec(text)?.[1];
    return jobId ? ['', { status: 'running', jobId }] : endOf(withoutNote(text, FOLDER)[0]);
  }
  const job = JOB.exec(text);
  if (!job) return [text, {}];
  const [output, ending] = endOf(text.slice(job[0].length));
  return [output, job[1] === 'running' ? { status: 'running' } : ending];
}

/** A command that fails is no error to Crush. That flag is for a tool that could not do its job. */
export function answerIn({ content, is_error }: Fields, kind: Action['kind'] | undefined): [string, Known] {
  const text = string(content) ?? '';
  if (is_error === true) {
    const cutOff = CANCELLED.test(text) || kind === 'shell' ? 'interrupted' : 'error';
    return [text, { bare: true, status: REFUSED.test(text) ? 'denied' : cutOff }];
  }
  const [output, known] = kind === 'shell' || kind === 'poll' ? commandIn(text, kind) : [text, {}];
  return [output, { bare: true, ran: true, ...known }];
}
