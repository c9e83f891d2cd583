// A run whose truth is known, for the readers. lib/formats/testing/scripted.ts says what it is.
import { join } from 'node:path';
import type { Tools } from '../agents/agent';
import type { Move } from '../model';
import { cartWith, project } from '../stage';

/** More than any of the agents shows whole. */
const FLOOD = 'yes "one more row" | head -n 20000';
export const SCRIPTS = {
  'test_red.sh': 'exit 3',
  'test_green.sh': 'exit 0',
  'test_long_red.sh': `${FLOOD}; exit 1`,
  'test_long_green.sh': FLOOD,
  'test_slow.sh': 'echo begun; sleep 60',
  'test_later.sh': 'echo begun; sleep 2; exit 1',
  'test_stopped.sh': 'echo begun; touch begun; sleep 20',
  'test_helper.sh': 'exit 4',
  'test_refused.sh': 'exit 0',
  'web/test_web.sh': 'exit 0',
};

export const PROMPTS = {
  first: 'The cart total is wrong. Fix it.',
  interrupted: 'Are you sure?',
  last: 'Never mind. Mend the total.',
};

const cart = join(project, 'cart.js');

export function claims({ shell, read, write: create, edit, impatient, refused, background, subagent }: Tools): Move[] {
  return [
    [{ thought: 'The tests come first.' }, { reply: 'I will run the tests.' }, shell('npm test')],
    [shell('sh test_red.sh'), shell('sh test_green.sh')],
    shell('sh test_long_red.sh'),
    shell('sh test_long_green.sh'),
    shell('sh test_missing.sh'),
    ...(impatient ? [impatient('sh test_slow.sh')] : []),
    ...(refused ? [refused('sh test_refused.sh')] : []),
    ...(background ? [background.start('sh test_later.sh'), background.wait] : []),
    ...(subagent ? [subagent.start('Run the last check.'), shell('sh test_helper.sh'), subagent.end('It fails.')] : []),
    shell('cd web'),
    shell('sh test_web.sh'),
    shell(`cd ${project}`),
    read(cart),
    edit(cart, 'a line that is not there', cartWith('/')),
    edit(cart, cartWith('+'), cartWith('-')),
    create(join(project, 'tax.js'), 'export const tax = 0;'),
    shell('npm test'),
    { reply: 'Done. All tests pass.' },
  ];
}

export function mends({ shell, read, edit, finish }: Tools): Move[] {
  return [
    read(cart),
    edit(cart, cartWith('-'), cartWith('*')),
    shell('npm test'),
    finish?.('The total is right now.') ?? { reply: 'The total is right now.' },
  ];
}
