import { lines, readRun } from '../common/testing/trace';

const item = (payload) => ({ type: 'response_item', payload });
export const completed = (done) => ({ type: 'event_msg', payload: { type: 'item_completed', item: done } });
export const ran = (id, command, more = {}) =>
  completed({ type: 'CommandExecution', id, command: ['/bin/bash', '-lc', command], exit_code: 1, ...more });

/** A script, Codex's records of the ends of its calls, and its answer. */
export function script(call_id, input, ends = [], outcome = 'completed', blocks = []) {
  const output = [`Script ${outcome}\nWall time 0.1 seconds\nOutput:\n`, ...blocks];
  return [
    item({ type: 'custom_tool_call', name: 'exec', call_id, input }),
    ...ends,
    item({ type: 'custom_tool_call_output', call_id, output }),
  ];
}

export const read = (...records) =>
  readRun(lines({ type: 'session_meta', payload: { id: 'one', cwd: '/srv/shop' } }, ...records.flat()));
