// Crush does not save the project's folder, but it says where each command ended.

import { decoded, fields, string, type Fields } from '../common/fields';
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
export function foldersOf(parts: Fields[]): { root: string | undefined; after: Map<Fields, string> } {
  const after = new Map<Fields, string>();
  const awaited = new Map<unknown, string>();
  let root: string | undefined;
  for (const part of parts) {
    const id = part.tool_call_id;
    if (part.type === 'tool_call' && part.name === 'bash') {
      const { command, working_dir } = fields(decoded(part.input));
      if (!working_dir) awaited.set(id, string(command) ?? '');
    }
    if (part.type !== 'tool_result') continue;
    const [command, folder] = [awaited.get(id), folderIn(part)];
    awaited.delete(id);
    if (command === undefined || folder === undefined) continue;
    after.set(part, folder);
    root ??= folderBefore(command, folder);
    if (isAbove(folder, root)) root = folder;
  }
  return { root, after };
}
