import { Sealer } from '../mechanisms/calibration/prediction';
import type { Prediction } from '../model/calibration';
import { breathe, pacer } from './breathe';
import { showEntries } from './entries';
import type { Pool } from './pool';
import { useWorkspace } from './state';
import { tellOtherTabs } from './tabs';

/** Each showing makes the screens count again. */
const AT_A_TIME = 5000;

async function seal(pool: Pool, entries: Prediction[]): Promise<void> {
  await pool.callTwice((engine) => engine.storePredictions(entries));
  showEntries('predictions', entries);
  await breathe();
  tellOtherTabs({ kind: 'entries', log: 'predictions', entries });
  await breathe();
}

/** Makes durable what each new close claimed, so that no later engine can revise it. */
export async function sealPredictions(pool: Pool): Promise<void> {
  await breathe();
  const { transcripts, logs } = useWorkspace.getState();
  const [sealer, pace] = [new Sealer(), pacer()];
  for (const sealed of logs.predictions) {
    sealer.note(sealed);
    await pace();
  }
  const waiting: Prediction[] = [];
  for (const summary of transcripts) {
    for (const one of sealer.unsealedIn(summary))
      if (waiting.push(one) === AT_A_TIME) await seal(pool, waiting.splice(0));
    await pace();
  }
  if (waiting.length) await seal(pool, waiting);
}
