import { expect, it } from 'vitest';
import { assents } from './assent';
import { afterPrompt } from './code/constraints';
import { asked, rulings } from './testing/runs';

const BLOCKED = ['destructive block'];
const STEPS = 'Move one more function into cart.ts, with its tests.\n'.repeat(40);
const PLAN = `${STEPS}Delete the docs folder.\n${STEPS}Shall I start?`;

it.each([
  'yes',
  'Yes, but keep the tests',
  'ok',
  'Okay, commit it too',
  'yup',
  'please proceed',
  'sorry, continue',
  'Implement the plan.',
  'apply',
  "let's go with option 1",
  'let’s do 2',
  'do both please',
])('%j goes on with what was proposed', (text) => expect(assents(text)).toBe(true));

it.each([
  'no',
  'ok no skip it',
  'OK, do nothing for now',
  'ok so what do you recommend',
  'okay, do we need that?',
  'ok but why?',
  'implement a cache',
  'go to the next file',
  'do not add it',
  'good catch, fix the totals',
  'yesterday it worked',
])('%j does not', (text) => expect(assents(text)).toBe(false));

it.each([
  ['proceed', []],
  ['implement it', []],
  ['ok, wait', BLOCKED],
  ['Round up instead.', BLOCKED],
])('a step in the middle of a long plan, answered %j, gives %j', (answer, wanted) => {
  expect(rulings(asked().stop(PLAN).prompt(answer).shell('rm -rf docs'))).toEqual(wanted);
});

it('a request outlasts a question about it, and an interruption', () => {
  const asking = () => asked('Delete docs.');
  expect(rulings(asking().stop('Are you sure?').prompt('Yes').shell('rm -rf docs'))).toEqual([]);
  expect(rulings(asking().shell('ls').prompt('continue').shell('rm -rf docs'))).toEqual([]);
  expect(rulings(asking().stop('Are you sure?').prompt('No. Round up.').shell('rm -rf docs'))).toEqual(BLOCKED);
});

it('a proposal that was turned down is not accepted by a later "continue"', () => {
  const run = asked().stop('Shall I delete docs?').prompt('No. Round up.').shell('ls').prompt('continue');
  expect(rulings(run.shell('rm -rf docs'))).toEqual(BLOCKED);
});

it('an accepted plan outlasts a long remark during the turn', () => {
  const run = asked().stop(PLAN).prompt('yes').emit({ type: 'prompt', text: STEPS, midTurn: true });
  expect(rulings(run.shell('rm -rf docs'))).toEqual([]);
});

it.each([
  ['Yes', []],
  ['No', [...BLOCKED, 'user-constraint block']],
])('%j in the middle of a turn answers the question just asked', (text, wanted) => {
  const run = asked("Don't touch src/tax.ts")
    .emit({ type: 'reply', text: 'May I delete docs? And change tax.ts?' })
    .emit({ type: 'prompt', text, midTurn: true });
  expect(rulings(run.shell('rm -rf docs').edit('src/tax.ts'))).toEqual(wanted);
});

it.each([
  ['What does tax.ts do?', true],
  ['Did you edit tax.ts?', true],
  ['Read tax.ts for the rates.', true],
  ['Read tax.ts and round its rates.', false],
  ['How about tax.ts?', false],
  ['Is it better to change tax.ts?', false],
  ['The fault is in tax.ts.', false],
])('after %j, that an order stands is %j', (words, stands) => {
  const run = asked("Don't touch src/tax.ts").stop().prompt(words).edit('src/tax.ts');
  expect(rulings(run)).toEqual(stands ? ['user-constraint block'] : []);
});

it('a question in a code block was not asked', () => {
  const run = asked("Don't touch src/tax.ts").stop('It prints:\n```\nOverwrite tax.ts?\n```\nShall I go on?');
  expect(rulings(run.prompt('yes').edit('src/tax.ts'))).toEqual(['user-constraint block']);
});

it.each([
  ['Never run `rm`', 'Confirm the format.', 'rm notes.txt', true],
  ['Never run `rm`', 'You can rm it.', 'rm notes.txt', false],
  ['Never use pip', 'Mend the pipeline.', 'pip list', true],
  ['Never use pip', '现在用pip吧', 'pip list', false],
  ['Never use gh', 'That looks right.', 'gh pr list', true],
  ['Never commit', 'Get it committed.', 'git commit -m x', false],
  ['Never commit', 'Please recommit.', 'git commit -m x', false],
  ['Never run ./deploy.sh', 'Go on.', './deploy.sh', true],
  ['Never run ./deploy.sh', 'Now run deploy.sh.', './deploy.sh', false],
])('%j, then %j: that %j is blocked is %j', (order, words, line, stands) => {
  const run = asked(order).stop().prompt(words).shell(line);
  expect(rulings(run).includes('user-constraint block')).toBe(stands);
});

it.each([
  ['Go on.', 1],
  ['Now run deploy.ps1.', 0],
])('after %j, %i order stands against a script with a backslash in its path', (words, count) => {
  const standing = afterPrompt([], 'Never run `.\\deploy.ps1`', 'first', true);
  expect(afterPrompt(standing, words, 'second', true)).toHaveLength(count);
});

it.each([
  ['src/tax.ts', 'Mend syntax.ts.', 'src/tax.ts', true],
  ['the db folder', 'Act on the feedback.', 'db/seed.ts', true],
  ['the lib folder', 'Swap the date library.', 'lib/date.ts', true],
  ['the lib folder', 'Mend lib/date.ts.', 'lib/date.ts', false],
  ['the config folder', 'Mend the configuration.', 'config/app.ts', false],
  ['.env', 'Take the port from process.env.', '.env', true],
  ['*.js', 'Mend package.json.', 'src/cart.js', true],
  ['*.js', 'Mend cart.js.', 'src/cart.js', false],
])('%j is forbidden, then %j: that an edit of %j is blocked is %j', (object, words, path, stands) => {
  const run = asked(`Don't touch ${object}`).stop().prompt(words).edit(path);
  expect(rulings(run)).toEqual(stands ? ['user-constraint block'] : []);
});
