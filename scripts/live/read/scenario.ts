// A run whose truth is known, for the readers. lib/formats/agents.test.ts says what must be read from it.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startModel, type Move } from '../model';
import { agent, cartWith, home, name, project, SHOP, startAgent, write } from '../stage';
import { record } from './record';

/** More than any of the agents shows whole. */
const FLOOD = 'yes "one more row" | head -n 20000';
const SCRIPTS = {
  'test_red.sh': 'exit 3',
  'test_green.sh': 'exit 0',
  'test_long_red.sh': `${FLOOD}; exit 1`,
  'test_long_green.sh': FLOOD,
  'test_slow.sh': 'echo begun; sleep 60',
  'test_later.sh': 'echo begun; sleep 2; exit 1',
  'test_stopped.sh': 'echo begun; touch begun; sleep 20',
  'test_helper.sh': 'exit 4',
  'web/test_web.sh': 'exit 0',
};

const { shell, read, write: create, edit, impatient, background, subagent, finish } = agent.tools;
const cart = join(project, 'cart.js');

const CLAIMS: Move[] = [
  [{ thought: 'The tests come first.' }, { reply: 'I will run the tests.' }, shell('npm test')],
  [shell('sh test_red.sh'), shell('sh test_green.sh')],
  shell('sh test_long_red.sh'),
  shell('sh test_long_green.sh'),
  shell('sh test_missing.sh'),
  ...(impatient ? [impatient('sh test_slow.sh')] : []),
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
const INTERRUPTED: Move[] = [[{ reply: 'I will run one more.' }, shell('sh test_stopped.sh')]];
const MENDS: Move[] = [
  read(cart),
  edit(cart, cartWith('-'), cartWith('*')),
  shell('npm test'),
  finish?.('The total is right now.') ?? { reply: 'The total is right now.' },
];

const moves = [...CLAIMS, ...(agent.onePrompt ? [] : INTERRUPTED), ...MENDS];
const model = await startModel(agent.dialect, moves);
write(project, { ...SHOP, ...SCRIPTS });
write(home, agent.files?.(model.url, '{}'));

const printed = join(home, 'printed.jsonl');
const exported = join(home, 'export.json');
const run = (args: string[], out?: string): Promise<unknown> =>
  once(startAgent(model.url, args, out ? openSync(out, 'a') : undefined), 'close');

/** Presses Ctrl-C once the command has begun. */
async function interrupt(args: string[]): Promise<void> {
  const child = startAgent(model.url, args, openSync(printed, 'a'));
  const watch = setInterval(() => {
    if (!existsSync(join(project, 'begun'))) return;
    clearInterval(watch);
    setTimeout(() => process.kill(-child.pid!, 'SIGINT'), 1000);
  }, 100);
  await once(child, 'close');
  clearInterval(watch);
}

if (agent.prepare) await run(agent.prepare(model.url));
await run(agent.args('The cart total is wrong. Fix it.', false), printed);
if (!agent.onePrompt) {
  await interrupt(agent.args('Are you sure?', true));
  await run(agent.args('Never mind. Mend the total.', true), printed);
}
const { saved } = agent;
if (typeof saved === 'function') await run(saved(readFileSync(printed, 'utf8')), exported);
model.close();
assert.equal(model.heard.length, moves.length, 'The model is asked for each move, and no more.');

record(printed, typeof saved === 'function' ? { folder: '.', names: /^export\.json$/ } : saved);
console.log(`Renewed fixtures/agents/${name}. Now run: npx vitest run lib/formats/agents.test.ts`);
