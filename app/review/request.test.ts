import { expect, test } from 'vitest';
import { requestShown } from './request';

const fromLead = (text) => `<teammate-message teammate_id="lead">\n${text}\n</teammate-message>`;

test.each([
  [fromLead('Round the totals.\n\nLeave tax alone.'), 'Round the totals.\nLeave tax alone.'],
  [fromLead('{"type":"task_assignment","subject":"Totals","description":"Round them."}'), 'Totals\nRound them.'],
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
