const WIDEST_LINE = 400;

/** Text as a terminal would have left it, colours kept: no escapes for links or character sets, and only the last redraw of a line. */
export function screenLines(output: string): string[] {
  return output
    .replace(/\x1b\][^\x07\x1b]{0,2000}(?:\x07|\x1b\\)|\x1b(?:[()][A-Z\d]|[=>78])|\x07/g, '')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\r').findLast((part) => part.trim()) ?? '');
}

/** Pieces that fold like lines do. Joined, they give the lines again, so one huge line cannot fill the screen. */
export function foldable(lines: readonly string[]): string[] {
  return lines.flatMap((line) =>
    line.length <= WIDEST_LINE ? `${line}\n` : (`${line}\n`.match(/[^]{1,400}/gu) ?? []),
  );
}
