// Runs a real agent against a scripted model, cut off from the network. See docs/hook.md and docs/formats.md.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { AGENTS } from './agents';
import { ROOT } from './paths';
import { SDKS } from './sdk/sdks';

const [purpose = '', name = '', agent, cli = join(ROOT, 'dist/doubletake.cjs')] = process.argv.slice(2);
const NAMES = new Map([
  ['hook', Object.keys(AGENTS)],
  ['read', Object.keys(AGENTS)],
  ['sdk', Object.keys(SDKS)],
  ['editor', ['vscode']],
]);
if (!NAMES.get(purpose)?.includes(name) || !agent) {
  console.error('Usage: npx tsx scripts/live/index.ts hook|read AGENT PATH_OF_ITS_CLI [PATH_OF_THE_BIN]');
  console.error('       npx tsx scripts/live/index.ts sdk SDK PATH_OF_NODE_MODULES_OR_PYTHON');
  console.error('       npx tsx scripts/live/index.ts editor vscode PATH_OF_CODE_SERVER');
  console.error(`AGENT is one of ${Object.keys(AGENTS).join(', ')}.`);
  console.error(`SDK is one of ${Object.keys(SDKS).join(', ')}.`);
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
// A Python finds its packages by the path that it was started by.
const installed = purpose === 'sdk' ? resolve(agent) : realpathSync(agent);
const scenario = [process.execPath, '--import', 'tsx', join(import.meta.dirname, purpose, 'scenario.ts')];
const [program, ...args] = [...namespace, ...environment, ...scenario, name, installed, resolve(cli), folder];
const { status, error } = spawnSync(program!, args, { cwd: ROOT, stdio: 'inherit' });
if (error) console.error(`This needs Linux, with unshare and ip. ${error.message}`);
process.exitCode = status ?? 2;
