import { string } from '../common/fields';

/** Whether `version` is this one or later. A file that gives none counts as recent. */
export function isAtLeast(version: unknown, major: number, minor: number, patch: number): boolean {
  const [a = NaN, b = NaN, c = NaN] = (string(version) ?? '').split('.').map((part) => Number.parseInt(part, 10));
  return !((a - major || b - minor || c - patch) < 0);
}

/** Whether a failed command's result lacks its exit code. */
export const omitsExitCodes = (version: unknown): boolean => !isAtLeast(version, 2, 0, 30);
