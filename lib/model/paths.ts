const DRIVE = /^(?:([a-z]):|(?:\/mnt)?\/([a-z]))\//i;
const HOME_SIGN = /^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/;
const HOME = /^(?:(?:[A-Z]:)?\/(?:Users|home)\/[^/]+|\/root(?=\/|$))/i;

export const startsAtHome = (path: string): boolean => HOME_SIGN.test(path);

/**
 * One spelling for a place, as far as `folder` shows it. Both use forward slashes. `~` is the home that `folder` lies
 * in. Where `folder` is on a drive, Git Bash writes C:/work as /c/work, and WSL as /mnt/c/work.
 */
export function respell(path: string, folder: string | undefined): string {
  const home = folder && startsAtHome(path) ? HOME.exec(folder)?.[0] : undefined;
  const whole = home ? path.replace(HOME_SIGN, () => home) : path;
  if (folder?.[1] !== ':') return whole;
  return whole.replace(DRIVE, (_all, named?: string, mounted?: string) => `${(named ?? mounted)!.toUpperCase()}:/`);
}

export function baseName(path: string): string {
  // `lastIndexOf` leaves JavaScript for the runtime, which costs more than these few characters.
  let start = path.length;
  while (start > 0 && path[start - 1] !== '/' && path[start - 1] !== '\\') start--;
  return path.slice(start);
}

/** As `baseName`, past any slash at the end. */
export function lastName(path: string): string | undefined {
  return path.split(/[\\/]/).findLast(Boolean);
}

/** Whether a path, as typed, can only be a folder: it ends in a slash, `.` or `..`. */
export const spellsFolder = (path: string): boolean => /(?:^|\/)\.{0,2}$/.test(path);

/** The worktree that a path lies in, where a folder such as `.claude/worktrees` shows one. */
export function worktreeOf(path: string): string | undefined {
  return path.includes('worktrees/') ? /^(?:.*\/)?(?:\.\w+\/|\.)worktrees\/[^/]+/.exec(path)?.[0] : undefined;
}
