// Crush does not save the project's folder, but it says where each command ended.

import { string, type Fields } from '../common/fields';
import type { Call } from './calls';
import { folderIn } from './tools';

const GOES_DOWN = /^cd +["']?(?:\.[/\\])?(\w[^\s"';&|]{0,300})/;

/** Where a command began that ended in `folder`, as far as a `cd` at its start shows. */
function folderBefore(command: string, folder: string): string {
  const way = GOES_DOWN.exec(command)?.[1]!.split(/[/\\]/).filter(Boolean).join('/');
  return way && folder.replaceAll('\\', '/').endsWith(`/${way}`) ? folder.slice(0, -way.length - 1) : folder;
}

const isAbove = (folder: string, other: string): boolean =>
  other.startsWith(folder) && /[/\\]/.test(other[folder.length] ?? '');

/**
 * `after` has the shell's folder after each result. `root` is where the shell began, or a folder above that it comes
 * to later, since an earlier run may have left it further down.
 */
export function foldersOf(calls: ReadonlyMap<Fields, Call>): { root: string | undefined; after: Map<Fields, string> } {
  const after = new Map<Fields, string>();
  let root: string | undefined;
  for (const [part, { tool, args }] of calls) {
    const folder = tool === 'bash' && !args.working_dir && folderIn(part);
    if (!folder) continue;
    after.set(part, folder);
    root ??= folderBefore(string(args.command) ?? '', folder);
    if (isAbove(folder, root)) root = folder;
  }
  return { root, after };
}
