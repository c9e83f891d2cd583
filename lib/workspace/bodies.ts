import { proxy } from 'comlink';
import type { Fire, Stop } from '../model/fire';
import type { FireRow, StopRow } from '../model/summary';
import type { OpenTranscript } from './api';
import { catalogue } from './catalogue';
import { exampleIdOf } from './examples';
import { replayInputs } from './inputs';
import { openWorkspace } from './open';
import { startWorker, type EngineWorker } from './pool';
import { useWorkspace } from './state';
import { readBodies } from './storage/pages';
import type { TaskOptions } from './sweep';
import type { Opened } from './worker/viewer';

function exampleBehind(transcriptId: string): object | undefined {
  const exampleId = exampleIdOf(transcriptId);
  return exampleId ? useWorkspace.getState().logs.examples.find(({ id }) => id === exampleId)?.document : undefined;
}

/** Kept for the visit, since each card of an imported set needs a replay. */
let exampleWorker: EngineWorker | undefined;

function readExample(document: object): Promise<{ fire?: Fire; stop?: Stop }> {
  if (!exampleWorker || exampleWorker.stopped) exampleWorker = startWorker();
  return exampleWorker.call((engine) => engine.readExample(document));
}

export async function loadFire({ transcriptId, id }: Pick<FireRow, 'transcriptId' | 'id'>): Promise<Fire | undefined> {
  const example = exampleBehind(transcriptId);
  if (example) return (await readExample(example)).fire;
  const row = catalogue()
    .get(transcriptId)
    ?.fires.find((fire) => fire.id === id);
  return row && (await readBodies(row)).fires.find((fire) => fire.id === id);
}

export async function loadStop({
  transcriptId,
  moment,
}: Pick<StopRow, 'transcriptId' | 'moment'>): Promise<Stop | undefined> {
  const example = exampleBehind(transcriptId);
  if (example) return (await readExample(example)).stop;
  const row = catalogue()
    .get(transcriptId)
    ?.stops.find((stop) => stop.moment === moment);
  return row && (await readBodies(row)).stops.find((stop) => stop.moment === moment);
}

/**
 * Replays a transcript in a worker of its own, as the settings and corrections stand now. Close it when done. The
 * signal ends only the opening, and progress is counted in events.
 */
export async function openTranscript(id: string, { signal, onProgress }: TaskOptions = {}): Promise<OpenTranscript> {
  await openWorkspace();
  signal?.throwIfAborted();
  const worker = startWorker();
  const abandon = (): void => worker.stop(signal?.reason);
  signal?.addEventListener('abort', abandon);
  try {
    const example = exampleBehind(id);
    const inputs = replayInputs(useWorkspace.getState());
    const total = catalogue().get(id)?.summary.counts.events ?? 0;
    const onEvents = proxy((count: number) => onProgress?.(count, total));
    const opened = await worker.call((engine): Promise<Opened | undefined> =>
      example ? engine.viewExample(example) : engine.view(id, inputs, onEvents),
    );
    if (!opened) throw new Error('This transcript is not in the workspace. Import its file to see it.');
    return {
      ...opened,
      events: (indices) => worker.call((engine) => engine.viewedEvents(indices)),
      find: (text) => worker.call((engine) => engine.findInViewed(text)),
      close: () => worker.stop(new DOMException('The transcript was closed.', 'AbortError')),
    };
  } catch (error) {
    worker.stop();
    throw error;
  } finally {
    signal?.removeEventListener('abort', abandon);
  }
}
