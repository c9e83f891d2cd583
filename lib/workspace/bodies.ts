import type { Fire, Stop } from '../model/fire';
import type { FireRow, StopRow } from '../model/summary';
import { catalogue } from './catalogue';
import { exampleIdOf } from './examples';
import { startWorker, type EngineWorker } from './pool';
import { useWorkspace } from './state';
import { readBodies } from './storage/pages';

export function exampleBehind(transcriptId: string): object | undefined {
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
