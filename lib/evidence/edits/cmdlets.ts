import { bindParameters } from '../../model/cmdlets';
import { folderOf, isTemporary, resolve } from '../paths';
import type { Step } from '../shell/plan';
import type { Effect } from './effects';
import { copiesOfTrees, transfers } from './moves';

export const FILE_CMDLET = /^(?:(?:set|add|clear)-content|out-file|(?:new|remove|copy|move|rename)-item)$/i;

/** What one of PowerShell's commands for files does to them. */
export function cmdletEffects({ name, argv, cwd }: Step): Effect[] {
  const { paths, destination = '.', named } = bindParameters(argv.slice(1));
  const placed = paths.map((path) => resolve(cwd, path));
  switch (name.toLowerCase()) {
    case 'remove-item':
      return placed.map((path) => ({ does: 'delete', path }));
    case 'copy-item':
      if (named.has('recurse')) return copiesOfTrees([...paths, destination], cwd);
      return transfers('copy', [...paths, destination], cwd);
    case 'move-item':
      return transfers('move', [...paths, destination], cwd);
    case 'rename-item':
      return placed.map((from) => ({ does: 'move', from, path: resolve(folderOf(from), destination) }));
    case 'new-item': {
      const leaf = named.get('name');
      const made = leaf === undefined ? placed : [resolve(placed[0] ?? cwd, leaf)];
      if (!/^d/i.test(named.get('itemtype') ?? '')) return made.map((path) => ({ does: 'edit', path }));
      return made.filter(isTemporary).map((path) => ({ does: 'mkdir', path }));
    }
    default:
      return placed.map((path) => ({ does: 'edit', path }));
  }
}
