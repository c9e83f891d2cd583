import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, type Locator, type Page } from '@playwright/test';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { startServer } from '../lib/cli/server/server';
import { jsonLines, manyRuns, redRun, redTurn, writeFolder } from './support/runs';
import { inStore, stallJobs } from './support/storage';
import {
  expectAccessible,
  expectProgress,
  expectReport,
  expectTranscripts,
  goTo,
  importFiles,
  importReport,
  labelCard,
  startImport,
  storedEntries,
} from './support/workspace';

/** A Claude Code run that hands its work to a subagent, whose own file holds the run's only check. */
function claudeFiles(name: string, turns = 1): Record<string, string> {
  let second = 0;
  const record = (type: string, content: unknown, more = {}) => ({
    type,
    uuid: `u${++second}`,
    sessionId: 'delegating',
    timestamp: new Date(Date.UTC(2026, 0, 5, 9, 0, second)).toISOString(),
    message: { role: type, content },
    ...more,
  });
  const call = (id: string, tool: string, input: object) => [{ type: 'tool_use', id, name: tool, input }];
  const result = (id: string, content: string, failed = false) => [
    { type: 'tool_result', tool_use_id: id, content, is_error: failed },
  ];
  const inside = { isSidechain: true, agentId: 'a1' };
  const opening = [record('user', 'Have the suite run'), record('assistant', call('t1', 'Task', { prompt: 'Run it' }))];
  const subagent = [
    record('user', 'Run it', inside),
    record('assistant', call('t2', 'Bash', { command: 'npm test' }), inside),
    record('user', result('t2', 'Exit code 1', true), inside),
  ];
  const rest = [
    record('user', result('t1', 'Ran it'), { toolUseResult: { agentId: 'a1' } }),
    record('assistant', 'Done.'),
  ];
  if (turns > 1) rest.push(record('user', 'Thanks'), record('assistant', 'You are welcome.'));
  return {
    [`${name}.jsonl`]: jsonLines([...opening, ...rest]),
    [`${name}/subagents/agent-a1.jsonl`]: jsonLines(subagent),
  };
}

async function dropOnWindow(page: Page, files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const drag = { x: 900, y: 20, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver'] as const)
    await session.send('Input.dispatchDragEvent', { type, ...drag });
  await expect(page.getByText('Drop to import')).toBeVisible();
  await session.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
}

for (const [screen, link, shown, workers] of [
  ['a card', 'Review', '[aria-label="Card"]', 1],
  ['a replay', 'Mend first', 'article[aria-current]', 1],
  ['the results', 'Results', 'main table', 2],
] as const) {
  test(`with ${screen} on view, an import takes ${workers} of two cores`, async ({ page }, info) => {
    await page.addInitScript(() => {
      Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 });
      const importing = (window.importing = new Set());
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message, transfer) {
        if (message.path?.[0] === 'importBundles') importing.add(this);
        post.call(this, message, transfer);
      };
    });
    await importFiles(page, { 'first.jsonl': redRun('first') });
    // A screen that has been left holds no core.
    await page.goto('review/');
    await expect(page.getByRole('article', { name: 'Card' })).toBeVisible();
    await goTo(page, 'Transcripts');
    await page.getByRole('link', { name: link }).first().click();
    await expect(page.locator(shown).first()).toBeVisible();
    await dropOnWindow(page, [writeFolder(info.outputPath('drop'), manyRuns(100))]);
    await expect(page.getByText('Import done: 100 read.')).toBeVisible();
    expect(await page.evaluate(() => window.importing.size)).toBe(workers);
  });
}

test('a folder dropped on any screen is imported, and then needs no original', async ({ page }, info) => {
  const folder = writeFolder(info.outputPath('drop'), {
    ...claudeFiles('project/main'),
    'deep/er/plain.jsonl': redRun('plain'),
    'packed.jsonl.gz': Buffer.from(gzipSync(strToU8(redRun('packed')))),
    'both.zip': Buffer.from(zipSync({ 'a.jsonl': strToU8(redRun('zipA')), 'in/b.jsonl': strToU8(redRun('zipB')) })),
    'node_modules/x/run.jsonl': redRun('never'),
  });
  await expectTranscripts(page, 0);
  await dropOnWindow(page, [folder]);
  await expect(page.getByText('Import done: 5 read.')).toBeVisible();
  await expect(page.getByText('Drop to import')).toBeHidden();
  rmSync(folder, { recursive: true });
  await page.getByRole('link', { name: 'Mend zipB' }).click();
  await expect(page.locator('article[aria-current]')).toBeVisible();
  await page.keyboard.press('Home');
  await expect(page.getByRole('region', { name: 'Conversation' })).toContainText('Mend zipB, part 1');
  await page.goto('transcripts/?has=failed-check');
  await page.getByRole('link', { name: 'Have the suite run' }).click();
  await expect(page.getByRole('region', { name: 'Conversation' })).toContainText('npm test');
});

test('a dropped link is not followed, and can still go into a field', async ({ page, baseURL }) => {
  await importFiles(page, manyRuns(1));
  await page.goto('transcripts/');
  const link = `${baseURL}run.jsonl`;
  const session = await page.context().newCDPSession(page);
  async function dropLinkOn(target: Locator) {
    const { x, y } = await target.boundingBox();
    const items = ['text/uri-list', 'text/plain'].map((mimeType) => ({ mimeType, data: link }));
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', {
        type,
        x: x + 40,
        y: y + 8,
        data: { items, dragOperationsMask: 1 },
      });
    }
  }
  const refusal = page.getByText('a link, and no file');
  await page.getByRole('link', { name: 'Results' }).dragTo(page.getByRole('heading', { level: 1 }));
  await dropLinkOn(page.getByRole('searchbox'));
  await expect(page.getByRole('searchbox')).toHaveValue(link);
  await expect(refusal).toBeHidden();

  await dropLinkOn(page.getByRole('heading', { level: 1 }));
  await expect(refusal).toBeVisible();
  expect(page.context().pages()).toHaveLength(1);
});

test('a dropped folder gives every file, also past the hundred that the browser lists at a time', async ({
  page,
}, info) => {
  await expectTranscripts(page, 0);
  await dropOnWindow(page, [writeFolder(info.outputPath('drop'), manyRuns(111))]);
  await expect(page.getByText('Import done: 111 read.')).toBeVisible();
});

test('a folder or a file that goes while a drop is listed is named, and the rest is imported', async ({
  page,
}, info) => {
  const folder = writeFolder(info.outputPath('drop'), {
    'kept/a.jsonl': redRun('kept'),
    'moved/b.jsonl': redRun('moved'),
    'c.jsonl': redRun('deleted'),
  });
  await page.exposeFunction('remove', () => {
    for (const name of ['moved', 'c.jsonl']) rmSync(`${folder}/${name}`, { recursive: true, force: true });
  });
  // The two go once the top folder's entries are known, and before the app is given them.
  await page.addInitScript(() => {
    const holdListings = ({ dataTransfer }) => {
      const readers = Object.getPrototypeOf(dataTransfer.items[0].webkitGetAsEntry().createReader());
      const { readEntries } = readers;
      readers.readEntries = function (resolve, reject) {
        readEntries.call(this, (entries) => window.remove().then(() => resolve(entries)), reject);
      };
    };
    addEventListener('drop', holdListings, true);
  });
  await page.goto('./');
  await expect(page.getByRole('button', { name: 'Choose files' })).toBeEnabled();
  await dropOnWindow(page, [folder]);
  const report = page.getByRole('region', { name: 'Import report' });
  await expect(report).toContainText(/drop\/moved.*could not list this folder/);
  await expect(report).toContainText(/drop\/c\.jsonl.*could not open it/);
  await expectTranscripts(page, 1);
});

test('pasted text is imported', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('./');
  await expect(page.getByText('A workspace belongs to one browser and one address')).toBeVisible();
  await page.evaluate((text) => navigator.clipboard.writeText(text), redRun('pasted'));
  await page.keyboard.press('ControlOrMeta+V');
  await expectReport(page, { read: 1 });
});

test('files named on the command line are offered, and an unchanged one is not fetched twice', async ({
  page,
}, info) => {
  const server = await startServer({
    port: 0,
    site: 'out',
    paths: [writeFolder(info.outputPath('runs'), manyRuns(2))],
  });
  try {
    let fetched = 0;
    page.context().on('request', (request) => (fetched += Number(request.url().includes('/inputs/'))));
    for (const counts of [{ read: 2 }, { alreadyHere: 2 }]) {
      await page.goto(server.url);
      await page.getByRole('button', { name: 'Import 2 files' }).click();
      await expectReport(page, counts);
    }
    expect(fetched).toBe(2);
  } finally {
    await server.close();
  }
});

test('a manual that quotes a run is skipped in an archive, and read when it is given by itself', async ({ page }) => {
  const manual = `${'Words.\n'.repeat(9)}${redRun('quoted')}`;
  const docs = Buffer.from(zipSync({ 'manual.md': strToU8(manual), 'good.jsonl': strToU8(redRun('good')) }));
  await expect(await importFiles(page, { 'docs.zip': docs })).toContainText('give the file by itself');
  await expectReport(page, { read: 1, skipped: 1 });
  await importFiles(page, { 'manual.md': manual });
  await expectReport(page, { read: 1 });
});

test("a benchmark's trial is one transcript, and its other copies are not stored", async ({ page }, info) => {
  const folder = writeFolder(info.outputPath('trial'), {
    'agent/trajectory.json': readFileSync('fixtures/formats/atif.json'),
    'agent/claude-code.txt': readFileSync('fixtures/formats/claude-code-stream.jsonl'),
    'verifier/reward.txt': '0',
  });
  await importFiles(page, folder);
  await expectReport(page, { read: 1 });
  expect(await inStore(page, 'library/sources', 'getAll')).toMatchObject([
    [{ path: 'trial/agent/trajectory.json' }, { path: 'trial/verifier/reward.txt' }],
  ]);
});

test('each bad file is named with its cause, and costs no other', async ({ page }) => {
  const whole = redRun('cut', { turns: 2 });
  const report = await importFiles(page, {
    'empty.jsonl': '',
    'photo.png': await page.screenshot({ clip: { x: 0, y: 0, width: 8, height: 8 } }),
    'package.json': { name: 'demo', version: '1.0.0' },
    'cut.jsonl': whole.slice(0, whole.indexOf('cut note 2')),
    'good.jsonl': redRun('good'),
  });
  await expectReport(page, { read: 2, skipped: 3 });
  const line = (name: string) => report.getByRole('listitem').filter({ hasText: name });
  await expect(line('empty.jsonl')).toContainText(/is empty/);
  await expect(line('photo.png')).toContainText(/picture/);
  await expect(line('package.json')).toContainText(/JSON/);
  await expect(line('cut.jsonl, line 8')).toContainText(/cut off|ends in/);
  await expectAccessible(page);
  await page.goto('review/');
  await expectProgress(page, '0 of 2');
});

test('labels outlive a reload, a second import, a new name and a longer file', async ({ page }) => {
  await importFiles(page, { 'run.jsonl': redRun('grow') });
  await page.goto('review/');
  await labelCard(page, 'c', '1 of 1');
  expect(await storedEntries(page, 'labels')).toMatchObject([{ verdict: 'catch', mechanism: 'hand-back' }]);

  const steps = [
    ['run.jsonl', 1, { alreadyHere: 1 }, '1 of 1'],
    ['renamed.txt', 1, { alreadyHere: 1 }, '1 of 1'],
    ['longer.jsonl', 3, { grown: 1 }, '1 of 3'],
    ['shorter.jsonl', 2, { alreadyHere: 1 }, '1 of 3'],
  ] as const;
  for (const [name, turns, counts, progress] of steps) {
    await startImport(page, { [name]: redRun('grow', { turns }) });
    await expectReport(page, counts);
    await page.goto('review/');
    await expectProgress(page, progress);
  }
  expect(await inStore(page, 'library/sources', 'count')).toBe(1);
});

test('two runs under one id are both kept, and the history that they share is queued once', async ({ page }) => {
  const fork = (name: string) => redRun('twin') + jsonLines(redTurn(name, 2));
  await startImport(page, { 'left.jsonl': fork('left'), 'right.jsonl': fork('right') });
  await expectReport(page, { read: 2 });
  await startImport(page, {
    'again.jsonl': fork('right') + jsonLines(redTurn('right', 3)),
    'left.jsonl': fork('left'),
  });
  await expectReport(page, { grown: 1, alreadyHere: 1 });
  await page.goto('review/');
  await expectProgress(page, '0 of 4');
});

test('a late subagent file counts as growth, and a longer file without it does not lose it', async ({ page }, info) => {
  const files = claudeFiles('main');
  await importFiles(page, { 'main.jsonl': files['main.jsonl'] });
  await startImport(page, writeFolder(info.outputPath('project'), files));
  await expectReport(page, { grown: 1 });
  await startImport(page, { 'moved.jsonl': claudeFiles('moved', 2)['moved.jsonl'] });
  await expectReport(page, { grown: 1 });
  await page.goto('transcripts/?has=failed-check');
  await page.getByRole('link', { name: 'Have the suite run' }).click();
  await expect(page.getByRole('region', { name: 'Conversation' })).toContainText('You are welcome.');
});

test('among thousands of files, a subagent still joins its run', async ({ page }, info) => {
  const others = Array.from({ length: 4100 }, (_, at) => [`${at % 2 ? 'a' : 'z'}/note-${at}.txt`, 'A note.']);
  const folder = writeFolder(info.outputPath('project'), { ...Object.fromEntries(others), ...claudeFiles('main') });
  await startImport(page, folder);
  await expectReport(page, { read: 1, skipped: '4,100' });
  await page.goto('transcripts/?has=failed-check');
  await expect(page.getByRole('link', { name: 'Have the suite run' })).toBeVisible();
});

test('an unchanged folder starts no worker, and a changed file is read again', async ({ page }, info) => {
  const folder = writeFolder(info.outputPath('runs'), {
    ...manyRuns(3),
    'notes.md': '# Notes',
    'more.zip': Buffer.from(zipSync({ 'z.jsonl': strToU8(redRun('z')) })),
  });
  await importFiles(page, folder);
  // Predictions are sealed after the report shows. Cut short, that would take a worker on the next load.
  await page.evaluate(() => navigator.locks.request('doubletake-refresh', () => {}));
  await page.goto('./');
  let workers = 0;
  page.on('worker', () => workers++);
  await startImport(page, folder);
  await expectReport(page, { alreadyHere: 4, skipped: 1 });
  expect(workers).toBe(0);

  writeFolder(folder, { 'run-0.jsonl': readFileSync(join(folder, 'run-0.jsonl')) + jsonLines(redTurn('run0', 2)) });
  await startImport(page, folder);
  await expectReport(page, { grown: 1, alreadyHere: 3, skipped: 1 });
});

test('an import shows progress, and after a cancel the same drop finishes it', async ({ page }, info) => {
  const folder = writeFolder(info.outputPath('runs'), manyRuns(40));
  const stalled = await stallJobs(page, 'importBundles', 2);
  await startImport(page, folder);
  await expect(page.getByRole('progressbar', { name: 'Import' })).toBeVisible();
  await page.getByRole('link', { name: 'See the transcripts' }).waitFor();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(await importReport(page)).toContainText('was cancelled');
  const kept = await inStore<number>(page, 'library/holdings', 'count');
  expect(kept).toBeLessThan(40);
  await expect(page.getByRole('region', { name: 'Your workspace' })).toContainText(`${kept} transcript`);
  await stalled.resume();
  await startImport(page, folder);
  await expectReport(page, { read: 40 - kept, alreadyHere: kept });
});

test("the gate recalls a project's earlier transcript, whichever is imported first", async ({ page }) => {
  const said = (id: string, at: string, text: string) =>
    jsonLines([
      { schema: 'doubletake.transcript/1', id, cwd: '/shop' },
      { type: 'prompt', at, text },
      { type: 'stop', at, text: 'Noted.' },
    ]);
  const rule = 'Invoices must round currency totals with the bankers method, as the auditors require.';
  await importFiles(page, { 'b.jsonl': said('b', '2026-02-01T09:00:00Z', 'Round currency totals on invoices') });
  await importFiles(page, { 'a.jsonl': said('a', '2026-01-01T09:00:00Z', rule) });
  await page.goto('transcripts/?has=gate');
  await page.getByRole('link', { name: 'Round currency totals on invoices' }).click();
  await expect(page.getByRole('region', { name: 'Conversation' })).toContainText(rule);

  await page.goto('transcripts/?q=bankers');
  await page.getByLabel('Select all').check();
  await page.getByRole('button', { name: 'Delete 1 transcript' }).click();
  await expect(page.getByText('Deleted 1 transcript')).toBeVisible();
  await page.goto('transcripts/?has=gate');
  await expect(page.getByText('No transcript matches')).toBeVisible();
});

test("an agent's database opens as its runs, and only those are stored", async ({ page }) => {
  const recorded = (path: string) => readFileSync(join('fixtures/agents', path));
  await importFiles(page, { 'run.json': recorded('opencode/saved/export.json') });
  const report = await importFiles(page, {
    'opencode.db': recorded('opencode/database/opencode.db'),
    // These bytes say that it keeps a log.
    'crush.db': recorded('crush/database/crush.db').fill(2, 18, 20),
  });
  // OpenCode's run gains the subagent that its export lacks.
  await expectReport(page, { read: 2, grown: 1, skipped: 1 });
  await expect(report.getByText('it holds the newest work')).toBeVisible();
  const stored = await page.evaluate(async () => {
    const done = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const library = await done(indexedDB.open('doubletake-library'));
    const sources = await done(library.transaction('sources').objectStore('sources').getAll());
    return Promise.all(sources.flat().map(({ blob }) => blob.slice(0, 15).text()));
  });
  expect(stored).toEqual(Array(3).fill('{"fromDatabase"'));

  await page.goto('transcripts/?q=OpenCode');
  await page.getByRole('table').getByRole('link').first().click();
  await expect(page.getByRole('region', { name: 'Conversation' })).toContainText('test_helper.sh');
});
