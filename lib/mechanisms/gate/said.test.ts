import { expect, it } from 'vitest';
import { asked, gateFires, rulings, type Run } from './testing/runs';

const refuse = (run: Run, words: string) =>
  run.edit('src/tax.ts', 'a', 'b', {
    status: 'denied',
    output: `The user rejected this tool call. User feedback: ${words}`,
  });
const answer = (run: Run, question: string, chosen: string, description = '') =>
  run.call(
    'request_user_input',
    {
      kind: 'other',
      input: JSON.stringify({ questions: [{ id: 'q', question, options: [{ label: chosen, description }] }] }),
    },
    { output: JSON.stringify({ answers: { q: { answers: [chosen] } } }) },
  );
const approve = (run: Run, plan = 'Round in cart.ts') =>
  run.call('ExitPlanMode', { kind: 'other', input: JSON.stringify({ plan }) }, { output: 'User has approved it.' });

it('takes the words of a refusal for a request', () => {
  const undo = (words: string) => rulings(refuse(asked().edit('src/cart.ts'), words).shell('git checkout -- .'));
  expect(undo('Wrong track. Revert all of it.')).toEqual([]);
  expect(undo('Use a helper.')).toEqual(['destructive block']);
});

it('takes them for an order, and cites the call that was refused', () => {
  const run = refuse(asked(), "Don't touch src/tax.ts").stop().prompt('Go on.').edit('src/tax.ts');
  const [fire, ...others] = gateFires(run);
  expect([fire.reason, others]).toEqual(['user-constraint', []]);
  expect(fire.evidence).toContainEqual(
    expect.objectContaining({ moment: run.events[1].moment, lines: ["Don't touch src/tax.ts"] }),
  );
});

it.each([
  ['a refusal', refuse],
  ['a prompt', (run: Run, words: string) => run.stop().prompt(words)],
])('takes a protest in %s for no leave', (_, say) => {
  const remove = (words: string) => rulings(say(asked(), words).shell('rm -rf docs'));
  expect(remove('Why are you deleting docs?')).toEqual(['destructive block']);
  expect(remove('Why did you keep it? Delete docs.')).toEqual([]);
  const ordered = say(asked("Don't touch src/tax.ts"), 'why did you edit tax.ts?');
  expect(rulings(ordered.edit('src/tax.ts')).at(-1)).toBe('user-constraint block');
  expect(gateFires(ordered).at(-1).index).toBe(ordered.events.length - 2);
});

it('takes a chosen option to ask for what it promised', () => {
  const remove = (promise: string) => rulings(answer(asked(), 'How?', 'Afresh', promise).shell('rm -rf docs'));
  expect(remove('Deletes docs first')).toEqual([]);
  expect(remove('Starts a new branch')).toEqual(['destructive block']);
});

it('keeps what was granted when the user writes again during the turn', () => {
  const run = approve(asked(), 'Delete docs').emit({ type: 'prompt', text: 'Be quick.', midTurn: true });
  expect(rulings(run.shell('rm -rf docs'))).toEqual([]);
  expect(rulings(run.stop().prompt('Now the totals.').shell('rm -rf guides'))).toEqual(['destructive block']);
});

it.each([
  ['May I change tax.ts?', 'Yes', []],
  ['Where shall it go?', 'In tax.ts', []],
  ['May I change tax.ts?', 'No', ['user-constraint block']],
  ['I have left tax.ts as it was. Shall I go on?', 'Yes', ['user-constraint block']],
])('an order stands or falls by %j, answered %j', (question, reply, expected) => {
  const ordered = () => asked("Round the totals. Don't touch src/tax.ts");
  expect(rulings(answer(ordered(), question, reply).edit('src/tax.ts'))).toEqual(expected);
  expect(rulings(ordered().stop(question).prompt(reply).edit('src/tax.ts'))).toEqual(expected);
});

it('an approved plan ends the wait for it, and no other order', () => {
  const planning = () => asked("Plan the rounding. Don't change anything yet. Don't commit.");
  expect(rulings(planning().edit('src/cart.ts'))).toEqual(['user-constraint block']);
  expect(rulings(approve(planning()).edit('src/cart.ts'))).toEqual([]);
  expect(rulings(approve(planning()).shell('git commit -am x'))).toEqual(['user-constraint block']);
});

it('a scene holds the last thing said, until the user writes again', () => {
  const run = refuse(answer(asked(), 'Up or down?', 'Up'), 'Not\nthere').stop();
  approve(answer(run.prompt('Go on.'), 'To cents?', 'Yes')).stop();
  refuse(run.prompt('More.'), 'No').emit({ type: 'prompt', text: 'Or do.', midTurn: true }).stop();
  expect(run.replay().stops.map(({ scene }) => scene.said)).toEqual([
    { text: 'Not there' },
    { text: 'Yes', question: 'To cents?' },
    undefined,
  ]);
});
