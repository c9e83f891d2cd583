// Paths here use forward slashes. A relative one starts at the project's folder, which is `.` itself.

import { baseName, respell, worktreeOf } from '../model/paths';

export { baseName, worktreeOf };

const ABSOLUTE = /^(?:\/|[a-z]:\/|~|\$)/i;
const TEMPORARY = /^(?:(?:\/private)?\/(?:tmp|var\/tmp|var\/folders|dev)|.{0,80}\/AppData\/Local\/Temp)(?:\/|$)/;
const TEMPORARY_VARIABLE = /^\$\{?(?:TMPDIR|TMP|TEMP)\}?(?:\/|$)/;

/** Also true for a path that starts with a variable whose value is unknown: it cannot be placed in the project. */
export function isAbsolute(path: string): boolean {
  return ABSOLUTE.test(path);
}

export function isTemporary(path: string): boolean {
  return TEMPORARY.test(path) || TEMPORARY_VARIABLE.test(path);
}

/** What follows a leading `$TMPDIR/`, or else the whole path. That variable's value is unknown, but what it means is not. */
export function afterTemporaryVariable(path: string): string {
  return path.includes('/') ? path.replace(TEMPORARY_VARIABLE, '') : path;
}

export function normalise(path: string): string {
  if (!/\\|\/\/|(?:^|\/)\.\.?(?:\/|$)|.\/$|^[a-z]:/.test(path)) return path || '.';
  const slashed = path.replaceAll('\\', '/').replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  const kept: string[] = [];
  for (const part of slashed.split('/')) {
    if (part === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (part !== '' && part !== '.') kept.push(part);
  }
  return slashed.startsWith('/') ? `/${kept.join('/')}` : kept.join('/') || '.';
}

export function resolve(folder: string, path: string): string {
  if (path === '.') return folder;
  const own = normalise(path);
  if (!isAbsolute(own)) return folder === '.' ? own : normalise(`${folder}/${own}`);
  return respell(own, folder);
}

/** Whether `path` is `folder` or lies under it. */
export function contains(folder: string, path: string): boolean {
  if (folder === '.') return !isAbsolute(path) && !path.startsWith('..');
  return path.startsWith(folder) && (path.length === folder.length || folder === '/' || path[folder.length] === '/');
}

/** Relative to the project where it lies inside. `~` is the project's home, wherever the shell has gone. */
export function inProject(given: string, root: string | undefined): string {
  const path = respell(given, root);
  if (root === undefined || root === '/' || root === '.' || !contains(root, path)) return path;
  return path.slice(root.length + 1) || '.';
}

export function folderOf(path: string): string {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? '.' : path.slice(0, slash) || '/';
}

export function extensionOf(path: string): string {
  const name = baseName(path);
  const dot = name.lastIndexOf('.');
  return dot <= 0 ? '' : name.slice(dot + 1).toLowerCase();
}

/** A program without its folder or its Windows extension. */
export function programName(word: string): string {
  const name = baseName(word);
  return name.at(-4) === '.' ? name.replace(/\.(?:exe|cmd|bat)$/i, '') : name;
}
