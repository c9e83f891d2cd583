// A copy or a patch that is put aside first makes a revert harmless.

import { isUntracked, type KnownFile } from './known-files';
import { isAbsolute, isDisposable, isWithin, locate } from './paths';
import { hasFlag, operands, type Command } from './programs';

export interface Backup {
  /** Located. */
  path: string;
  /** A patch leaves out the files that Git does not track. */
  isPatch: boolean;
}

const REVISION =
  /^(?:HEAD|main|master|develop|trunk|(?:origin|upstream)\/[\w./-]+|[\da-f]{7,40})(?:[~^]\d*)*$|\w\.\.\.?\w/;
const NO_CHANGES = ['--stat', '--numstat', '--shortstat', '--name-only', '--name-status', '--cached', '--staged'];

/** The paths, as typed, whose state in the work tree a `git diff` prints. */
function pathsDiffed(command: Command, isKnown: (typed: string) => boolean): string[] {
  if (hasFlag(command, '', ...NO_CHANGES)) return [];
  const words = operands(command);
  const dashes = command.args.indexOf('--');
  // A branch can have any name, but comes first.
  const isPath = (word: string, at: number): boolean =>
    !REVISION.test(word) && (at > 0 || /[.*]/.test(word) || isKnown(word));
  const paths = dashes < 0 ? words.filter(isPath) : command.args.slice(dashes + 1);
  const revisions = words.filter((word) => !paths.includes(word));
  // Two commits are compared with each other.
  if (revisions.length > 1 || revisions[0]?.includes('..')) return [];
  return paths.length > 0 ? paths : [''];
}

export function backupsBy(command: Command, files: ReadonlyMap<string, unknown>, root: string | undefined): Backup[] {
  const place = (path: string): string => path && locate(path, command.cwd, root);
  const isKnown = (typed: string): boolean => [...files.keys()].some((path) => isWithin(path, place(typed)));
  if (command.name === 'git diff' && command.writes.length > 0) {
    // A patch of everything is of the checkout that it is made in.
    const whole = isAbsolute(place('.')) ? place('.') : '';
    return pathsDiffed(command, isKnown).map((path) => ({ path: path ? place(path) : whole, isPatch: true }));
  }
  const paths = command.name === 'cp' ? operands(command).map(place) : [];
  return isDisposable(paths.pop() ?? '', root) ? paths.map((path) => ({ path, isPatch: false })) : [];
}

export const holds = ({ path, isPatch }: Backup, file: KnownFile): boolean =>
  isWithin(file.path, path) && !(isPatch && isUntracked(file));
