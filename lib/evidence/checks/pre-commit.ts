// pre-commit and prek fail a run in which a hook changed a file, even if that hook left nothing to mend.

import { isFailedHook } from './runner-output';

/** These exit 1 to say that they changed a file. Any other hook that does may have found more than it mended. */
const ONLY_FIXES =
  /^(?:trailing-whitespace|end-of-file-fixer|mixed-line-ending|requirements-txt-fixer|fix-byte-order-marker|double-quote-string-fixer|file-contents-sorter|pyupgrade)$/;

/** `at` is a hook's line. Its particulars follow, each on a line that starts with a dash. */
function onlyRewrote(lines: readonly string[], at: number): boolean {
  const below = lines.slice(at + 1, at + 6);
  const end = below.findIndex((line) => !line.startsWith('- '));
  const [id = '', ...rest] = end < 0 ? below : below.slice(0, end);
  if (!id.startsWith('- hook id: ') || !rest.includes('- files were modified by this hook')) return false;
  return ONLY_FIXES.test(id.slice('- hook id: '.length)) || !rest.some((line) => line.startsWith('- exit code'));
}

/** Whether hooks failed, and each did no more than rewrite files. */
export function hooksOnlyRewrote(lines: readonly string[]): boolean {
  const failed = [...lines.keys()].filter((at) => isFailedHook(lines[at]!));
  return failed.length > 0 && failed.every((at) => onlyRewrote(lines, at));
}
