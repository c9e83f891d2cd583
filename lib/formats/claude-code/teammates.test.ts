import { expect, it } from 'vitest';
import { replay } from '../../replay/replay';
import { readRun } from '../common/testing/trace';
import { saved, says, user } from '../testing/claude';

const from = (body: string, attributes = '') =>
  `<teammate-message teammate_id="team-lead"${attributes}>\n${body}\n</teammate-message>`;
const task = (subject: string, description: string) =>
  from(JSON.stringify({ type: 'task_assignment', taskId: '1', subject, description }));

const read = (...records) => readRun(saved([...records, says('I will start by reading the files.')]));

it.each([
  [from('Fix the totals in cart.py'), 'Fix the totals in cart.py'],
  [from('They are off by one.', ' color="red" summary="Make sum > 0"'), 'Make sum > 0'],
  [`${task('Totals', 'Add tax.')}\n\n${task('Stock', 'Count it.')}`, 'Totals'],
  [from('{"type":"task_assignment", broken'), '{"type":"task_assignment", broken'],
])('a teammate that is sent %j is titled %j', async (message, title) => {
  expect((await read(user(message))).info.title).toBe(title);
});

it('leaves the lead its own title and prompt', async () => {
  const { info, events } = await read(user('Fix the cart'), says('Asked.'), user(from('Done with the totals')));
  expect([info.title, replay(info, events).stops.at(-1).scene.prompt]).toEqual(['Fix the cart', 'Fix the cart']);
});
