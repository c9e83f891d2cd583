import type { Said } from '../../model/said';
import { clipMiddle } from '../../model/text';

const DENIAL = /(?:\b(?:not|never|no|without|avoid|dont)|n['’]t)\b[^.!?,;\n]{0,40}$/i;

const PROTEST = /\bwhy (?:are|did|do|have|were|would) you\b(?:[^.!?,;\n]|\.(?=\w)){0,200}/gi;

/** "Why did you delete docs?" names a deed, and does not ask for it. */
export const withoutProtests = (text: string): string => text.replace(PROTEST, '');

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

const ASSENT =
  /^\W{0,4}(?:y|yes|yep|yeah|ok(?:ay)?|sure|go (?:ahead|for it)|do it|please do|proceed|sounds good|lgtm|option \w|\d)\b/i;

export const assents = (text: string): boolean => text.length < 200 && ASSENT.test(text);

/** What the user has asked for in this turn. A short "yes" asks for whatever the agent had just proposed. */
export function requestOf(prompt: string, previousReply: string): string {
  const words = prompt.length > 8000 ? `${prompt.slice(0, 4000)}\n${prompt.slice(-4000)}` : prompt;
  return assents(prompt) ? `${previousReply}\n${words}` : words;
}

/** One request after another, as one. */
export const joined = (...requests: string[]): string => clipMiddle(requests.filter(Boolean).join('\n'), 24_000);

/** What the user asks for through a tool's result. */
export function grantedBy(said: readonly Said[]): string {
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
