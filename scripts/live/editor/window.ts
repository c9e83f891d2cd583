// VS Code, as code-server serves it, and a person who uses its chat.
import { spawn } from 'node:child_process';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect, type Page } from '@playwright/test';
import { findChromium } from '../../chromium.mjs';
import { KEY } from '../agents/agent';
import { agentCli, home, project, write } from '../stage';

/** The namespace is empty, so any port is free. */
const ADDRESS = '127.0.0.1:8080';
export const USER_DATA = '.config/Code';
const LONG = { timeout: 90_000 };

const SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'security.workspace.trust.enabled': false,
  'workbench.startupEditor': 'none',
  'chat.agent.maxRequests': 100,
};

function models(url: string): unknown {
  const limits = { maxInputTokens: 900_000, maxOutputTokens: 8000 };
  const editTools = ['find-replace', 'multi-find-replace', 'apply-patch'];
  const model = {
    id: 'scripted',
    name: 'Scripted',
    url: `${url}/v1/messages`,
    toolCalling: true,
    editTools,
    ...limits,
  };
  return [{ name: 'Scripted', vendor: 'customendpoint', apiType: 'messages', apiKey: KEY, models: [model] }];
}

export class Window {
  private constructor(
    private readonly page: Page,
    readonly close: () => Promise<void>,
  ) {}

  static async open(modelUrl: string): Promise<Window> {
    write(join(home, USER_DATA, 'User'), {
      'settings.json': JSON.stringify(SETTINGS),
      'chatLanguageModels.json': JSON.stringify(models(modelUrl)),
    });
    write(home, { '.bashrc': "PS1='dev@box:\\W$ '\n" });
    const extensions = join(home, 'extensions');
    cpSync(join(import.meta.dirname, 'extension'), join(extensions, 'doubletake.shop-tests-1.0.0'), {
      recursive: true,
    });
    const flags = ['--auth=none', `--bind-addr=${ADDRESS}`, '--disable-telemetry', '--disable-update-check'];
    const args = [agentCli, ...flags, `--user-data-dir=${join(home, USER_DATA)}`, `--extensions-dir=${extensions}`];
    const server = spawn(process.execPath, args, { stdio: 'ignore', detached: true });
    process.once('exit', () => process.kill(-server.pid!));
    server.unref();
    const browser = await chromium.launch({ executablePath: findChromium() });
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    await expect(() => page.goto(`http://${ADDRESS}/?folder=${project}`)).toPass(LONG);
    // The extension starts when it is first asked for its models.
    await page.getByText('Auto', { exact: true }).click(LONG);
    await page.getByText('Manage Models...').click();
    await page.getByText('Scripted', { exact: true }).first().waitFor(LONG);
    await page.keyboard.press('Escape');
    return new Window(page, () => browser.close());
  }

  async type(prompt: string): Promise<void> {
    await this.page.locator('.interactive-input-part .chat-editor-container .monaco-editor').click();
    await this.page.keyboard.insertText(prompt);
    await this.page.keyboard.press('Enter');
  }

  /** Allows whatever the agent asks for but a command with "refused" in it, until `isOver`. */
  async attend(isOver: () => boolean): Promise<void> {
    const asking = this.page.locator('.chat-tool-carousel-content .chat-confirmation-widget2').first();
    await expect(async () => {
      if (await asking.isVisible()) {
        const name = (await asking.innerText()).includes('refused') ? /^(?:Skip|Proceed without)/ : /^Allow/;
        await asking.getByRole('button', { name }).first().click({ timeout: 2000 });
      }
      expect(isOver()).toBe(true);
    }).toPass({ ...LONG, intervals: [400] });
  }

  async choose(option: string): Promise<void> {
    await this.page.locator('.chat-question-carousel-container').getByText(option, { exact: true }).click(LONG);
  }

  /** Presses the stop button if `stop` is set, and waits until the agent is at rest. */
  async rest(stop = false): Promise<void> {
    const button = this.page.getByRole('button', { name: 'Cancel (Ctrl+Escape)' });
    await this.page.waitForTimeout(1500);
    if (stop) await button.click();
    await button.waitFor({ state: 'hidden' });
    await this.page.waitForTimeout(1500);
  }

  /** Exports the chat to the path that it gives, and starts another, which makes VS Code save this one. */
  async endChat(): Promise<string> {
    const exported = join(project, 'chat.json');
    rmSync(exported, { force: true });
    await this.command('Chat: Export Chat');
    await this.page.getByRole('button', { name: 'OK', exact: true }).click();
    await expect.poll(() => existsSync(exported)).toBe(true);
    await this.page.getByRole('button', { name: /^Keep/ }).first().click();
    await this.page
      .getByRole('button', { name: /^New Chat/ })
      .first()
      .click();
    await this.page.waitForTimeout(3000);
    return exported;
  }

  private async command(title: string): Promise<void> {
    await this.page.keyboard.press('F1');
    await this.page.keyboard.type(title);
    await this.page.waitForTimeout(1000);
    await this.page.keyboard.press('Enter');
  }
}
