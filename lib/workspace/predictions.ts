import { unsealedPredictions } from '../mechanisms/calibration/prediction';
import { breathe } from './breathe';
import { showEntries } from './entries';
import { useWorkspace } from './state';
import { writeEntries } from './storage/journal';
import { tellOtherTabs } from './tabs';

/** An import can bring thousands. In small writes they hold up neither the page nor a label. */
const AT_A_TIME = 50;

/** Makes durable what each new close claimed, so that no later engine can revise it. */
export async function sealPredictions(): Promise<void> {
  await breathe();
  const { transcripts, logs } = useWorkspace.getState();
  const entries = unsealedPredictions(transcripts, logs.predictions);
  for (let at = 0; at < entries.length; at += AT_A_TIME) {
    await writeEntries('predictions', entries.slice(at, at + AT_A_TIME), 'relaxed');
  }
  showEntries('predictions', entries);
  if (entries.length) tellOtherTabs({ kind: 'entries', log: 'predictions', entries });
}
