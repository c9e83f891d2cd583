import { bindParameters } from '../../model/cmdlets';
import type { EventOf } from '../../model/event';
import type { Step } from '../mechanism';
import { backupsBy, holds, type Backup } from './backups';
import { programsBuilt } from './compiled';
import { followGit, followStatus } from './git';
import { note, uncommitted, type Files } from './known-files';
import { isDisposable, isWithin, locate } from './paths';
import { hasFlag, operands, type Command } from './programs';
import type { Proposal } from './proposal';
import { followTrials } from './trials';

const SHOWS_A_FILE = new Set(['cat', 'nl', 'head', 'sed']);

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

function followDeletion(files: Files, paths: readonly string[], root: string | undefined): void {
  for (const path of paths)
    if (!isDisposable(path, root) && !path.includes('*')) note(files, path, { deleted: true, changes: '' });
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
    followDeletion(files, treesRemoved(command).slice(0, 50).map(place), proposal.root);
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
  if (command.name === 'git status') followStatus(files, command, result, proposal);
  else followGit(files, command, proposal.root);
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
    note(files, path, { created, changes: isDisposable(path, root) ? '' : 'agent', moment, turn });
  }
  for (const finding of step.findings) followTrials(files, finding);
  for (const command of proposal.commands) followCommand(files, command, event, proposal);
}
