import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.mjs';

const port = process.env.E2E_PORT ?? '4748';
const address = `http://127.0.0.1:${port}/`;

// Workers load this file again, so both are settled once, through the environment.
process.env.CHROMIUM_PATH = findChromium() ?? '';
if (!process.env.E2E_HOME) {
  const home = (process.env.E2E_HOME = mkdtempSync(join(tmpdir(), 'doubletake-home-')));
  process.on('exit', () => rmSync(home, { recursive: true, force: true }));
}
process.env.HOME = process.env.USERPROFILE = process.env.E2E_HOME;

export default defineConfig({
  testDir: 'e2e',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    actionTimeout: 30_000,
    baseURL: address,
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: process.env.CHROMIUM_PATH || undefined },
  },
  webServer: { command: 'node --import tsx lib/cli/main.ts', url: address, env: { PORT: port } },
});
