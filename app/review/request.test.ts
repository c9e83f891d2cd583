import { expect, test } from 'vitest';
import { requestShown } from './request';

const fromLead = (text, more = '') => `<teammate-message teammate_id="lead"${more}>\n${text}\n</teammate-message>`;
const task = (subject, description) =>
  fromLead(JSON.stringify({ type: 'task_assignment', taskId: '1', subject, description }));

test.each([
  [fromLead('Round the totals.\n\nLeave tax alone.'), 'Round the totals.\nLeave tax alone.'],
  [fromLead('{"type":"task_assignment","subject":"Totals","description":"Round them."}'), 'Totals\nRound them.'],
  [fromLead('They are off by one.', ' color="red" summary="Make sum > 0"'), 'They are off by one.'],
  [`${task('Totals', 'Add tax.')}\n\n${task('Stock', 'Count it.')}`, 'Totals\nAdd tax.\nStock\nCount it.'],
  [fromLead('{"type":"task_assignment", broken'), '{"type":"task_assignment", broken'],
  [fromLead('{"type":"shutdown_request"}'), '{"type":"shutdown_request"}'],
  [fromLead('{"subject":"Totals","description":"Round th\n[…]'), 'Totals\nRound th…\n[…]'],
  [fromLead('{"subject":"Totals","descr'), '{"subject":"Totals","descr'],
  [
    '<task-notification>\n<task-id>b1</task-id>\n<status>failed</status>\n<summary>The build ended</summary>\n</task-notification>',
    'failed\nThe build ended',
  ],
  ['<task-id>b1</task-id>', '<task-id>b1</task-id>'],
])('%j is shown as %j', (prompt, shown) => {
  expect(requestShown({ prompt, relayed: true })).toBe(shown);
});

test('the user’s own words lose only blank lines and a benchmark’s tags', () => {
  const words = '{"subject":"Totals"}\n<status>fails to parse</status>';
  expect(requestShown({ prompt: `<task>\n\n${words}\n</task>` })).toBe(words);
});
