import {
  auditQueue,
  disagreements,
  fireStanding,
  groupBy,
  isOnClaim,
  likelyCatchesFirst,
  ownLabel,
  shuffled,
} from '../labels';
import {
  stopTargetId,
  strandedLabels,
  studyOf,
  wasAudited,
  type LabelIndex,
  type Study,
  type TargetLabels,
} from '../labels';
import { itemsIn } from '../model/places';
import type { Label } from '../model/records';
import type { FireRow, StopRow } from '../model/summary';
import type { Target } from '../model/target';
import { oneLine } from '../model/text';
import type { WorkspaceState } from './api';

/** One card: a fire, a stop with no fire, or a label whose moment now has neither. */
export interface QueueItem extends Target {
  id: string;
  transcriptId: string;
  title: string;
  fire?: FireRow;
  stop?: StopRow;
  /** The draw that dealt this stop. */
  drawId?: string;
  /** What was labelled, where the fire has gone. */
  gone?: Label['fire'];
}

/** Every field is a name in the Review screen's URL. */
export interface QueueChoice {
  /** `audit`, `disagreements`, `gone`, a review pack's id, or empty for fires. */
  queue?: string;
  /** A mechanism, `all`, or empty for the default queue. */
  mechanism?: string;
  reason?: string;
  /** A hint, or one after `!` to leave it out. */
  hint?: string;
  /** `todo`, or a verdict. */
  status?: string;
  /** `likely`, `cause`, or empty for the shuffle. */
  order?: string;
  /** A transcript. */
  t?: string;
  /** Targets, with commas between them. */
  ids?: string;
}

type Source = Pick<WorkspaceState, 'transcripts' | 'fires' | 'stops' | 'logs' | 'settings'>;

/** The same for everyone, so that two reviewers who each do a part of the queue overlap. */
const QUEUE_SEED = 'doubletake';

function fireItem(fire: FireRow): QueueItem {
  const { id, transcriptId, moment, mechanism, subject, title } = fire;
  return { id, transcriptId, moment, mechanism, subject, title, fire };
}

function stopItem(study: Study, stop: StopRow, drawId?: string): QueueItem {
  const { transcriptId, moment, turn } = stop;
  const title = `Turn ${turn} of ${study.infos.get(transcriptId)?.title ?? 'an imported example'}`;
  return { id: stopTargetId(moment), transcriptId, moment, mechanism: 'hand-back', subject: '', title, stop, drawId };
}

function labelItem({ id, history, current }: TargetLabels): QueueItem {
  const { transcriptId, moment, mechanism, subject, fire } = current.at(-1) ?? history.at(-1)!;
  return {
    id,
    transcriptId,
    moment,
    mechanism,
    subject,
    title: fire ? oneLine(fire.message, 120) : 'A moment with no fire',
    gone: fire,
  };
}

function itemsFor(study: Study, ids: readonly string[]): QueueItem[] {
  const fireOf = itemsIn(study.fires, ids);
  const stops = new Map(study.stops.map((stop) => [stopTargetId(stop.moment), stop]));
  return [...new Set(ids)].flatMap((id) => {
    const [fire, stop, labelled] = [fireOf(id), stops.get(id), study.labels.get(id)];
    return fire ? fireItem(fire) : stop ? stopItem(study, stop) : labelled ? labelItem(labelled) : [];
  });
}

function packIds({ logs }: Source, id: string): string[] {
  const ids = logs.queues.find((entry) => entry.id === id)?.document.fireIds;
  return Array.isArray(ids) ? ids.map(String) : [];
}

function ordered(fires: FireRow[], order: string | undefined): FireRow[] {
  if (order === 'likely') return likelyCatchesFirst(fires, QUEUE_SEED);
  const fair = shuffled(fires, QUEUE_SEED);
  return order === 'cause' ? [...groupBy(fair, (fire) => fire.groupId).values()].flat() : fair;
}

/** Whether this reviewer has given a verdict on what the item claims now. */
export function verdictOn(item: QueueItem, labels: LabelIndex, reviewer: string, ruling = false): Label | undefined {
  if (item.drawId && !wasAudited(labels, item.moment, reviewer)) return undefined;
  const own = ruling
    ? labels.get(item.id)?.current.findLast((label) => label.ruling)
    : ownLabel(labels, item.id, reviewer);
  return own && isOnClaim(own, (item.fire ?? item.gone)?.claim ?? null) ? own : undefined;
}

/** The cards of a queue, in order. Labels count as they stand now, so call it once and let the list hold still. */
export function buildQueue(source: Source, choice: QueueChoice): QueueItem[] {
  const study = studyOf(source);
  const { queue, mechanism, reason, hint, status, t } = choice;
  if (queue === 'audit') return auditQueue(study).map(({ stop, drawId }) => stopItem(study, stop, drawId));
  if (queue === 'disagreements')
    return itemsFor(
      study,
      disagreements(study.labels, study.fires).map(({ id }) => id),
    );
  if (queue === 'gone') return strandedLabels(study.labels, study.fires).gone.map(labelItem);

  const ids = queue ? packIds(source, queue) : choice.ids?.split(',');
  const named = ids && itemsFor(study, ids);
  const hasStatus = (fire: FireRow): boolean => {
    const own = verdictOn(fireItem(fire), study.labels, source.settings.reviewer);
    return status === 'todo' ? !own : (own ?? fireStanding(study.labels, fire)).verdict === status;
  };
  const fires = (named?.flatMap((item) => item.fire ?? []) ?? study.fires).filter(
    (fire) =>
      (mechanism ? mechanism === 'all' || fire.mechanism === mechanism : named || fire.queued) &&
      (!reason || fire.reason === reason) &&
      (!t || fire.transcriptId === t) &&
      (!hint || fire.hints.some((held) => held === hint.replace('!', '')) !== hint.startsWith('!')) &&
      (!status || hasStatus(fire)),
  );
  return [...ordered(fires, choice.order).map(fireItem), ...(named?.filter((item) => !item.fire) ?? [])];
}
