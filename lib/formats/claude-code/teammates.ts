// In a team of agents, each member has a file of its own, and is set to work by messages in a wrapper.

import { enclosed, fields, decoded, string } from '../common/fields';

const OPENING = '<teammate-message ';

interface Message {
  /** Its sender's own few words for it. */
  subject?: string;
  text: string;
}

/** `wrapped` starts with the wrapper's attributes. */
function messageIn(wrapped: string): Message {
  const end = wrapped.indexOf('>\n');
  const body = wrapped.slice(end + 1).trim();
  const task = body.startsWith('{"type":"task_assignment"') ? fields(decoded(body)) : {};
  const subject = string(task.subject);
  if (subject) return { subject, text: `${subject}\n${string(task.description) ?? ''}`.trim() };
  return { subject: /\bsummary="([^"]+)"/.exec(wrapped.slice(0, Math.min(end + 1, 1000)))?.[1], text: body };
}

function messagesIn(text: string): Message[] {
  return text.startsWith(OPENING) ? enclosed(text, OPENING, '</teammate-message>').inside.map(messageIn) : [];
}

/** What teammates said, without their wrappers. Any other text stays as it is. */
export function teammatesWords(text: string): string {
  const messages = messagesIn(text);
  return messages.length > 0 ? messages.map((message) => message.text).join('\n\n') : text;
}

/** What the first of these messages asks for. Empty for any other text. */
export function assignmentIn(text: string): string {
  const [first] = messagesIn(text);
  return first?.subject ?? first?.text ?? '';
}
