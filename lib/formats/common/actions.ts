import type { Action } from '../../model/event';
import { changesIn, pathIn } from './changes';
import { decoded, fields, name, objects, string, type Fields } from './fields';

/** What a call is for. Thinking aloud and finishing are tools in some harnesses, and are not actions. */
export type Purpose = Action[] | { thought: string } | { finish: string };

/** The job that a call means when it names none: whatever is running in the one terminal. */
export const CURRENT_JOB = '';

/** What stopping a job amounts to: Ctrl-C. */
export const STOP_JOB = '\x03';

function typeInto(keys: string): Action[] {
  return [{ kind: 'poll', jobId: CURRENT_JOB, input: keys.trim() === 'C-c' ? STOP_JOB : keys || undefined }];
}

type Reader = (args: Fields) => Purpose | undefined;

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A command given as a list of words, as one line. */
function commandOf(command: unknown): string | undefined {
  if (!Array.isArray(command)) return string(command);
  const words = command.map((word) => name(word) ?? '');
  const wrapped = words.length === 3 && /(?:^|\/)(?:ba|z)?sh$/.test(words[0]!) && /^-l?c$/.test(words[1]!);
  return wrapped ? words[2] : words.map(quoted).join(' ');
}

const isTrue = (value: unknown): boolean => value === true || value === 'true' || value === 'True';

function shellActions(args: Fields, dialect?: 'powershell'): Action[] | undefined {
  const command = commandOf(args.command ?? args.cmd ?? args.test_cmd ?? args.argv ?? args.script ?? args.input);
  if (command === undefined) return undefined;
  if (isTrue(args.is_input) || command === '') return typeInto(command);
  const cwd = name(args.workdir, args.cwd, args.dir_path, args.directory, args.working_directory);
  const background =
    [args.run_in_background, args.is_background, args.background].some(isTrue) || args.mode === 'async';
  const elevated =
    [args.dangerouslyDisableSandbox, args.with_escalated_permissions].some(isTrue) ||
    args.sandbox_permissions === 'require_escalated';
  return [
    { kind: 'shell', command, cwd, dialect, background: background || undefined, elevated: elevated || undefined },
  ];
}

const shell: Reader = (args) => shellActions(args);

const shellList: Reader = (args) => {
  const listed = decoded(args.commands ?? args.command ?? args.input);
  return (Array.isArray(listed) ? listed : [listed]).flatMap((item) => {
    const { command, args: rest } = fields(item);
    return shellActions({ command: Array.isArray(rest) ? [command, ...rest] : (command ?? item) }) ?? [];
  });
};

/** Keys for a terminal. Only a typed line is a command; the rest waits for, steers or stops what is running. */
const keystrokes: Reader = (args) => {
  const keys = string(args.keystrokes, args.input) ?? '';
  const special = /^(?:[CM]-.|Enter|Escape|Tab|Space|Up|Down|Left|Right|.?)$/.test(keys.trim());
  if (special) return typeInto(keys);
  return [{ kind: 'shell', command: keys.trimEnd() }];
};

const poll: Reader = (args) => {
  const jobId = name(
    args.shellId,
    args.sessionId,
    args.session_id,
    args.task_id,
    args.bash_id,
    args.shell_id,
    args.handle,
    args.pid,
  );
  return jobId === undefined ? undefined : [{ kind: 'poll', jobId, input: name(args.input, args.chars, args.data) }];
};

const stop: Reader = (args) => poll({ ...args, input: STOP_JOB });

const read: Reader = (args) => {
  const path = pathIn(args) ?? pathIn(objects(args.files)[0] ?? {});
  return path === undefined ? undefined : [{ kind: 'read', path }];
};

function editActions(args: Fields, writesWholeFile: boolean): Action[] | undefined {
  const changes = changesIn(args, writesWholeFile);
  return changes.length > 0 ? [{ kind: 'edit', changes }] : undefined;
}

/** Editors that do several jobs take the job's name as `command`. */
const edit: Reader = (args) => {
  if (args.command === 'view') return read(args);
  // Cline's makes a file when it is given text, and no place for it.
  const placeless = 'new_text' in args && (args.old_text ?? args.insert_line ?? args.command) === undefined;
  return editActions(args, placeless || args.command === 'create' || args.command === 'write');
};

const remove: Reader = (args) => {
  const path = pathIn(args);
  return path === undefined ? undefined : [{ kind: 'edit', changes: [{ path, op: 'delete' }] }];
};

const several = (tasks: unknown): string | undefined =>
  objects(tasks)
    .flatMap(({ task }) => string(task) ?? [])
    .join('\n\n') || undefined;

const delegate: Reader = (args) => {
  const prompt =
    string(args.prompt, args.task, args.message, args.objective, args.goal, args.description) ??
    several(args.tasks ?? args.chain);
  return prompt === undefined ? undefined : [{ kind: 'delegate', prompt }];
};

/** With an id, `task_complete` ticks off one item of a plan. */
const finish: Reader = (args) =>
  'id' in args || 'task_id' in args
    ? undefined
    : { finish: string(args.final_thought, args.message, args.result, args.summary, args.answer, args.response) ?? '' };

/** Tool names, in lower case and without separators, by what they do. */
const TOOLS: [names: string, reader: Reader][] = [
  ['bash shell sh terminal exec execcommand shellcommand localshell executebash executecommand executeshell', shell],
  ['run runcommand runbash runshell runshellcommand runterminalcmd runterminalcommand runinterminal', shell],
  ['verifydone startprocess', shell],
  ['powershell', (args) => shellActions(args, 'powershell')],
  ['runcommands', shellList],
  ['bashcommand', (args) => ('keystrokes' in args ? keystrokes(args) : shell(args))],
  ['bashsession', (args) => keystrokes(args.action === 'interrupt' ? { input: 'C-c' } : args)],
  ['readbash writebash readpowershell writepowershell writestdin process', poll],
  ['bashoutput taskoutput readoutput readbackgroundoutput', poll],
  ['stopbash stoppowershell killshell killbash taskstop stopprocess', stop],
  ['read readfile readfiles view viewfile openfile', read],
  ['write writefile writetofile create createfile', (args) => editActions(args, true)],
  ['edit editfile editor multiedit applyedits notebookedit replace replaceinfile strreplace insert', edit],
  ['strreplaceeditor strreplacebasededittool texteditor fileeditor searchreplace searchandreplace', edit],
  ['patch applypatch applydiff insertcontent replacestringinfile', edit],
  ['deletefile removefile', remove],
  ['task agent subagent delegate delegatetask delegatetoagent invokeagent spawnagent runsubagent', delegate],
  ['think', (args) => (typeof args.thought === 'string' ? { thought: args.thought } : undefined)],
  ['finish submit submitandexit finalanswer attemptcompletion taskcomplete marktaskcomplete taskdone', finish],
  ['planmoderespond', finish],
];

const READERS = new Map(TOOLS.flatMap(([names, reader]) => names.split(' ').map((tool) => [tool, reader] as const)));

/** `developer__shell`, `functions.bash` and `runCommand` are known tools. An MCP server's `create` may be anything. */
function plainName(tool: string): string {
  const last = tool.split(/__|[.:]/).at(-1)!;
  const ambiguous = tool.startsWith('mcp') && !/bash|shell|command|file/i.test(last);
  return ambiguous ? '' : last.toLowerCase().replace(/[-_ ]/g, '');
}

/** What a call does, from its tool's name and its arguments: an object, JSON text, or free text. */
export function purposeOf(tool: string, input: unknown): Purpose {
  const args = decoded(input);
  // Broken JSON is not free text: it would be taken for a command.
  const freeText = typeof args === 'string' && !args.trimStart().startsWith('{');
  const purpose = READERS.get(plainName(tool))?.(freeText ? { input: args } : fields(args));
  const known = purpose !== undefined && !(Array.isArray(purpose) && purpose.length === 0);
  return known ? purpose : [{ kind: 'other', input: string(args) ?? JSON.stringify(args ?? {}) }];
}

/** For a tool that does one thing. */
export function actionOf(tool: string, args: Fields): Action | undefined {
  const purpose = purposeOf(tool, args);
  return Array.isArray(purpose) ? purpose[0] : undefined;
}
