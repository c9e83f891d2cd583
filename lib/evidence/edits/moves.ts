import type { FileChange } from '../../model/event';
import { spellsFolder } from '../../model/paths';
import type { Reach } from '../checks/planned';
import { baseName, extensionOf, isTemporary, resolve } from '../paths';
import type { EvidenceState } from '../state';
import type { Effect } from './effects';

/** Where each file goes, given the operands of `cp`, `mv` or `git mv`. */
export function transfers(does: 'copy' | 'move', operands: readonly string[], cwd: string): Effect[] {
  const target = operands.at(-1) ?? '.';
  const to = resolve(cwd, target);
  return operands.slice(0, -1).map((path) => {
    const intoFolder =
      operands.length > 2 ||
      spellsFolder(target) ||
      (extensionOf(target) === '' && extensionOf(path) !== '' && !to.startsWith('/tmp/'));
    return { does, from: resolve(cwd, path), path: intoFolder ? resolve(to, baseName(path)) : to };
  });
}

/** The same for a copy of whole folders, which matters only if it takes the project's code to a temporary one. */
export function copiesOfTrees(operands: readonly string[], cwd: string): Effect[] {
  const to = resolve(cwd, operands.at(-1) ?? '.');
  const fromProject = operands.slice(0, -1).some((path) => !isTemporary(resolve(cwd, path)));
  return isTemporary(to) && fromProject ? [{ does: 'clone', path: to }] : [];
}

/** A patch's move is read as a deletion and then a creation, whose lines, unlike a new file's, are not all added. */
export function isMove(change: FileChange, next: FileChange | undefined): next is FileChange {
  if (change.op !== 'delete' || next?.op !== 'create' || next.after !== undefined) return false;
  return next.patch === undefined || /^[^+]/m.test(next.patch);
}

/** What stands after a path when more is named: a file in that folder, or a test in that file. */
const AFTER_PATH = /^(?:$|\/|::| > |\n)/;

/** A check that has run follows its files, so that a rename neither clears its failure nor puts it out of reach. */
export function followMove(state: EvidenceState, from: string, to: string): void {
  const follow = (name: string): string =>
    name.startsWith(from) && AFTER_PATH.test(name.slice(from.length)) ? to + name.slice(from.length) : name;
  const followed = (reach: Reach): Reach => ({ ...reach, dir: follow(reach.dir), targets: reach.targets.map(follow) });
  for (const known of state.known.values()) {
    known.reach = followed(known.reach);
    // A script is named by its path. A tool may only happen to share the name of a folder.
    if (/[./]/.test(known.reach.name)) known.reach.name = follow(known.reach.name);
    known.named &&= known.named.map(follow);
    known.places &&= known.places.map(follow);
  }
}
