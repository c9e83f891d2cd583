import { test as base, type Page } from '@playwright/test';

/** Playwright's own window is a private one. An ordinary one keeps its storage on disk, and treats files differently. */
export const test = base.extend<{ profile: string; ordinary: Page }>({
  profile: ({}, provide, info) => provide(info.outputPath('profile')),
  async ordinary({ playwright, launchOptions, baseURL, profile }, provide) {
    const options = { channel: 'chromium', ...launchOptions, baseURL };
    const context = await playwright.chromium.launchPersistentContext(profile, options);
    await provide(await context.newPage());
    await context.close();
  },
});
