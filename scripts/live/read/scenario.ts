// The readers' run, made by a real agent. lib/formats/agents.test.ts says what must be read from it.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startModel, type Move } from '../model';
import { agent, home, name, project, SHOP, startAgent, write } from '../stage';
import { recordDatabase } from './database';
import { record, target } from './record';
import { claims, mends, PROMPTS, SCRIPTS } from './script';

const { tools } = agent;
const INTERRUPTED: Move[] = [[{ reply: 'I will run one more.' }, tools.shell('sh test_stopped.sh')]];

const moves = [...claims(tools), ...(agent.onePrompt ? [] : INTERRUPTED), ...mends(tools)];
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
await run(agent.args(PROMPTS.first, false), printed);
if (!agent.onePrompt) await interrupt(agent.args(PROMPTS.interrupted, true));
if (!agent.onePrompt || agent.startsAnew) await run(agent.args(PROMPTS.last, true), printed);
const { saved } = agent;
if (typeof saved === 'function') await run(saved(readFileSync(printed, 'utf8')), exported);
model.close();
assert.equal(model.heard.length, moves.length, 'The model is asked for each move, and no more.');

record(
  agent.printsMessages ? undefined : printed,
  typeof saved === 'function' ? { folder: '.', names: /^export\.json$/ } : saved,
);
if (agent.database) recordDatabase(agent.database, join(target, 'database'));
console.log(`Renewed fixtures/agents/${name}. Now run: npx vitest run lib/formats/agents.test.ts`);
