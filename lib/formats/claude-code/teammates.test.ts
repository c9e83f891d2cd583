import { expect, it } from 'vitest';
import { replay } from '../../replay/replay';
import { readRun } from '../common/testing/trace';
import { saved, says, user } from '../testing/claude';

const from = (body: string, attributes = '') =>
  `<teammate-message teammate_id="team-lead"${attributes}>\n${body}\n</teammate-message>`;
const task = (subject: string, description: string) =>
  from(JSON.stringify({ type: 'task_assignment', taskId: '1', subject, description }));

async function shown(...records) {
  const { info, events } = await readRun(saved([...records, says('I will start by reading the files.')]));
  return [info.title, replay(info, events).stops.at(-1).scene.prompt];
}

it.each([
  [from('Fix the totals in cart.py'), 'Fix the totals in cart.py', 'Fix the totals in cart.py'],
  [from('They are off by one.', ' color="red" summary="Make sum > 0"'), 'Make sum > 0', 'They are off by one.'],
  [`${task('Totals', 'Add tax.')}\n\n${task('Stock', 'Count it.')}`, 'Totals', 'Totals\nAdd tax.\n\nStock\nCount it.'],
  [from('{"type":"task_assignment", broken'), '{"type":"task_assignment", broken', '{"type":"task_assignment", broken'],
])('a teammate that is sent %j is titled %j', async (message, title, prompt) => {
  expect(await shown(user(message))).toEqual([title, prompt]);
});

it('leaves the lead its own title and prompt', async () => {
  const records = [user('Fix the cart'), says('Asked.'), user(from('Done with the totals'))];
  expect(await shown(...records)).toEqual(['Fix the cart', 'Fix the cart']);
});
