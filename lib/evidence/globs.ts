import { escapePattern } from '../model/text';
import { tame } from './output/filters';

/** Whether `path` is one of those that a pattern with `*` or `**` stands for. False for a pattern with neither. */
export function matchesPattern(pattern: string, path: string): boolean {
  if (!pattern.includes('*')) return false;
  const source = escapePattern(pattern).replaceAll('\\*\\*/', '.*').replaceAll('\\*', '[^/]*');
  return tame(`^${source}$`)?.test(path.slice(-200)) ?? false;
}
