// The readers' run and one more, made by Copilot in VS Code. lib/formats/vscode/recorded.test.ts reads them.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { anthropic } from '../dialects';
import { startModel, type Move } from '../model';
import { ROOT } from '../paths';
import { fixtureOf, record } from '../read/record';
import { claims, mends, PROMPTS, SCRIPTS } from '../read/script';
import { project, SHOP, write } from '../stage';
import { EDITS, FILES, JOBS, QUESTION, TESTS, TOOLS } from './script';
import { USER_DATA, Window } from './window';

const target = join(ROOT, 'fixtures/vscode');
const moves: Move[] = [];
const model = await startModel(anthropic, moves);
write(project, { ...SHOP, ...SCRIPTS, ...FILES });
const window = await Window.open(model.url);

async function turn(prompt: string, script: Move[], choice?: string): Promise<void> {
  moves.push(...script);
  await window.type(prompt);
  if (choice) await window.choose(choice);
  await window.attend(() => model.heard.length >= moves.length);
  await window.rest();
}

await turn(PROMPTS.first, claims(TOOLS));
moves.push([{ reply: 'I will run one more.' }, TOOLS.shell('sh test_stopped.sh')]);
await window.type(PROMPTS.interrupted);
await window.attend(() => existsSync(join(project, 'begun')));
await window.rest(true);
await turn(PROMPTS.last, mends(TOOLS));
const cart = fixtureOf(await window.endChat());

await turn('Raise the numbers.', EDITS);
await turn('Try the tests both ways.', TESTS);
await turn('Run the slow ones.', JOBS);
await turn('Tidy up.', QUESTION, 'No');
const tools = fixtureOf(await window.endChat());

await window.close();
model.close();
assert.equal(model.heard.length, moves.length, 'The model is asked for each move, and no more.');
const saved = { folder: `${USER_DATA}/User/workspaceStorage`, names: /\/(?:chatSessions|transcripts)\/[^/]+$/ };
record(undefined, saved, target);
write(target, { 'exported/cart.json': cart, 'exported/tools.json': tools });
console.log('Renewed fixtures/vscode. Now run: npx vitest run lib/formats/vscode');
