// The readers' run, made by a small program on one SDK. lib/formats/sdks.test.ts says what must be read from it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { startModel } from '../model';
import { ROOT } from '../paths';
import { fixtureOf } from '../read/record';
import { claims, mends, PROMPTS, SCRIPTS } from '../read/script';
import { agentCli as installed, folder, name, project, SHOP, write } from '../stage';
import { SDKS } from './sdks';

const { program, dialect, tools } = SDKS[name]!;
const programs = join(folder, 'programs');
const out = join(folder, 'saved');
const isPython = program.endsWith('.py');

write(project, { ...SHOP, ...SCRIPTS });
mkdirSync(out);
cpSync(join(import.meta.dirname, 'programs'), programs, { recursive: true });
if (!isPython) symlinkSync(installed, join(programs, 'node_modules'));

const moves = [...claims(tools), ...mends(tools)];
const model = await startModel(dialect, moves);
const args = [join(programs, program), model.url, out, PROMPTS.first, PROMPTS.last];
const child = spawn(isPython ? installed : process.execPath, args, { cwd: project, stdio: 'inherit' });
const [code] = await once(child, 'close');
model.close();
assert.equal(code, 0);
assert.equal(model.heard.length, moves.length, 'The model is asked for each move, and no more.');

const target = join(ROOT, 'fixtures/sdks', name);
rmSync(target, { recursive: true, force: true });
for (const path of readdirSync(out, { recursive: true, encoding: 'utf8' }))
  if (path.endsWith('.json')) write(target, { [basename(path)]: fixtureOf(join(out, path)) });
console.log(`Renewed fixtures/sdks/${name}. Now run: npx vitest run lib/formats/sdks.test.ts`);
