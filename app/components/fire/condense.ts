/** Without rules, padding and repeats, which take up room and say nothing. */
export function condensed(lines: readonly string[]): string[] {
  return [
    ...new Set(
      lines.map((line) =>
        line
          .replace(/([=\-_─⎯.\s])\1{3,}/g, '$1$1')
          .replaceAll('⎯', '─')
          .trim(),
      ),
    ),
  ];
}

/** The end of a file's name in a diagnostic: `.ts:12`, `.ts(12,3)` or `.py::test`. */
const PLACE = /\.[a-z]\w{0,9}(?:[:(]\d|::)/i;

/** For a line that will be cut at its end, where a long path would leave no room for what went wrong. */
export function withoutFolders(line: string): string {
  return line.replace(/[^\s'"`(]{24,}(?:\(\d)?/g, (word) => {
    const place = word.includes('://') ? -1 : word.search(PLACE);
    const slash = Math.max(word.lastIndexOf('/', place), word.lastIndexOf('\\', place));
    return place > 0 && slash > 8 ? `…${word.slice(slash)}` : word;
  });
}
