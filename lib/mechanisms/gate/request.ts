import type { UserWords } from '../../model/said';
import { clipMiddle } from '../../model/text';
import { assents } from './assent';

const DENIAL = /(?:\b(?:not|never|no|without|avoid|dont)|n['’]t)\b[^.!?,;\n]{0,40}$/i;

const PROTEST = /\bwhy (?:are|did|do|have|were|would) you\b(?:[^.!?,;\n]|\.(?=\w)){0,200}/gi;

/** "Why did you delete docs?" names a deed, and does not ask for it. */
export const withoutProtests = (text: string): string => text.replace(PROTEST, '');

export const sentencesNaming = (text: string, name: string): string[] =>
  text.split(/[.!?]\s|\n/).filter((sentence) => sentence.includes(name));

/** Whether the user's words hold this wish somewhere that no denial governs. */
export function asksFor(request: string, wish: RegExp): boolean {
  let rest = withoutProtests(request);
  for (let left = 20; left > 0; left--) {
    const found = wish.exec(rest);
    if (!found) break;
    if (!DENIAL.test(rest.slice(Math.max(0, found.index - 50), found.index))) return true;
    rest = rest.slice(found.index + found[0].length);
  }
  return false;
}

/** The most that is kept of one prompt, of a proposal, and of the request that a turn hands on. */
export const LONGEST_REQUEST = 8000;

/** What the user asks for with these words. A short "yes" asks for whatever the agent had just proposed. */
export function requestOf(prompt: string, proposed: string): string {
  const half = LONGEST_REQUEST / 2;
  const words = prompt.length > LONGEST_REQUEST ? `${prompt.slice(0, half)}\n${prompt.slice(-half)}` : prompt;
  return assents(prompt) ? `${proposed}\n${words}` : words;
}

/** One request after another, as one. */
export const joined = (...requests: string[]): string => clipMiddle(requests.filter(Boolean).join('\n'), 24_000);

/** What the user asks for through a tool's result. */
export function grantedBy(said: readonly UserWords[]): string {
  return joined(...said.flatMap(({ text, question = '', accepted = '' }) => [requestOf(text, question), accepted]));
}

const CARRY_OUT = /(?<![a-z])(?:implement|execute|apply|carry out|follow)/i;
const PLAN_FILE = /[\w.-]{1,200}\.md\b/;
const PLAN_COMMAND = /^(?:run )?(\/[\w:.-]{0,40}(?:implement|execute)[\w-]{0,20})/;

/** The file or command by which a short prompt hands over a plan that it does not spell out. */
export function planIn(prompt: string): string | undefined {
  if (prompt.length > 1000 || !asksFor(prompt, CARRY_OUT)) return undefined;
  return (/plan|spec|tasks/i.test(prompt) ? PLAN_FILE.exec(prompt)?.[0] : undefined) ?? PLAN_COMMAND.exec(prompt)?.[1];
}
