import { fields, objects, type Fields } from '../common/fields';
import { outcomeOf, type Outcome } from './rounds';

/** The fields that are read. The rest, with its copies of attached files, is most of a chat's bytes. */
export const REQUEST_FIELDS = [
  ...['requestId', 'timestamp', 'modelId', 'confirmation', 'isSystemInitiated'],
  ...['modelState', 'isCanceled', 'shouldBeRemovedOnSend'],
];
export const CHAT_FIELDS = ['sessionId', 'customTitle', 'workingDirectory'];

/**
 * One message to the agent, and all that it did about it. That is recorded twice. The panel's parts come as the work
 * goes on, and have the exit codes. The outcome comes at the end, if at all, and has what the model sent and was told.
 */
export interface Request {
  facts: Fields;
  text: unknown;
  parts: unknown[];
  outcome?: Outcome;
  line?: number;
}

export interface Chat {
  facts: Fields;
  requests: Request[];
}

const picked = (from: Fields, names: string[]): Fields => Object.fromEntries(names.map((name) => [name, from[name]]));

export const textOfMessage = (message: unknown): unknown => fields(message).text ?? message;

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value ? [value] : []);

export function requestOf(given: Fields, line?: number): Request {
  const [facts, text] = [picked(given, REQUEST_FIELDS), textOfMessage(given.message)];
  return { facts, text, parts: listOf(given.response), outcome: outcomeOf(given.result), line };
}

export function chatOf(given: Fields, line?: number): Chat {
  return { facts: picked(given, CHAT_FIELDS), requests: objects(given.requests).map((one) => requestOf(one, line)) };
}
