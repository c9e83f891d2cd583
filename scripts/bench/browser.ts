import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { startServer } from '../../lib/cli/server/server';
import { journey } from './browser-journey';
import { archive, correction, exportSet, firstScreen, hugeFile, longLists, replaySteps, row } from './browser-rows';
import { Tab } from './browser-tab';
import { writeWorkload, type Workload } from './workload';

const PARTS = ['script', 'archive', 'growth', 'journey', 'huge', 'dense', 'turn', 'line', 'lists'] as const;
const MOST_GROWTH = 11;

interface Options {
  scale: number;
  site: string;
  only: string[];
  tenfold?: boolean;
}

async function bench(url: string, scratch: string, given: string | undefined, options: Options): Promise<void> {
  const { scale, only, tenfold } = options;
  const folder = join(scratch, 'workload');
  /** Each part has a browser of its own, and leaves nothing on disk. */
  async function part<Result>(
    name: (typeof PARTS)[number],
    title: string,
    work: (tab: Tab) => Promise<Result>,
  ): Promise<Result | undefined> {
    if (!only.includes(name)) return undefined;
    console.log(`\n${title}`);
    const profiles = mkdtempSync(join(scratch, 'part-'));
    const result = await Tab.use(url, profiles, work);
    for (const path of [profiles, folder]) rmSync(path, { recursive: true, force: true });
    return result;
  }
  const written = (workload: Workload): string => (writeWorkload(folder, workload), folder);
  function generatedArchive(name: 'archive' | 'growth', times: number): Promise<number | undefined> {
    const workload = { megabytes: 1000 * times, files: Math.ceil(2000 * times) };
    const title = `In the browser: ${workload.megabytes} MB in ${workload.files} files`;
    return part(name, title, (tab) => archive(tab, written(workload), scratch, workload.files));
  }

  if (given) return void (await part('archive', `In the browser: ${given}`, (tab) => archive(tab, given, scratch)));
  await part('script', 'The first screen', firstScreen);
  const other = await generatedArchive('growth', tenfold ? scale * 10 : scale / 10);
  const main = await generatedArchive('archive', scale);
  if (other && main)
    row('the larger import over the smaller', tenfold ? other / main : main / other, 'times', MOST_GROWTH);
  await part('journey', `In the browser: reviewing, exporting and backing up ${1000 * scale} MB`, (tab) =>
    journey(tab, written({ megabytes: 1000 * scale, files: Math.ceil(2000 * scale) })),
  );
  for (const name of ['huge', 'dense'] as const) {
    await part(name, `In the browser: one ${name} file of ${500 * scale} MB`, async (tab) => {
      await hugeFile(tab, written({ megabytes: 500 * scale, files: 1, dense: name === 'dense' }));
      await replaySteps(tab);
      await correction(tab);
    });
  }
  await part('turn', 'In the browser: one turn of about 50,000 events', async (tab) => {
    await hugeFile(tab, written({ megabytes: 59, files: 1, dense: true, unattended: true }));
    await replaySteps(tab);
    await exportSet(tab, 10);
  });
  await part('line', 'In the browser: one line of 50 MB', (tab) =>
    hugeFile(tab, written({ megabytes: 51, files: 1, lineMegabytes: 50 })),
  );
  const count = Math.max(200, Math.round(10_000 * scale));
  await part('lists', `In the browser: ${count} transcripts, and as many fires in the queue`, (tab) =>
    longLists(tab, folder, count),
  );
}

await new Command('tsx scripts/bench/browser.ts')
  .description('Times the built app in Chromium. CHROMIUM_PATH names the browser.')
  .argument('[folder]', 'imports these transcripts in place of generated ones')
  .option('--scale <gigabytes>', 'the size of the generated workloads', Number, 1)
  .option('--tenfold', 'measures growth on ten times the input, and not on a tenth of it')
  .option('--site <folder>', 'the build to measure', join(import.meta.dirname, '../../out'))
  .option('--only <parts>', `some of ${PARTS.join(',')}`, (names) => names.split(','), [...PARTS])
  .action(async (folder: string | undefined, options: Options, command: Command) => {
    if (!(options.scale > 0)) command.error('--scale takes a number above zero.');
    const scratch = mkdtempSync(join(tmpdir(), 'doubletake-bench-'));
    const server = await startServer({ port: 0, site: options.site, paths: [] });
    try {
      await bench(server.url, scratch, folder && resolve(process.env.INIT_CWD ?? '', folder), options);
    } finally {
      await server.close();
      rmSync(scratch, { recursive: true, force: true });
    }
  })
  .parseAsync();
