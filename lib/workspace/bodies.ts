import pLimit from 'p-limit';
import { recordOf } from '../labels/log';
import type { Fire, Stop } from '../model/fire';
import { groupBy } from '../model/lists';
import type { Label } from '../model/records';
import type { FireRow, StopRow } from '../model/summary';
import { catalogue } from './catalogue';
import { exampleIdOf } from './examples';
import { startWorker, type EngineWorker } from './pool';
import { pageOf, readBodies } from './storage/pages';

/** Kept for the visit, since each card of an imported set needs a replay. */
let exampleWorker: EngineWorker | undefined;

function readExample(id: string): Promise<{ fire?: Fire; stop?: Stop }> {
  if (!exampleWorker || exampleWorker.stopped) exampleWorker = startWorker();
  return exampleWorker.call((engine) => engine.exampleBody(id));
}

export async function loadFire({ transcriptId, id }: Pick<FireRow, 'transcriptId' | 'id'>): Promise<Fire | undefined> {
  const example = exampleIdOf(transcriptId);
  if (example) return (await readExample(example)).fire;
  const row = catalogue()
    .get(transcriptId)
    ?.fires.find((fire) => fire.id === id);
  return row && (await readBodies(row)).fires.find((fire) => fire.id === id);
}

const READS_AT_A_TIME = 8;

/** What a label records of these fires, by id, without those that cannot be read. No body is kept. */
export async function loadSaid(rows: readonly FireRow[]): Promise<Map<string, Label['fire']>> {
  const said = new Map<string, Label['fire']>();
  async function read(near: FireRow[]): Promise<void> {
    const example = exampleIdOf(near[0]!.transcriptId);
    const fires = example ? [(await readExample(example)).fire] : (await readBodies(near[0]!)).fires;
    for (const { id } of near) {
      const fire = fires.find((one) => one?.id === id);
      if (fire) said.set(id, recordOf(fire));
    }
  }
  const pages = groupBy(rows, (row) => `${pageOf(row)} ${row.transcriptId}`).values();
  await pLimit(READS_AT_A_TIME).map(pages, (near) => read(near).catch(() => {}));
  return said;
}

export async function loadStop({
  transcriptId,
  moment,
}: Pick<StopRow, 'transcriptId' | 'moment'>): Promise<Stop | undefined> {
  const example = exampleIdOf(transcriptId);
  if (example) return (await readExample(example)).stop;
  const row = catalogue()
    .get(transcriptId)
    ?.stops.find((stop) => stop.moment === moment);
  return row && (await readBodies(row)).stops.find((stop) => stop.moment === moment);
}
