import { detach } from '../../model/text';
import type { InGit } from './git-status';
import { isWithin } from './paths';

export type KnownFile = {
  path: string;
  /** The agent made it, so it was never the user's. */
  created: boolean;
  /** Whose uncommitted changes it holds. `found`: `git status` showed them, and the agent had made no edit. */
  changes: '' | 'agent' | 'found' | 'stashed';
  /** The changes that went into the stash had been found. */
  wasFound?: boolean;
  /** Where `git status` or `git add` has shown it. */
  inGit?: InGit;
  /** The tests passed on the agent's changes, it has changed the file again, and the tests have then failed. */
  trial?: 'passed' | 'changed' | 'broken';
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

export function note(files: Files, path: string, facts: Partial<KnownFile>): void {
  const known = files.get(path) ?? { path: detach(path), created: false, changes: '', moment: '', turn: 0 };
  // Work that is committed, copied or staged is safe under the next change.
  if (known.trial && (!known.changes || known.kept || known.inGit === 'staged')) known.trial = undefined;
  if (known.kept && facts.changes) known.kept = false;
  if (known.inGit === 'staged' && facts.changes) known.inGit = 'tracked';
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

/** Under a folder, where '' is the project. With none, anywhere. */
export function uncommitted(files: Files, folder?: string): KnownFile[] {
  return [...files.values()].filter(
    ({ path, changes }) => changes && changes !== 'stashed' && (folder === undefined || isWithin(path, folder)),
  );
}

export function stashed(files: Files): KnownFile[] {
  return [...files.values()].filter(({ changes }) => changes === 'stashed');
}

/** Where Git has not said, a file that the agent made is taken to be untracked. */
export const isUntracked = ({ inGit, created }: KnownFile): boolean =>
  inGit ? inGit !== 'tracked' && inGit !== 'staged' : created;
