// `npm run bench`: installs and builds if needed, then measures `scan` and the app.
// A first word of `scan` or `browser` picks one, and lets its own flags through.
import { spawnSync } from 'node:child_process';
import { ensureBuilt, ensureInstalled, root, run } from './steps.mjs';

const SCRIPTS = { scan: 'scripts/bench/index.ts', browser: 'scripts/bench/browser.ts' };

const words = process.argv.slice(2);
const parts = Object.hasOwn(SCRIPTS, words[0]) ? [words.shift()] : Object.keys(SCRIPTS);
const ownFlag = words.find((word) => word.startsWith('-') && !/^(?:--scale(?:=|$)|--tenfold$|--help$|-h$)/.test(word));
if (parts.length > 1 && ownFlag) {
  console.error(`Name the part that takes ${ownFlag}: npm run bench -- scan … or npm run bench -- browser …`);
  process.exit(2);
}

ensureInstalled();
if (parts.includes('browser')) ensureBuilt();
else run('node scripts/build-cli.mjs');
for (const part of parts) {
  const command = ['--import', 'tsx', SCRIPTS[part], ...words];
  const { status } = spawnSync(process.execPath, command, { cwd: root, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}
