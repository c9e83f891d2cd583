// In a team of agents, each member has a file of its own, and is set to work by messages in a wrapper.

import { decoded, enclosed, fields, string } from '../common/fields';

const OPENING = '<teammate-message ';

/** What the first of these messages asks for, in its sender's own few words if it has any. Empty for any other text. */
export function assignmentIn(text: string): string {
  const [wrapped = ''] = text.startsWith(OPENING) ? enclosed(text, OPENING, '</teammate-message>').inside : [];
  const end = wrapped.indexOf('>\n') + 1;
  const body = wrapped.slice(end).trim();
  const task = body.startsWith('{"type":"task_assignment"') ? fields(decoded(body)) : {};
  return string(task.subject) || (/\bsummary="([^"]+)"/.exec(wrapped.slice(0, Math.min(end, 1000)))?.[1] ?? body);
}
