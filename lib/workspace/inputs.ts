import { settingsStamp } from '../model/default-settings';
import { hash } from '../model/hash';
import type { Logs } from '../model/logs';
import type { Correction } from '../model/records';
import type { Settings } from '../model/settings';
import { ENGINE_VERSION } from '../model/words';
import { countAnswers, hasOtherAnswers } from './asked';
import type { Listing } from './storage/library';

/** What a replay depends on, apart from the transcript. Workers read the model answers from storage themselves. */
export interface ReplayInputs {
  settings: Settings;
  corrections: Correction[];
  /** The log only grows, so its length tells one state of it from another. */
  answerCount: number;
}

interface Basis {
  settings: Settings;
  logs: Pick<Logs, 'corrections' | 'answers'>;
}

export function replayInputs({ settings, logs }: Basis): ReplayInputs {
  return { settings, corrections: logs.corrections, answerCount: logs.answers.length };
}

/** Gives the stamp that a cached replay must bear to be current, from the moments of its checks. */
export function stampFor({ settings, corrections, answerCount }: ReplayInputs): (checkMoments: string[]) => string {
  // The first answer sets every mechanism asking. Later ones bear only on those who asked: see asked.ts.
  const common = `${ENGINE_VERSION} ${settingsStamp(settings)} ${answerCount ? 'asking' : 0}`;
  const byMoment = new Map<string, string[]>();
  for (const { moment, id } of corrections) byMoment.set(moment, [...(byMoment.get(moment) ?? []), id]);
  return (checkMoments) => {
    const bearing = byMoment.size ? checkMoments.flatMap((moment) => byMoment.get(moment) ?? []) : [];
    return bearing.length ? `${common} ${hash(...bearing.sort())}` : common;
  };
}

/** Tells whether a cached replay was made with other inputs than these. */
export function staleUnder(basis: Basis): (listing: Listing) => boolean {
  const [stampOf, counts] = [stampFor(replayInputs(basis)), countAnswers(basis.logs.answers)];
  return ({ stamp, checkMoments, asked }) =>
    stamp !== stampOf(checkMoments) || (asked !== undefined && hasOtherAnswers(asked, counts));
}
