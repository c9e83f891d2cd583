import type { Logs } from '../model/logs';
import type { Draw } from '../model/records';
import type { FireRow, StopRow, TranscriptSummary } from '../model/summary';
import { APPROVAL_REVIEWER, type TranscriptInfo } from '../model/transcript';
import { groupBy } from '../model/lists';
import { compareText } from '../model/text';
import { indexLabels, type LabelIndex } from './log';

/** The rows and labels that figures are worked out from. */
export interface Study {
  infos: ReadonlyMap<string, TranscriptInfo>;
  fires: readonly FireRow[];
  stops: readonly StopRow[];
  labels: LabelIndex;
  draws: readonly Draw[];
  /** Models' labels count where no person has given one. */
  withModels: boolean;
}

export interface StudySource {
  transcripts: readonly Pick<TranscriptSummary, 'info'>[];
  fires: readonly FireRow[];
  stops: readonly StopRow[];
  logs: Pick<Logs, 'labels' | 'draws'>;
}

/** A workspace's state fits as it is. */
export function studyOf({ transcripts, fires, stops, logs }: StudySource, withModels = false): Study {
  const infos = new Map(transcripts.map(({ info }) => [info.id, info]));
  return { infos, fires, stops, labels: indexLabels(logs.labels), draws: logs.draws, withModels };
}

export function familyOf(study: Study, row: { transcriptId: string }): string {
  return study.infos.get(row.transcriptId)?.family ?? row.transcriptId;
}

export type SplitKey = 'agent' | 'model' | 'project';

/** One study for each value, the largest first. Transcripts that do not say go under the empty name. */
export function splitStudy(study: Study, key: SplitKey): { name: string; study: Study }[] {
  const nameOf = (row: { transcriptId: string }): string => study.infos.get(row.transcriptId)?.[key] ?? '';
  const fires = groupBy(study.fires, nameOf);
  const stops = groupBy(study.stops, nameOf);
  return [...groupBy(study.infos.values(), (info) => info[key] ?? '')]
    .map(([name, infos]) => ({
      name,
      study: {
        ...study,
        infos: new Map(infos.map((info) => [info.id, info])),
        fires: fires.get(name) ?? [],
        stops: stops.get(name) ?? [],
      },
    }))
    .sort((a, b) => b.study.stops.length - a.study.stops.length || compareText(a.name, b.name));
}

export function inApprovalReview({ infos }: Pick<Study, 'infos'>, { transcriptId }: StopRow | FireRow): boolean {
  return infos.get(transcriptId)?.agent === APPROVAL_REVIEWER;
}

/** A ruling on another agent's command has no work to hand back, and such rulings can outnumber all other quiet stops. */
export function endsWork(study: Pick<Study, 'infos'>, stop: StopRow): boolean {
  return stop.stratum !== 'quiet' || !inApprovalReview(study, stop);
}
