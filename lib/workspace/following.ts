import { proxy } from 'comlink';
import { messageOf } from '../model/text';
import type { Followed, OpenTranscript, WorkspaceState } from './api';
import { announceListings, catalogue, showCatalogue } from './catalogue';
import { exampleIdOf } from './examples';
import { replayInputs, staleUnder, stampFor, type ReplayInputs } from './inputs';
import { openWorkspace } from './open';
import { startWorker, type EngineWorker } from './pool';
import { beforeRefresh } from './refresh';
import { useWorkspace } from './state';
import { library } from './storage/library';
import { exclusively } from './storage/locks';
import type { Opened, Viewing } from './worker/viewer';

/** The id of the imported example that stands in as this transcript, if one does. */
function exampleBehind(transcriptId: string): string | undefined {
  const id = exampleIdOf(transcriptId);
  return id && useWorkspace.getState().logs.examples.find((example) => example.id === id)?.id;
}

/** Equal for two replays that would find the same. Undefined while the transcript is not listed. */
async function basisOf(id: string, inputs: ReplayInputs): Promise<string | undefined> {
  if (exampleBehind(id)) return id;
  const holding = await (await library()).get('holdings', id);
  const listing = catalogue().get(id);
  return (
    holding &&
    listing &&
    [holding.sourceId, listing.recalled, stampFor(inputs)(listing.checkMoments), inputs.answerCount].join(' ')
  );
}

function isStale(id: string, state: WorkspaceState): boolean {
  const listing = catalogue().get(id);
  return listing !== undefined && staleUnder(state)(listing);
}

/** Model answers come in a stream, so they are left to arrive with the transcript's next listing. */
function mayMatter(now: WorkspaceState, before: WorkspaceState): boolean {
  return (
    now.transcripts !== before.transcripts ||
    now.settings !== before.settings ||
    now.logs.corrections !== before.logs.corrections
  );
}

/** One worker serves every replay of the transcript, so that its events are held once and its code stays compiled. */
class Follower {
  private worker?: EngineWorker;
  private shown?: OpenTranscript;
  /** That of the latest replay, which may still be under way, or have failed. */
  private basis?: string;
  private replays = 0;
  private ended = false;

  constructor(
    private readonly id: string,
    private readonly onChange: (followed: Followed) => void,
  ) {}

  async catchUp(): Promise<void> {
    await openWorkspace();
    const state = useWorkspace.getState();
    const inputs = replayInputs(state);
    const basis = await basisOf(this.id, inputs);
    if (this.ended || basis === undefined || basis === this.basis) return;
    this.basis = basis;
    const own = ++this.replays;
    const isLatest = (): boolean => own === this.replays && !this.ended;
    const toStore = isStale(this.id, state);
    try {
      const transcript = await this.replay({ inputs, toStore }, (share) => {
        if (isLatest()) this.onChange({ transcript: this.shown, share });
      });
      if (isLatest()) this.onChange({ transcript: (this.shown = transcript) });
    } catch (error) {
      if (isLatest()) this.fail(error);
      return;
    }
    // If this fails, the refresh that follows tries for itself and tells the user.
    if (toStore) await exclusively('refresh', () => this.store(isLatest)).catch(() => {});
  }

  fail(error: unknown): void {
    this.shown = undefined;
    if (!this.ended) this.onChange({ error: messageOf(error) });
  }

  end(): void {
    this.ended = true;
    this.worker?.stop(new DOMException('The transcript was closed.', 'AbortError'));
  }

  /** The refresh then has no need to replay the transcript a second time. Another tab's may have done so by now. */
  private async store(isLatest: () => boolean): Promise<void> {
    if (!isLatest() || !this.worker) return;
    if (!isStale(this.id, useWorkspace.getState())) return this.worker.call((engine) => engine.forgetUnstored());
    await announceListings(await this.worker.call((engine) => engine.storeViewed()));
    showCatalogue();
  }

  private async replay(viewing: Viewing, onShare: (share: number) => void): Promise<OpenTranscript> {
    if (!this.worker || this.worker.stopped) this.worker = startWorker();
    const { id, worker } = this;
    const example = exampleBehind(id);
    const total = catalogue().get(id)?.summary.counts.events ?? 1;
    // Progress comes on a channel of its own, so the last of it can follow the result.
    let running = true;
    const onEvents = proxy((count: number) => void (running && onShare(count / total)));
    const opened = await worker
      .call((engine): Promise<Opened | undefined> =>
        example ? engine.viewExample(example) : engine.view(id, viewing, onEvents),
      )
      .finally(() => (running = false));
    if (!opened) throw new Error('This transcript is not in the workspace. Import its file to see it.');
    return {
      ...opened,
      corrections: viewing.inputs.corrections,
      events: (indices) => worker.call((engine) => engine.viewedEvents(indices)),
      find: (text) => worker.call((engine) => engine.findInViewed(text)),
    };
  }
}

/**
 * Replays a transcript once the workspace lists it, and again after each correction, setting or longer file that bears
 * on it. Returns the function that ends this.
 */
export function followTranscript(id: string, onChange: (followed: Followed) => void): () => void {
  const follower = new Follower(id, onChange);
  const catchUp = (): void => beforeRefresh(follower.catchUp().catch((error: unknown) => follower.fail(error)));
  const unsubscribe = useWorkspace.subscribe((now, before) => mayMatter(now, before) && catchUp());
  catchUp();
  return () => {
    unsubscribe();
    follower.end();
  };
}
