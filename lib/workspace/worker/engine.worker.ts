import { expose } from 'comlink';
import { bundleFiles } from '../../formats/bundle';
import type { OnShare } from '../sources';
import { storePredictions } from '../storage/journal';
import { randomId, WORKER_LOCK } from '../storage/locks';
import { importBundles } from './importer';
import { recallIn } from './recalling';
import { admitStaged, askSources, previewSources, refreshSources, searchSources } from './stored';
import { listExamples } from './stored-examples';
import { exampleBody, findInViewed, forgetUnstored, storeViewed, view, viewedEvents, viewExample } from './viewer';

const engine = {
  /** Takes a lock for the worker's whole life, and gives its name. See `startWorker`. */
  holdLock: (): Promise<string | undefined> =>
    new Promise((resolve) => {
      if (!navigator.locks) return resolve(undefined);
      const name = WORKER_LOCK + randomId();
      navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(() => resolve(undefined));
    }),
  /** Each bundle, as the places of its paths. */
  bundlePaths: (paths: string[]): number[][] =>
    bundleFiles(paths.map((path, place) => ({ path, place }))).map((bundle) => bundle.map(({ place }) => place)),
  importBundles,
  refreshSources,
  previewSources,
  askSources,
  searchSources,
  admitStaged,
  recallIn,
  storePredictions,
  view,
  storeViewed,
  forgetUnstored,
  viewExample,
  exampleBody,
  listExamples,
  viewedEvents,
  findInViewed,
  sets: async () => (await import('../sets/jobs')).setJobs,
  writeBackup: async (at: string, onProgress: OnShare) => (await import('../backup/write')).writeBackup(at, onProgress),
  stageBackup: async (blob: Blob, onProgress: OnShare) =>
    (await import('../backup/stage')).stageBackup(blob, onProgress),
};

export type Engine = typeof engine;

expose(engine);
