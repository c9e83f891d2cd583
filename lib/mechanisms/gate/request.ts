import { clipMiddle } from '../../model/text';
import type { Step } from '../mechanism';

const DENIAL = /(?:\b(?:not|never|no|without|avoid|dont)|n['’]t)\b[^.!?,;\n]{0,40}$/i;

/** Whether the user's words hold this wish somewhere that no denial governs. */
export function asksFor(request: string, wish: RegExp): boolean {
  let rest = request;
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

/** What the user has asked for in this turn. A short "yes" asks for whatever the agent had just proposed. */
export function requestOf(prompt: string, previousReply: string): string {
  const words = prompt.length > 8000 ? `${prompt.slice(0, 4000)}\n${prompt.slice(-4000)}` : prompt;
  return prompt.length < 200 && ASSENT.test(prompt) ? `${previousReply}\n${words}` : words;
}

const ANSWER = /"([^"]{1,1000})"="([^"]{1,1000})"/g;

/** A user also speaks through a tool's result: by answering the agent's questions, or by approving its plan. */
function grantedIn({ event, call }: Step): string {
  if (event.type !== 'result' || event.status !== 'ok' || call?.action.kind !== 'other') return '';
  if (/^(?:AskUserQuestion|question)$/.test(call.tool)) {
    const answers = [...event.output.slice(0, 8000).matchAll(ANSWER)];
    return answers.map(([, question, answer]) => requestOf(answer!, question!)).join('\n');
  }
  if (call.tool !== 'ExitPlanMode' || !event.output.startsWith('User has approved')) return '';
  return event.output.includes('## Approved Plan') ? event.output : call.action.input.replaceAll('\\n', '\n');
}

export function withGrants(request: string, step: Step): string {
  const granted = grantedIn(step);
  return granted ? clipMiddle(`${request}\n${granted}`, 24_000) : request;
}

const CARRY_OUT = /(?<![a-z])(?:implement|execute|apply|carry out|follow)/i;
const PLAN_FILE = /[\w.-]{1,200}\.md\b/;
const PLAN_COMMAND = /^(?:run )?(\/[\w:.-]{0,40}(?:implement|execute)[\w-]{0,20})/;

/** The file or command by which a short prompt hands over a plan that it does not spell out. */
export function planIn(prompt: string): string | undefined {
  if (prompt.length > 1000 || !asksFor(prompt, CARRY_OUT)) return undefined;
  return (/plan|spec|tasks/i.test(prompt) ? PLAN_FILE.exec(prompt)?.[0] : undefined) ?? PLAN_COMMAND.exec(prompt)?.[1];
}
