// Runs a real agent against a scripted model, cut off from the network. See docs/hook.md and docs/formats.md.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { AGENTS } from './agents';
import { ROOT } from './paths';

const [purpose = '', name = '', agent, cli = join(ROOT, 'dist/doubletake.cjs')] = process.argv.slice(2);
if (!['hook', 'read'].includes(purpose) || !Object.hasOwn(AGENTS, name) || !agent) {
  console.error('Usage: npx tsx scripts/live/index.ts hook|read AGENT PATH_OF_ITS_CLI [PATH_OF_THE_BIN]');
  console.error(`AGENT is one of ${Object.keys(AGENTS).join(', ')}.`);
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), 'doubletake-live-'));
mkdirSync(join(folder, 'home'));
console.log(`Its files are kept in ${folder}`);
const namespace = [
  'unshare',
  process.getuid?.() === 0 ? '-n' : '-rn',
  'sh',
  '-c',
  'ip link set lo up && exec "$@"',
  'sh',
];
const environment = ['env', '-i', `HOME=${join(folder, 'home')}`, `PATH=${dirname(process.execPath)}:/usr/bin:/bin`];
const scenario = [process.execPath, '--import', 'tsx', join(import.meta.dirname, purpose, 'scenario.ts')];
const [program, ...args] = [...namespace, ...environment, ...scenario, name, realpathSync(agent), resolve(cli), folder];
const { status, error } = spawnSync(program!, args, { cwd: ROOT, stdio: 'inherit' });
if (error) console.error(`This needs Linux, with unshare and ip. ${error.message}`);
process.exitCode = status ?? 2;
