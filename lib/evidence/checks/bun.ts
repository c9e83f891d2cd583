// Bun gives a script's command when it starts, and its name only when it fails with an exit code other than 2.

import { printsOpenly, type View } from '../output/views';

const FAILURE = /^error: script "([^"]{1,100})" exited with code/;

/** For each line of a failed command, the script that it failed. Of nested scripts that is the outermost, named last. */
export function failedScripts({ lines, cut, filters, others }: View): (string | undefined)[] {
  // Otherwise the banner above a failure may be an earlier script's.
  const whole = !cut && filters.length === 0 && others.every(printsOpenly);
  const names = lines.map((line) => FAILURE.exec(line)?.[1]);
  let banner = -1;
  for (let at = 0; whole && at < lines.length; at++) {
    if (lines[at]!.startsWith('$ ')) banner = at;
    if (banner < 0 || !names[at] || names[at + 1]) continue;
    names.fill(names[at], banner, at);
    banner = -1;
  }
  return names;
}
