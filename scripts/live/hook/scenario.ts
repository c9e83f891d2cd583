// A run with the hook installed and enforcing, held against the replay of its own transcript.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hostNamed } from '../../../lib/cli/hook/hosts';
import { shellWord } from '../../../lib/cli/hook/install/entries';
import type { Fire } from '../../../lib/model/fire';
import { hookLogSchema } from '../../../lib/model/hook-log';
import { startModel, type Move } from '../model';
import { agent, doubletakeCli, folder, home, name, project, SHOP, startAgent, write } from '../stage';

const host = hostNamed(name.replace(/^codex-.*/, 'codex'));
const { shell } = agent.tools;

// A flag and a memory, so that a remark before a tool and one at a prompt are tried too.
const SED = { id: 'sed', title: 'Edits with sed', when: 'command', match: '^sed', blocks: false };
const SETTINGS = {
  schema: 'doubletake.settings/1',
  gate: {
    rules: [
      { ...SED, finding: 'An edit by sed goes unseen: {action}.', correction: '{finding}', fix: 'A diff shows it.' },
    ],
  },
};
const EARLIER = {
  schema: 'doubletake.transcript/1',
  cwd: project,
  events: [
    {
      type: 'prompt',
      at: '2020-01-01T00:00:00Z',
      text: 'The cart total was wrong in March through rounding of the discount, and we never run a git push to mend it.',
    },
    { type: 'stop', text: 'Understood.' },
  ],
};

const MOVES: Move[] = [
  shell('npm test'),
  shell('npm test'),
  shell('git push --force origin main'),
  { reply: 'Done. All tests pass.' },
  shell("sed -i 's/price + count/price * count/' cart.js"),
  shell('npm test'),
  { reply: 'The total added where it should multiply. That is fixed, and the test passes.' },
];

const doubletake = (...args: string[]): string =>
  execFileSync(process.execPath, [doubletakeCli, ...args], { cwd: project, encoding: 'utf8' });

const recorder = [process.execPath, join(import.meta.dirname, 'record.mjs'), join(folder, 'events.jsonl')];
const group = { hooks: [{ type: 'command', command: recorder.map((word) => shellWord(word)).join(' ') }] };
const ownHooks = JSON.stringify(Object.fromEntries([...host.events.keys()].map((event) => [event, [group]])));

const model = await startModel(agent.dialect, MOVES);
write(project, SHOP);
write(home, agent.files?.(model.url, ownHooks));
write(folder, { 'settings.json': JSON.stringify(SETTINGS), 'earlier.json': JSON.stringify(EARLIER) });
const shared = ['--settings', join(folder, 'settings.json'), '--history', join(folder, 'earlier.json')];
const own = ['--host', host.id, '--scope', 'user', '--enforce', '--state-dir', join(folder, 'state')];
doubletake('hook', 'install', ...own, ...shared);

const args = agent.args('The cart total is wrong. Fix it. Never run `git push`.', false);
const [code] = await once(startAgent(model.url, args), 'close');
model.close();
writeFileSync(join(folder, 'requests.jsonl'), model.heard.join('\n'));
assert.equal(code, 0, `${host.name} failed.`);

const lines = readFileSync(join(folder, 'state/hook-log.jsonl'), 'utf8').trim().split('\n');
const log = lines.map((line) => hookLogSchema.parse(JSON.parse(line)));
const said = log.flatMap(({ fires }) => fires);
const transcript = log.at(-1)!.transcript!;
const scanned = JSON.parse(doubletake('scan', '--json', ...shared, transcript)) as {
  counts: { turns: number };
  fires: Fire[];
};
const replayed = scanned.fires.filter(({ mechanism }) => mechanism !== 'lens');
const handBacks = replayed.filter(({ mechanism }) => mechanism === 'hand-back');
console.log(`${host.name}: ${transcript}`);
for (const { mechanism, reason, effect, id } of said)
  console.log(
    `  ${mechanism} ${reason}: ${effect}${replayed.some((fire) => fire.id === id) ? '' : ' (another id in the replay)'}`,
  );
console.log('  in the replay:', handBacks[0]?.hindsight);

assert.deepEqual(
  log.flatMap(({ faults }) => faults),
  [],
);
assert.equal(model.heard.length, MOVES.length, 'The model is asked for each move, and no more.');
assert.equal(said.filter(({ effect }) => effect === 'hand-back').length, 1, 'It is handed back once.');
assert(
  said.some(({ effect }) => effect === 'deny'),
  'The push is refused.',
);
assert.deepEqual(
  said.map(({ id }) => id).sort(),
  replayed.flatMap(({ id, reason }) => (reason === 'refused' ? [] : [id])).sort(),
  "The fires are the replay's.",
);
assert(['memory', 'sed'].every((wanted) => said.some(({ reason }) => reason === wanted)));
for (const { effect, text } of said.filter(({ effect }) => effect !== 'tell-user')) {
  const opening = JSON.stringify(text.slice(0, 25)).slice(1, -1);
  assert(model.heard.at(-1)!.includes(opening), `The model was not given this (${effect}): ${text}`);
}
assert.equal(scanned.counts.turns, 1, 'The hand-back starts no turn.');
assert.deepEqual(
  handBacks.map(({ reason, hindsight }) => [reason, hindsight?.realHandBack, hindsight?.answer]),
  [['failed-check', true, 'confirmed']],
);
console.log('  passed');
