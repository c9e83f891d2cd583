import type { Action, FileChange } from '../../model/event';
import { patchChanges } from '../common/changes';
import { fields, name, string, type Fields } from '../common/fields';

const SHELL = /(?:^|[\\/])(?:ba|z|da)?sh(?:\.exe)?$/;
const POWERSHELL = /(?:^|[\\/])(?:pwsh|powershell)(?:\.exe)?$/i;

/** Codex takes these lines for itself, so they never reach a shell. */
const PATCH_HEREDOC = /^\s{0,8}(?:cd ([^\s&;]{1,500}) && )?apply_?patch {0,4}(?:<<|['"]\*\*\* Begin)/;

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

function patchAction(patch: string, folder?: string): Action {
  const changes = patchChanges(patch);
  if (changes.length === 0) return { kind: 'other', input: patch };
  for (const change of folder ? changes : []) {
    if (!/^(?:[\\/]|\w:)/.test(change.path)) change.path = `${folder}/${change.path}`;
  }
  return { kind: 'edit', changes };
}

/** What a patch did, from Codex's own record of it by file. */
export function recordedChanges(files: Fields): FileChange[] {
  return Object.entries(files).flatMap(([path, change]): FileChange[] => {
    const { type, content, unified_diff: diff, move_path: moved } = fields(change);
    if (type === 'add') return [{ path, op: 'create', after: string(content) ?? '' }];
    if (type === 'delete') return [{ path, op: 'delete' }];
    const patch = string(diff);
    if (typeof moved !== 'string') return [{ path, op: 'update', patch }];
    return [
      { path, op: 'delete' },
      { path: moved, op: 'create', patch: patch || undefined },
    ];
  });
}

/** Where a command runs, as far as the turn says. */
export interface Surroundings {
  cwd?: string;
  /** The folder that the run started in, which relative paths are taken against. */
  root?: string;
  dialect?: 'powershell';
  elevated?: true;
}

function lineAction(command: string, { cwd, root, dialect, elevated }: Surroundings): Action {
  const heredoc = PATCH_HEREDOC.exec(command);
  if (!heredoc) return { kind: 'shell', command, cwd, dialect, elevated };
  return patchAction(command, heredoc[1] ?? (cwd === root ? undefined : cwd));
}

/** A command as a line or as a list of words. One that only hands a line to a shell becomes that line. */
export function commandAction(command: unknown, where: Surroundings): Action | undefined {
  if (typeof command === 'string') return lineAction(command, where);
  if (!Array.isArray(command) || command.length === 0) return undefined;
  const words = command.map((word) => name(word) ?? '');
  const [program = '', flag = ''] = words;
  if (/^apply_?patch$/.test(program)) return patchAction(flag, where.cwd === where.root ? undefined : where.cwd);
  if (words.length === 3 && SHELL.test(program) && /^-l?c$/.test(flag)) {
    return lineAction(words[2]!, { ...where, dialect: undefined });
  }
  if (POWERSHELL.test(program) && /^-c(?:ommand)?$/i.test(words.at(-2) ?? '')) {
    return lineAction(words.at(-1)!, { ...where, dialect: 'powershell' });
  }
  return lineAction(words.map(quoted).join(' '), { ...where, dialect: undefined });
}

/** Undoes the quoting with which `exec --json` joins a command's words. Undefined if the line is more than words. */
export function wordsOf(line: string): string[] | undefined {
  const words = [''];
  let quote = '';
  for (let at = 0; at < line.length; at++) {
    let character = line[at]!;
    if (character === quote || (!quote && (character === '"' || character === "'"))) quote = quote ? '' : character;
    else if (!quote && character === ' ') words.push('');
    else if (!quote && /[|&;<>$*\n]/.test(character)) return undefined;
    else {
      const escapes = character === '\\' && (quote ? quote === '"' && /["\\$`]/.test(line[at + 1] ?? '') : true);
      if (escapes) character = line[++at] ?? '';
      words[words.length - 1] += character;
    }
  }
  const [program = ''] = words;
  return !quote && (SHELL.test(program) || POWERSHELL.test(program)) ? words : undefined;
}

function folderOf(workdir: unknown, cwd: string | undefined): string | undefined {
  if (typeof workdir !== 'string' || workdir === '' || workdir === '.') return cwd;
  return cwd && !/^(?:[\\/~]|\w:)/.test(workdir) ? `${cwd}/${workdir}` : workdir;
}

/** What one of Codex's own tools does, called directly or from a script. */
export function toolAction(tool: string, args: Fields, where: Surroundings): Action | undefined {
  switch (tool) {
    case 'shell':
    case 'shell_command':
    case 'exec_command':
    case 'container.exec':
    case 'local_shell': {
      const cwd = folderOf(args.workdir ?? args.working_directory, where.cwd);
      const shell = string(args.shell);
      const dialect = shell ? (POWERSHELL.test(shell) ? 'powershell' : undefined) : where.dialect;
      const asks = args.sandbox_permissions === 'require_escalated' || args.with_escalated_permissions === true;
      return commandAction(args.cmd ?? args.command, { root: where.root, cwd, dialect, elevated: asks || undefined });
    }
    case 'write_stdin': {
      const jobId = name(args.session_id);
      return jobId === undefined ? undefined : { kind: 'poll', jobId, input: string(args.chars) || undefined };
    }
    case 'apply_patch': {
      const patch = string(args.input, args.patch);
      return patch === undefined ? undefined : patchAction(patch);
    }
    case 'read_file':
    case 'view_image': {
      const path = string(args.file_path, args.path);
      return path === undefined ? undefined : { kind: 'read', path };
    }
    case 'spawn_agent':
      return { kind: 'delegate', prompt: string(args.message, args.prompt) ?? '' };
    default:
      return undefined;
  }
}
