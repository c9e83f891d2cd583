import type { LabelDraft } from '@/lib/labels';
import type { Label } from '@/lib/model/records';
import type { Target } from '@/lib/model/target';
import { plural } from '@/lib/model/text';
import { notify } from '@/lib/workspace';
import { loadSaid } from '@/lib/workspace/bodies';
import { giveLabels } from '@/lib/workspace/labelling';
import type { QueueItem } from '@/lib/workspace/queues';
import { whileSaving } from '@/lib/workspace/state';
import { heldBody } from './use-bodies';

type Judgement = Omit<LabelDraft, keyof Target | 'transcriptId' | 'drawId' | 'fire' | 'reviewer'>;

function give(items: readonly QueueItem[], judgement: Judgement, saidBy: (item: QueueItem) => Label['fire']): void {
  const drafts = items.flatMap((item) => {
    const { transcriptId, moment, mechanism, subject, drawId, gone } = item;
    const fire = saidBy(item) ?? gone ?? null;
    return item.fire && !fire ? [] : { transcriptId, moment, mechanism, subject, drawId, fire, ...judgement };
  });
  if (drafts.length > 0) giveLabels(drafts);
  if (drafts.length === items.length) return;
  const lost = plural(items.length - drafts.length, 'fire');
  notify(`${lost} could not be read from storage and got no label. Reload, then try again.`, 'error');
}

/** A label records what its fire said. Reading that for many fires takes a while, which counts as saving. */
export function labelItems(items: readonly QueueItem[], judgement: Judgement): void {
  const held = (item: QueueItem): Label['fire'] => heldBody(item)?.fire ?? null;
  const unread = items.flatMap((item) => (item.fire && !held(item) ? item.fire : []));
  if (unread.length === 0) return give(items, judgement, held);
  void whileSaving(async () => {
    const said = await loadSaid(unread);
    give(items, judgement, (item) => held(item) ?? said.get(item.id) ?? null);
  });
}
