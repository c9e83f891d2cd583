// Harnesses start a shell for each command, so a fault in the user's profile shows in every output.

import { any } from '../../model/text';
import type { Step } from '../shell/plan';

/** The one group is the name of the file that the shell was reading. */
const START_UP = any(
  /^\/[^:]{0,200}\/(\.(?:bashrc|bash_profile|profile|zshenv|zprofile|zshrc|zlogin)):(?: line \d+|(?:[a-z.]+:)?\d+): /,
  // A snapshot also holds the user's functions, whose complaints are the command's.
  /^\/[^:]{0,200}\/shell-snapshots\/[^:]{1,100}: line \d+: (?:alias|shopt|declare|bind|complete): /,
  /^(?:\/[\w/]{1,40}\/)?bash: (?:cannot set terminal process group|no job control)/,
  // A sandbox keeps Homebrew and the version managers from their chores.
  /^\/[^:]{1,200}\/Homebrew\/cmd\/shellenv\.sh: line \d+: /,
  /^(?:py|rb|nod)env: cannot rehash: /,
  /^direnv: (?:loading|unloading|export)\b/,
);

/** Drops what a shell says as it starts, unless a step names that file. No `head` or `tail` has counted those lines. */
export function withoutStartUp(lines: readonly string[], steps: readonly Step[]): string[] {
  return lines.filter((line) => {
    const found = START_UP.exec(line);
    const file = found?.[1];
    return !found || (file && steps.some(({ argv }) => argv.some((arg) => arg.endsWith(file))));
  });
}
