import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';

const project = join(process.env.E2E_HOME, `project-${process.pid}`);
const installed = join(project, 'node_modules/doubletake');
const bin = join(installed, JSON.parse(readFileSync('package.json', 'utf8')).bin.doubletake);
const node = (...args) => execFileSync(process.execPath, args, { cwd: project, encoding: 'utf8' });

// Laid out as npm would, but from this checkout's copies of the production packages, so that no registry is needed.
test.beforeAll(() => {
  mkdirSync(installed, { recursive: true });
  const pack = ['pack', '--ignore-scripts', '--silent', '--pack-destination', project];
  const tarball = execFileSync('npm', pack, { encoding: 'utf8' }).trim().split('\n').at(-1);
  execFileSync('tar', ['-xzf', join(project, tarball), '-C', installed, '--strip-components=1']);
  for (const [path, { dev }] of Object.entries(JSON.parse(readFileSync('package-lock.json', 'utf8')).packages)) {
    if (path && !dev && existsSync(path)) cpSync(path, join(project, path), { recursive: true });
  }
});

test('the packed form needs no build tool', () => {
  for (const name of ['next', 'react', 'typescript', 'esbuild', 'vitest'])
    expect(existsSync(join(project, 'node_modules', name))).toBe(false);
  expect(existsSync(join(project, 'node_modules/unbash'))).toBe(true);
});

test('it scans', () => {
  const { fires } = JSON.parse(node(bin, 'scan', '--json', join(installed, 'out/examples/checkout.json')));
  expect(fires).toContainEqual(expect.objectContaining({ mechanism: 'hand-back', reason: 'failed-check' }));
});

test('it serves the app', async ({ page }) => {
  const server = spawn(process.execPath, [bin], { cwd: project, env: { ...process.env, PORT: '0' } });
  try {
    const [printed] = await once(server.stdout, 'data');
    await page.goto(String(printed).match(/http:\S+/)[0]);
    await page.getByRole('button', { name: 'Try the examples' }).click();
    await expect(page.getByRole('region', { name: 'Import report' })).toContainText(/4\s*read/);
  } finally {
    server.kill();
  }
});

test('its library loads and type-checks in a project that resolves as Node does', () => {
  const names = ['loop', 'gate', 'calibrator', 'lens', 'replay'];
  for (const name of names) cpSync(`examples/${name}.ts`, join(project, `${name}.mts`));
  const wrong =
    "import { CheckLedger } from 'doubletake';\n// @ts-expect-error A key is a string.\nnew CheckLedger().record(1, true);\n";
  writeFileSync(join(project, 'wrong.mts'), wrong);
  const flags = ['--strict', '--module', 'nodenext', '--target', 'es2023'];
  node(resolve('node_modules/typescript/bin/tsc'), ...flags, ...[...names, 'wrong'].map((name) => `${name}.mts`));
  expect(node('replay.mjs')).toBe('hand-back failed-check\n');
});
