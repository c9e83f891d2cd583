import { bindParameters } from '../../model/cmdlets';
import type { EventOf } from '../../model/event';
import { detach } from '../../model/text';
import type { Step } from '../mechanism';
import { backupsBy, holds, type Backup } from './backups';
import { programsBuilt } from './compiled';
import { isDisposable, isWithin, locate } from './paths';
import { hasFlag, operands, type Command } from './programs';
import type { Proposal } from './proposal';

export type KnownFile = {
  path: string;
  /** The agent made it, so it was never the user's. */
  created: boolean;
  /** Whose uncommitted changes it holds. `found`: `git status` showed them, and the agent had made no edit. */
  changes: '' | 'agent' | 'found' | 'stashed';
  /** A backup or a patch holds those changes too. */
  kept?: boolean;
  /** The agent deleted it, and Git has not brought it back. Whatever is there now was made since. */
  deleted?: boolean;
  /** Where and in which turn those changes were last made or seen. */
  moment: string;
  turn: number;
};

/** What the transcript has shown of the work tree, by path. */
export type Files = Map<string, KnownFile>;

const MOST_FILES = 400;
const LONGEST_PATH = 1000;
const SHOWS_A_FILE = new Set(['cat', 'nl', 'head', 'sed']);

function note(files: Files, path: string, facts: Partial<KnownFile>): void {
  const known = files.get(path) ?? { path: detach(path), created: false, changes: '', moment: '', turn: 0 };
  if (known.kept && facts.changes) known.kept = false;
  files.delete(path);
  files.set(known.path, Object.assign(known, facts));
  if (files.size > MOST_FILES) files.delete(files.keys().next().value!);
}

function inherits(files: Files, path: string, fact: 'created' | 'deleted'): boolean {
  for (let end = Math.min(path.length, LONGEST_PATH); end > 0; end = path.lastIndexOf('/', end - 1)) {
    if (files.get(path.slice(0, end))?.[fact]) return true;
  }
  return false;
}

export const madeByAgent = (files: Files, path: string): boolean => inherits(files, path, 'created');
export const deletedBefore = (files: Files, path: string): boolean => inherits(files, path, 'deleted');

export function uncommitted(files: Files, folder = ''): KnownFile[] {
  return [...files.values()].filter(({ path, changes }) => changes && changes !== 'stashed' && isWithin(path, folder));
}

/** The paths that a command brings into being, as typed. */
export function pathsMade(command: Command): string[] {
  const { name } = command;
  if (name === 'mkdir' || name === 'touch' || name === 'venv') return operands(command);
  if (name === 'git clone') {
    const last = operands(command).at(-1) ?? '';
    return [/:|\.git$/.test(last) ? last.slice(last.lastIndexOf('/') + 1).replace(/\.git$/, '') : last];
  }
  if (name === 'git worktree' && command.args[0] === 'add') return operands(command).slice(1);
  return name === 'cp' && hasFlag(command, 'rRa') ? operands(command).slice(-1) : programsBuilt(command);
}

/** The trees that a command deletes, as typed. */
export function treesRemoved(command: Command): string[] {
  const { name, args } = command;
  // PowerShell has an `rm` and an `rmdir` too, which only their flags give away.
  if (
    /^(?:remove-item|ri|del)$/.test(name) ||
    (/^(?:rm|rd|rmdir)$/.test(name) && args.some((arg) => /^-rec/i.test(arg)))
  ) {
    const { paths, named } = bindParameters(args);
    return named.has('recurse') ? paths : [];
  }
  if (name === 'rm') return hasFlag(command, 'rR', '--recursive') ? operands(command) : [];
  if (name === 'rimraf') return operands(command);
  if (
    name === 'find' &&
    args.includes('-delete') &&
    !args.some((arg) => /^-(?:i?name|i?path|empty|i?regex|m)/.test(arg))
  )
    return args.slice(0, 1);
  return /^(?:rd|rmdir)$/.test(name) && args.some((arg) => /^\/s$/i.test(arg))
    ? args.filter((arg) => !/^\/\w$/.test(arg))
    : [];
}

/** The paths whose uncommitted changes a git command throws away, as typed. */
export function pathsReverted(command: Command, files: Files, root: string | undefined): string[] {
  // To git, `:/` is the top of the work tree.
  return pathspecsReverted(command, files, root).map((path) => path.replace(/^:\//, () => `${root ?? '.'}/`));
}

function pathspecsReverted(command: Command, files: Files, root: string | undefined): string[] {
  const { name, args } = command;
  if (name === 'git reset') return args.includes('--hard') ? [root ?? '.'] : [];
  if (name === 'git restore')
    return hasFlag(command, 'S', '--staged') && !hasFlag(command, 'W', '--worktree') ? [] : operands(command);
  if (name !== 'git checkout' && name !== 'git switch') return [];
  if (hasFlag(command, '', '--ours', '--theirs', '-b', '-B', '-c')) return [];
  if (args.includes('--')) return args.slice(args.indexOf('--') + 1);
  if (hasFlag(command, 'f', '--force', '--discard-changes')) return [root ?? '.'];
  return operands(command).filter((arg) => {
    const path = locate(arg, command.cwd, root);
    // A bare name may be a branch's as well as a folder's.
    const isFolder = arg.includes('/') && uncommitted(files, path).length > 0;
    return arg.includes('.') || arg.startsWith(':/') || files.has(path) || isFolder;
  });
}

function readStatus(files: Files, { cwd }: Command, result: EventOf<'result'>, proposal: Proposal): void {
  const { moment, turn } = proposal.event;
  if (result.output.includes('working tree clean')) return settleUnder(files, '');
  const listed = result.output.slice(0, 8000).matchAll(/^(?:\tmodified: +|[ MA]M |[MA]  |\?\? )(\S+)$/gm);
  for (const [, shown] of listed) {
    const path = locate(shown!, cwd, proposal.root);
    if (!files.get(path)?.changes && !isDisposable(path)) note(files, path, { changes: 'found', moment, turn });
  }
}

function settleUnder(files: Files, folder: string): void {
  for (const file of uncommitted(files, folder)) file.changes = '';
}

function followRevert(files: Files, reverted: string): void {
  settleUnder(files, reverted);
  for (const file of files.values())
    if (file.deleted && (isWithin(file.path, reverted) || isWithin(reverted, file.path))) file.deleted = false;
}

export function shelves({ name, args }: Command): boolean {
  return name === 'git commit' || (name === 'git stash' && !/^(?:pop|apply|list|show|drop|clear)$/.test(args[0] ?? ''));
}

export function stashed(files: Files): KnownFile[] {
  return [...files.values()].filter(({ changes }) => changes === 'stashed');
}

function followStash(files: Files, command: Command): void {
  const [verb = ''] = command.args;
  if (shelves(command))
    for (const file of uncommitted(files)) file.changes = file.changes === 'agent' && !file.created ? 'stashed' : '';
  else if (verb !== 'list' && verb !== 'show')
    for (const file of stashed(files)) file.changes = verb === 'pop' || verb === 'apply' ? 'agent' : '';
}

function followDeletion(files: Files, paths: readonly string[]): void {
  for (const path of paths)
    if (!isDisposable(path) && !path.includes('*')) note(files, path, { deleted: true, changes: '' });
}

function followBackups(files: Files, backups: readonly Backup[]): void {
  if (backups.length === 0) return;
  for (const file of uncommitted(files)) if (backups.some((backup) => holds(backup, file))) file.kept = true;
}

function followCommand(files: Files, command: Command, result: EventOf<'result'>, proposal: Proposal): void {
  const place = (path: string): string => locate(path, command.cwd, proposal.root);
  for (const path of pathsMade(command).map(place)) {
    // `mkdir -p` is as often run on a folder that is there already.
    const existed = [...files.values()].some((known) => !known.deleted && isWithin(known.path, path));
    if (!existed) note(files, path, { created: true });
  }
  if (!result.exitCode && !(result.ended && result.status === 'error')) {
    followDeletion(files, treesRemoved(command).slice(0, 50).map(place));
    followBackups(files, backupsBy(command, files, proposal.root).slice(0, 50));
  }
  if (SHOWS_A_FILE.has(command.name) && command.writes.length === 0) {
    for (const path of operands(command).slice(-1)) note(files, place(path), {});
  }
  if (command.name === 'cp' || command.name === 'mv') {
    // A copy that was kept aside has brought back what the stash holds.
    const file = files.get(place(operands(command).at(-1) ?? ''));
    if (file?.changes === 'stashed') file.changes = 'agent';
  }
  if (!command.name.startsWith('git ')) return;
  if (command.name === 'git status') readStatus(files, command, result, proposal);
  else if (command.name === 'git stash') followStash(files, command);
  else if (shelves(command)) settleUnder(files, '');
  else for (const path of pathsReverted(command, files, proposal.root)) followRevert(files, place(path));
}

/** Learns from a call's result. `proposal` is the call's, if it was an edit or a command. */
export function followFiles(files: Files, step: Step, proposal: Proposal | undefined, root: string | undefined): void {
  const { event, call } = step;
  if (event.type !== 'result' || event.status === 'denied') return;
  if (call?.action.kind === 'read' && event.status === 'ok') note(files, locate(call.action.path, undefined, root), {});
  if (!proposal || (proposal.line === undefined && event.status !== 'ok')) return;
  const { moment, turn } = proposal.event;
  for (const { path, op, before, patch } of proposal.changes) {
    if (op === 'delete') {
      files.delete(path);
      continue;
    }
    const created = files.get(path)?.created ?? (op === 'create' || (before === undefined && !patch));
    note(files, path, { created, changes: isDisposable(path) ? '' : 'agent', moment, turn });
  }
  for (const command of proposal.commands) followCommand(files, command, event, proposal);
}
