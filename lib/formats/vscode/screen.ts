// The agent's commands run in the editor's own terminal, so their output can come with a prompt and an echo.
import { ESCAPES } from '../../model/text';

const PROMPT =
  /^(?:\([\w .-]{1,60}\) )?(?:PS [^\n>]{1,260}>|[\w.-]{0,64}@[^\n]{1,260}?[$%#]|➜ [^\n]{1,200}|(?:ba)?sh-[\d.]{1,8}[$#]|%)$/;
const PROMPT_SIGN = /[$%#>❯»✗)]/;
/** A job's command is sought on every screen that it gives. */
const LONGEST_TYPED = 20_000;
const LONGEST_ECHO = 300;
const SHORTEST_ECHO = 8;

const squeezed = (text: string): string => text.replace(/\s+/g, '');

/** What follows the first `count` characters that are not blank. */
function after(text: string, count: number): string {
  const piece = /\S+/g;
  for (let left = count, found = piece.exec(text); found; found = piece.exec(text)) {
    if (found[0].length >= left) return text.slice(found.index + left);
    left -= found[0].length;
  }
  return '';
}

/** The terminal wraps an echo anywhere, and PowerShell's can lack its start. */
function withoutEcho(screen: string, typed: string, isPowerShell: boolean): string {
  if (typed.length > LONGEST_TYPED) return screen;
  const [shown, echo] = [squeezed(screen), squeezed(typed)];
  const opening = echo.slice(0, LONGEST_ECHO);
  const at = shown.lastIndexOf(opening);
  if (echo !== '' && at > 0 && PROMPT_SIGN.test(shown[at - 1]!) && shown.startsWith(echo, at)) {
    const rest = after(screen, at + echo.length);
    // A task runner prints `> jest --ci`, where only `jest` was typed.
    if (/^ {0,400}(?:\n|$)/.test(rest) || isPowerShell) return rest;
  }
  for (let length = Math.min(echo.length, LONGEST_ECHO); isPowerShell && length >= SHORTEST_ECHO; length--)
    if (shown.startsWith(echo.slice(-length))) return after(screen, length);
  return screen;
}

export interface Screen {
  output: string;
  /** The shell has asked for its next command. */
  idle: boolean;
}

export function readScreen(screen: string, typed: string, isPowerShell: boolean): Screen {
  const own = withoutEcho(screen, typed, isPowerShell);
  const text = (own === screen ? own : own.replace(/^ *\n?/, '')).trimEnd();
  const lastLine = text.lastIndexOf('\n') + 1;
  const idle = PROMPT.test(text.slice(lastLine));
  return { output: idle ? text.slice(0, lastLine).trimEnd() : text, idle };
}

/** The panel's copy of an output keeps its colours, and moves the cursor in the place of spaces. */
export function plainText(drawn: string): string {
  return drawn
    .replace(/\x1b\[(\d{1,3})C/g, (_move, count: string) => ' '.repeat(Math.min(Number(count), 8)))
    .replace(ESCAPES, '')
    .replaceAll('\r\n', '\n');
}

/** The model's copy is broken at the terminal's width, even inside a path. The panel's is not, but can be garbled. */
export const unwrapped = (told: string, shown: string): string => (squeezed(told) === squeezed(shown) ? shown : told);
