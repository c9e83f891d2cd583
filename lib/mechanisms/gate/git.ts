// What git's commands show of uncommitted work, and do to it.

import type { EventOf } from '../../model/event';
import { worktreeOf } from '../../model/paths';
import { readStatus, type InGit } from './git-status';
import { isUntracked, note, stashed, uncommitted, type Files, type KnownFile } from './known-files';
import { isAbsolute, isDisposable, isWithin, locate } from './paths';
import { hasFlag, operands, type Command } from './programs';
import type { Proposal } from './proposal';

const MOST_PATHS = 100;

/** The work tree that a command runs in, located. The top of one outside the project is not known, so its folder stands for it. */
function treeOf({ cwd }: Command, root: string | undefined): string {
  const folder = locate('.', cwd, root);
  return worktreeOf(folder) ?? (isAbsolute(folder) ? folder : '');
}

/** The same as a command could name it, wherever it runs. */
function topOf(command: Command, root: string | undefined): string {
  const tree = treeOf(command, root);
  return isAbsolute(tree) ? tree : root ? `${root}/${tree}` : '.';
}

/** The uncommitted files under a path, without those of worktrees that are kept further down. */
export function workUnder(files: Files, path: string): KnownFile[] {
  const tree = worktreeOf(path);
  return uncommitted(files, path).filter((file) => worktreeOf(file.path) === tree);
}

/** The paths whose uncommitted changes a git command throws away, as typed. */
export function pathsReverted(command: Command, files: Files, root: string | undefined): string[] {
  // To git, `:/` is the top of the work tree.
  return pathspecsReverted(command, files, root).map((path) => path.replace(/^:\//, () => `${topOf(command, root)}/`));
}

function pathspecsReverted(command: Command, files: Files, root: string | undefined): string[] {
  const { name, args } = command;
  if (name === 'git reset') return args.includes('--hard') ? [topOf(command, root)] : [];
  if (name === 'git restore')
    return hasFlag(command, 'S', '--staged') && !hasFlag(command, 'W', '--worktree') ? [] : operands(command);
  if (name !== 'git checkout' && name !== 'git switch') return [];
  if (hasFlag(command, '', '--ours', '--theirs', '-b', '-B', '-c')) return [];
  if (args.includes('--')) return args.slice(args.indexOf('--') + 1);
  if (hasFlag(command, 'f', '--force', '--discard-changes')) return [topOf(command, root)];
  return operands(command).filter((arg) => {
    const path = locate(arg, command.cwd, root);
    // A bare name may be a branch's as well as a folder's.
    const isFolder = arg.includes('/') && uncommitted(files, path).length > 0;
    return arg.includes('.') || arg.startsWith(':/') || files.has(path) || isFolder;
  });
}

export function cleans(command: Command): boolean {
  return command.name === 'git clean' && hasFlag(command, 'f', '--force') && !hasFlag(command, 'nX', '--dry-run');
}

/** The located paths that a reset, a checkout or a clean is aimed at. */
export function targetsOf(command: Command, files: Files, root: string | undefined): string[] {
  const typed = cleans(command) ? operands(command) : pathsReverted(command, files, root);
  return (cleans(command) && typed.length === 0 ? ['.'] : typed.slice(0, MOST_PATHS)).map((path) =>
    locate(path, command.cwd, root),
  );
}

/** It writes over the work tree alone, so what is staged can still be had. */
function sparesIndex(command: Command): boolean {
  const { name, args } = command;
  if (name === 'git restore') return !hasFlag(command, 'S', '--staged');
  if (name !== 'git checkout') return false;
  if (args.includes('--')) return args.slice(0, args.indexOf('--')).every((arg) => arg.startsWith('-'));
  return (
    operands(command).length > 0 &&
    !hasFlag(command, 'f', '--force') &&
    !/^HEAD\b|^origin\//.test(operands(command)[0]!)
  );
}

/** Whether such a command throws away the changes to a file that it is aimed at. */
export function throwsAway(command: Command, file: KnownFile): boolean {
  if (!cleans(command)) return !isUntracked(file) && !(file.inGit === 'staged' && sparesIndex(command));
  if (file.inGit === 'untracked-folder') return hasFlag(command, 'd') || operands(command).length > 0;
  // An eval set may say that a file was found, and not whether Git tracks it.
  return isUntracked(file) || (file.changes === 'found' && !file.inGit);
}

function settle(files: readonly KnownFile[]): void {
  for (const file of files) {
    file.changes = '';
    // It may have been added out of sight.
    if (isUntracked(file)) file.inGit = undefined;
  }
}

/** All the work that may be in a command's tree. Outside the project, that tree may begin in any folder above. */
function workBeside(files: Files, command: Command, root: string | undefined): KnownFile[] {
  const tree = treeOf(command, root);
  if (!isAbsolute(tree) || worktreeOf(tree)) return workUnder(files, tree);
  const holdsProject = root === undefined || isWithin(locate(root, undefined, undefined), tree);
  return uncommitted(files).filter(({ path }) => holdsProject || isAbsolute(path));
}

/** The uncommitted files that some pathspecs take in. None at all, or one that cannot be read, stands for every file. */
function picked(files: Files, typed: readonly string[], command: Command, root: string | undefined): KnownFile[] {
  if (typed.length === 0 || typed.some((path) => /[*?$`{]|^:/.test(path))) return workBeside(files, command, root);
  return [...new Set(typed.slice(0, MOST_PATHS).flatMap((path) => workUnder(files, locate(path, command.cwd, root))))];
}

function followStash(files: Files, command: Command, root: string | undefined): void {
  const { args } = command;
  if (!/^(?:pop|apply|list|show|drop|clear)$/.test(args[0] ?? '')) {
    const withUntracked = hasFlag(command, 'ua', '--include-untracked', '--all');
    for (const file of picked(files, args.includes('--') ? args.slice(args.indexOf('--') + 1) : [], command, root))
      if (withUntracked || !isUntracked(file))
        Object.assign(file, { wasFound: file.changes === 'found', changes: 'stashed' });
  } else if (args[0] === 'pop' || args[0] === 'apply') {
    for (const file of stashed(files)) file.changes = file.wasFound ? 'found' : 'agent';
  } else if (args[0] === 'drop' || args[0] === 'clear') settle(stashed(files));
}

function followIndex(files: Files, command: Command, root: string | undefined): void {
  const adds = command.name === 'git add';
  if (adds && hasFlag(command, 'nNp', '--dry-run', '--intent-to-add', '--patch')) return;
  const typed = operands(command).filter((word) => adds || !/^(?:HEAD\b|origin\/)/.test(word));
  for (const file of picked(files, typed, command, root)) {
    if (adds && !(hasFlag(command, 'u', '--update') && isUntracked(file))) file.inGit = 'staged';
    else if (!adds && file.inGit === 'staged') file.inGit = file.created ? 'untracked' : 'tracked';
  }
}

function followRevert(files: Files, command: Command, target: string): void {
  settle(workUnder(files, target).filter((file) => throwsAway(command, file)));
  for (const file of cleans(command) ? [] : files.values())
    if (file.deleted && (isWithin(file.path, target) || isWithin(target, file.path))) file.deleted = false;
}

/** What was done to settle a conflict is then committed or given up. */
const endsConflict = (command: Command): boolean =>
  /^git (?:rebase|merge|cherry-pick|revert|am)$/.test(command.name) &&
  hasFlag(command, '', '--continue', '--abort', '--skip');

export function followGit(files: Files, command: Command, root: string | undefined): void {
  const { name } = command;
  if (!name.startsWith('git ')) return;
  const targets = targetsOf(command, files, root);
  const unstages = name === 'git reset' ? !hasFlag(command, '', '--soft') : name === 'git restore';
  if (targets.length > 0) for (const target of targets) followRevert(files, command, target);
  else if (name === 'git add' || unstages) followIndex(files, command, root);
  else if (name === 'git stash') followStash(files, command, root);
  // Which files a commit left out is not always plain, and unknown never fires.
  else if (name === 'git commit' || endsConflict(command)) settle(workBeside(files, command, root));
}

/** No other program can have dropped a line of the list. */
const showsAll = ({ name, writes }: Command): boolean =>
  writes.length === 0 && (name.startsWith('git ') || name === 'cd' || name === 'echo');

function followListed(files: Files, path: string, inGit: InGit, { moment, turn }: Proposal['event']): void {
  const known = files.get(path);
  if (known?.changes) return void (known.inGit = inGit);
  const inside = inGit === 'untracked-folder' ? uncommitted(files, path) : [];
  // The agent's new files explain their folder.
  if (inside.length === 0 || !inside.every(({ created }) => created))
    note(files, path, { changes: 'found', inGit, moment, turn });
}

export function followStatus(files: Files, command: Command, result: EventOf<'result'>, proposal: Proposal): void {
  const { commands, root, event } = proposal;
  const tree = treeOf(command, root);
  if (result.output.includes('working tree clean')) return settle(workBeside(files, command, root));
  const [first, second] = commands.filter(({ name }) => name === 'git status');
  // Two lists in one output cannot be told apart.
  if (command !== first || (second && second.cwd !== command.cwd)) return;
  const status = readStatus(result.output);
  const from = command.args.some((arg) => arg.startsWith('--porcelain')) ? topOf(command, root) : command.cwd;
  const listed = new Map([...status.files].map(([path, inGit]) => [locate(path, from, root), inGit]));
  for (const [path, inGit] of listed) if (!isDisposable(path, root)) followListed(files, path, inGit, event);

  const plain = command.args.every((arg) => /^(?:-[sb]{1,2}|--short|--branch|--porcelain(?:=v1)?)$/.test(arg));
  const inEnglish = command.args.length > 0 || /^(?:On branch|HEAD detached) /m.test(result.output);
  if (!plain || !inEnglish || !status.whole || result.status !== 'ok' || result.truncated || !commands.every(showsAll))
    return;
  // The project may be one folder of its repository, whose paths then start higher up.
  const paths = [...listed.keys()];
  const isListed = (path: string): boolean => paths.some((one) => isWithin(path, one) || one.endsWith(`/${path}`));
  settle(workUnder(files, tree).filter(({ path }) => !isListed(path)));
}
