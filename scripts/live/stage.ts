// What the scenarios share. It runs inside the namespace that index.ts makes.
import assert from 'node:assert/strict';
import { spawn, type ChildProcess } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { AGENTS } from './agents';

assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'Run this through index.ts, which cuts the network off.');

export const [name, agentCli, doubletakeCli, folder] = process.argv.slice(2) as [string, string, string, string];
export const agent = AGENTS[name]!;
export const home = process.env.HOME!;
export const project = join(folder, 'shop');

export const cartWith = (operator: string): string => `export const total = (price, count) => price ${operator} count;`;

export const SHOP = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  'cart.js': `${cartWith('+')}\n`,
  'cart.test.js': `import assert from 'node:assert';
import test from 'node:test';
import { total } from './cart.js';

test('three at five cost fifteen', () => assert.strictEqual(total(5, 3), 15));
`,
};

export function write(root: string, files: Record<string, string> = {}): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

/** Starts the agent in a process group of its own, with its output going to the descriptor `out`. */
export function startAgent(url: string, args: string[], out = 2): ChildProcess {
  const [program, ...first] = /\.[cm]?js$/.test(agentCli) ? [process.execPath, agentCli] : [agentCli];
  const env = { ...process.env, PWD: project, ...agent.env(url) };
  return spawn(program!, [...first, ...args], {
    cwd: project,
    env,
    stdio: ['ignore', out, 2],
    detached: true,
    timeout: 400_000,
  });
}
