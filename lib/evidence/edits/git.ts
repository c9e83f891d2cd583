import { splitGit } from '../../model/git';
import { resolve } from '../paths';
import { operands } from '../shell/operands';
import type { Step } from '../shell/plan';
import type { Effect } from './effects';
import { transfers } from './moves';

const PATCHED = /^(?:\+\+\+ (?:b\/)?|\*\*\* (?:Update|Add) File: )(\S{1,300})/gm;
const FROM_STASH = /^(?:--source=)?stash(?:@|$)/;

export function gitEffects(step: Step): Effect[] {
  const { verb, args: rest, folders } = splitGit(step.argv);
  const cwd = folders.reduce((from, folder) => resolve(from, folder), step.cwd);
  const words = operands(rest);
  const each = (does: 'edit' | 'restore', paths: string[]): Effect[] =>
    paths.map((path) => ({ does, path: resolve(cwd, path) }));
  if ((verb === 'checkout' || verb === 'restore') && rest.some((arg) => FROM_STASH.test(arg)))
    return [{ does: 'unstash' }];
  switch (verb) {
    case 'stash':
      // Once a stash is dropped, the code that is left is the work.
      if (/^(?:pop|apply|branch|drop|clear)$/.test(rest[0] ?? '')) return [{ does: 'unstash' }];
      return /^(?:list|show|create|store)$/.test(rest[0] ?? '') ? [] : [{ does: 'stash' }];
    case 'restore':
      return rest.includes('--staged') && !rest.includes('--worktree') ? [] : each('restore', words);
    case 'checkout':
    case 'switch': {
      if (rest.includes('--')) return each('restore', rest.slice(rest.indexOf('--') + 1));
      if (rest.some((arg) => /^-[bBcC]$/.test(arg))) return words.length > 1 ? [{ does: 'switch' }] : [];
      const files = verb === 'switch' ? [] : words.filter((word) => word === '.' || /\.[a-z]\w{0,4}$|\/$/.test(word));
      return files.length > 0 ? each('restore', files) : [{ does: 'switch' }];
    }
    case 'reset':
      return rest.includes('--hard') ? each('restore', ['.']) : [];
    case 'apply':
      return rest.some((arg) => /^--(?:check|stat|cached|numstat)$/.test(arg)) ? [] : each('edit', patched(step));
    case 'rm':
      return rest.includes('--cached') ? [] : words.map((path) => ({ does: 'delete', path: resolve(cwd, path) }));
    case 'mv':
      return rest.includes('-n') || rest.includes('--dry-run') ? [] : transfers('move', words, cwd);
    case 'clone':
      return words.length > 1 ? [{ does: 'clone', path: resolve(cwd, words.at(-1)!) }] : [];
    case 'worktree': {
      const place = operands(rest.filter((_arg, at) => !/^-[bB]$/.test(rest[at - 1] ?? '')))[1];
      if (!place || (words[0] !== 'add' && words[0] !== 'remove')) return [];
      return [{ does: words[0] === 'add' ? 'clone' : 'delete', path: resolve(cwd, place) }];
    }
    default:
      return [];
  }
}

/** Stands for the files of a patch whose text is not in the command. */
export const PATCHED_FILES = '(patched files)';

export function patched({ stdin }: Step): string[] {
  const paths = [...(stdin ?? '').matchAll(PATCHED)].map((match) => match[1]!).filter((path) => path !== '/dev/null');
  return paths.length > 0 ? paths : [PATCHED_FILES];
}
