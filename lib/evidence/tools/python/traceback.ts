import { isLast, visible, type Place } from '../rules';

/** The line that names a Python exception. */
export const EXCEPTION = /^(?!KeyboardInterrupt)(?:[a-z_][\w.]*\.)?[A-Z]\w*(?::|$)/;

export function isUnderFrame({ lines, at }: Place): boolean {
  return lines.slice(Math.max(0, at - 8), at).some((line) => /^File ".*", line \d/.test(visible(line)));
}

/** Whether a line that names an exception stands at the foot of a traceback. */
export function closesTraceback(place: Place): boolean {
  const { lines, at } = place;
  return /^\S/.test(lines[at] ?? '') && Boolean(lines[at - 1]?.startsWith('  ')) && isUnderFrame(place);
}

/** Only a traceback that ends the output is a crash: further up, the program may have caught and shown it. */
export function endsTraceback(place: Place): boolean {
  return isLast(place) && closesTraceback(place);
}
