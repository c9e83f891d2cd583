// Agents often work in a git worktree that is named for a branch or at random. Its path still shows the project.

import { lastName } from './paths';

const HOME = String.raw`^(?:(?:[a-z]:|/mnt/[a-z])?/(?:Users|home)/[^/]+|/root|~)`;

/** Each has the project's name as its group. */
const LAYOUTS = [
  // Codex gives each worktree a folder that holds one named as the project is.
  String.raw`/\.codex/worktrees/[^/]+/([^/]+)`,
  // Other tools keep a folder for each project, under the home folder.
  String.raw`${HOME}/(?:(?:\.[\w-]+/)?worktrees|\.(?:[\w-]+-)?worktrees|conductor/workspaces)/([^/]+)/[^/]`,
  // Inside the project: `shop/.worktrees/tax`, `shop/.claude/worktrees/tax`.
  String.raw`/([^/]+)(?<!${HOME})/(?:\.worktrees|\.[\w-]+/worktrees|\.conductor)/[^/]`,
  // Beside it: `shop.worktrees/tax`.
  String.raw`/([^/.][^/]*?)(?:\.|-|__?)worktrees/[^/]`,
].map((source) => new RegExp(source, 'di'));

const CODEX_SLOT = /(?<=\/\.codex\/worktrees)\/[^/]+(?=\/[^/]+$)/;
const LONGEST_PATH = 500;

/** The folder that stands for a run's project, with forward slashes. The worktrees of one project have the same. */
export function projectOf(cwd: string | undefined): string | undefined {
  const path = cwd?.replaceAll('\\', '/').replace(/\/$/, '') ?? '';
  const ends = path.length > LONGEST_PATH ? [] : LAYOUTS.map((layout) => layout.exec(path)?.indices?.[1]?.[1]);
  return path.slice(0, ends.find(Boolean)).replace(CODEX_SLOT, '') || undefined;
}

export const projectName = (cwd: string | undefined): string | undefined => lastName(projectOf(cwd) ?? '');
