import type { ReplayInputs } from '../inputs';
import type { RecallRows } from '../recall-rows';
import { recallIn } from '../worker/recalling';

/** All that working out the recalls of `/shop` changes. */
export async function recallInShop(stamp: string, inputs: ReplayInputs): Promise<RecallRows[]> {
  const changes: RecallRows[] = [];
  await recallIn('/shop', stamp, inputs, async (changed) => void changes.push(...changed));
  return changes;
}
