import { actionOf } from '../common/actions';
import type { Dialogue } from '../common/dialogue';
import type { Known } from '../common/endings';
import { fields, integer, name, objects, string, textOf, type Fields } from '../common/fields';

const DECLINED = /^(?:The user has declined to run this tool|Let the user know the tool call was skipped)/;
const STOPPED = /^(?:Interrupted by the user|Tool call was cancelled)/;

export function readRequest({ id, toolCall }: Fields, talk: Dialogue): void {
  const called = fields(fields(toolCall).value);
  const tool = name(called.name) ?? 'tool';
  const args = fields(called.arguments);
  const renamed = { old_string: args.before, new_string: args.after, prompt: args.instructions };
  const action = (tool === 'edit' || tool === 'delegate') && actionOf(tool, { ...args, ...renamed });
  talk.callAs(action, name(id), tool, called.arguments);
}

/** Older versions give a text twice, once for each audience. */
function isForAgent({ annotations }: Fields): boolean {
  const { audience } = fields(annotations);
  return !Array.isArray(audience) || audience.includes('assistant');
}

/** Newer versions give a command's streams and ending as fields. A long stream is cut there, and says so in the text. */
function commandIn({ stdout, stderr, exit_code, timed_out }: Fields, text: string): [string, Known] {
  const exitCode = integer(exit_code);
  const cutOff = timed_out === true ? 'timeout' : 'interrupted';
  const ending: Known = exitCode === undefined ? { status: cutOff } : { exitCode };
  const truncated = /\[Output exceeded \d/.test(text);
  return [textOf([stdout, stderr].filter(Boolean)), { bare: true, truncated, ...ending }];
}

export function readResponse({ id, toolResult }: Fields, talk: Dialogue): void {
  const { status, value, error } = fields(toolResult);
  const { content = value, isError, structuredContent } = fields(value);
  const text = string(fields(error).message, error) ?? textOf(objects(content).filter(isForAgent));
  if (DECLINED.test(text)) return talk.result(name(id), text, { status: 'denied' });
  if (STOPPED.test(text)) return talk.result(name(id), text, { status: 'interrupted' });
  const failed = status === 'error' || isError === true;
  const isCommand = talk.kindOf(name(id)) === 'shell' && 'stdout' in fields(structuredContent);
  const [output, known] = isCommand ? commandIn(fields(structuredContent), text) : [text, {}];
  talk.result(name(id), output, { failed, ran: !failed, ended: !failed, ...known });
}
