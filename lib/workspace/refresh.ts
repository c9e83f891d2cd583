import { proxy } from 'comlink';
import { groupBy, sumOf } from '../model/lists';
import { hash } from '../model/hash';
import { plural } from '../model/text';
import { ENGINE_VERSION } from '../model/words';
import { pacer } from './breathe';
import { announceListings, announceRecalls, catalogue, showCatalogueInSteps } from './catalogue';
import { replayInputs, staleUnder } from './inputs';
import { Pool } from './pool';
import { sealPredictions } from './predictions';
import { notify, useWorkspace } from './state';
import { explainFailure } from './storage/failure';
import { library, type Holding, type Listing } from './storage/library';
import { exclusively } from './storage/locks';
import { markUnreadable } from './storage/removal';
import { allHoldings, sweep } from './sweep';
import type { OnRecalled } from './worker/recalling';

function showProgress(done: number, total: number): void {
  useWorkspace.setState({ refreshing: { done, total } });
}

/** Returns the transcripts that could not be read. */
async function replayStale(pool: Pool): Promise<Holding[]> {
  const state = useWorkspace.getState();
  const [inputs, isStale, pace] = [replayInputs(state), staleUnder(state), pacer()];
  const holdings: Holding[] = [];
  for (const holding of await allHoldings()) {
    const listing = catalogue().get(holding.id);
    if (!listing || isStale(listing)) holdings.push(holding);
    await pace();
  }
  if (!holdings.length) return [];
  const unread = new Map(holdings.map(({ id, sourceId }) => [id, sourceId]));
  function take(ids: string[]): Promise<void> {
    for (const id of ids) unread.delete(id);
    return announceListings(ids);
  }
  await sweep(
    pool,
    holdings,
    (engine, ids, onShare) => engine.refreshSources(ids, inputs, onShare),
    take,
    showProgress,
  );
  await showCatalogueInSteps();
  // One that was deleted or replaced meanwhile is no loss.
  return unread.size ? (await allHoldings()).filter(({ id, sourceId }) => unread.get(id) === sourceId) : [];
}

/** Brings the gate's memory up to date in each project whose transcripts have changed. */
async function recallAgain(pool: Pool): Promise<void> {
  const shelves = new Map((await (await library()).getAll('shelves')).map((shelf) => [shelf.project, shelf]));
  const changed: { project: string; stamp: string; share: number }[] = [];
  const pace = pacer();
  for (const [project = '', listings] of groupBy(catalogue().values(), (listing) => listing.project)) {
    await pace();
    const shelf = shelves.get(project);
    if (!project || (listings.length < 2 && !shelf)) continue;
    const members = listings.map(({ summary }) => `${summary.info.id} ${summary.counts.events}`);
    const stamp = hash(ENGINE_VERSION, members.sort().join());
    const current = ({ summary, recalled }: Listing): boolean => recalled === shelf?.signatures.get(summary.info.id);
    if (stamp !== shelf?.stamp || !listings.every(current)) changed.push({ project, stamp, share: 0 });
  }
  if (!changed.length) return;
  const inputs = replayInputs(useWorkspace.getState());
  const report = (): void =>
    showProgress(
      sumOf(changed, ({ share }) => share),
      changed.length,
    );
  report();
  await pool.each(changed, async (one) => {
    const onRecalled: OnRecalled = async (rows, share) => {
      await announceRecalls(rows);
      one.share = share;
      // The refresh may have been stopped meanwhile.
      if (useWorkspace.getState().refreshing) report();
    };
    await pool.callTwice((engine) => engine.recallIn(one.project, one.stamp, inputs, proxy(onRecalled)));
  });
  await showCatalogueInSteps();
}

async function catchUp(pool: Pool): Promise<void> {
  const lost = await replayStale(pool);
  if (lost[0]) {
    const which = `${plural(lost.length, 'stored transcript')} could not be read again, such as ${lost[0].path}.`;
    notify(`${which} The labels are safe. Import the files once more.`, 'error');
    await markUnreadable(lost.map(({ id }) => id));
  }
  // These write to different databases. If one fails, the other still ends before the lock is given up.
  const steps = [recallAgain(pool), sealPredictions(pool)];
  await Promise.allSettled(steps);
  await Promise.all(steps);
}

const goingFirst = new Set<Promise<unknown>>();

/** A refresh that is asked for meanwhile waits for this work. Two replays of a huge transcript would not fit in a tab. */
export function beforeRefresh(work: Promise<unknown>): void {
  const done = (): void => void goingFirst.delete(work);
  goingFirst.add(work);
  work.then(done, done);
}

let running: { stop: AbortController; ended: Promise<void> } | undefined;

/** Replays every transcript whose cache is out of date, and resolves when none is. A later call takes over. */
export async function refresh(): Promise<void> {
  const earlier = running;
  earlier?.stop.abort();
  useWorkspace.setState({ catchingUp: true });
  const stop = new AbortController();
  const ended = Promise.allSettled([earlier?.ended, ...goingFirst])
    .then(() => exclusively('refresh', () => Pool.run(catchUp, stop.signal)))
    .catch((error: unknown) => {
      if (stop.signal.aborted || useWorkspace.getState().fault) return;
      notify(`Some fires may be out of date. ${explainFailure(error)}`, 'error');
    });
  running = { stop, ended };
  let awaited;
  do await (awaited = running).ended;
  while (awaited !== running);
  useWorkspace.setState({ catchingUp: false, refreshing: undefined, relisting: false });
}
