import { isLast, visible, type Place } from '../rules';

/** The line that names a Python exception. */
export const EXCEPTION = /^(?!KeyboardInterrupt)(?:[a-z_][\w.]*\.)?[A-Z]\w*(?::|$)/;

export function isUnderFrame({ lines, at }: Place): boolean {
  return lines.slice(Math.max(0, at - 8), at).some((line) => /^File ".*", line \d/.test(visible(line)));
}

/** Only a traceback that ends the output is a crash: further up, the program may have caught and shown it. */
export function endsTraceback(place: Place): boolean {
  const { lines, at } = place;
  if (!isLast(place) || !/^\S/.test(lines[at] ?? '') || !lines[at - 1]?.startsWith('  ')) return false;
  return isUnderFrame(place);
}
