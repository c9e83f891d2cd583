// Where among its parts a task failed, and which of them it still owes.

import type { CheckKind } from '../../model/words';
import type { Known } from '../state';
import { isRunOf, isTask, type Reach } from './planned';
import type { Said } from './said';

export interface FailedPart {
  /** Its place among the parts that are no tasks themselves, or -1 if the task does not name the tool that failed. */
  place: number;
  /** Parts after it have yet to run. */
  stoppedShort: boolean;
}

export function failedPartOf(parts: readonly Reach[], said: Said | undefined): FailedPart {
  const { tool, toolsFailed = [], lastStarted = -1 } = said ?? {};
  const programs = parts.filter((part) => !isTask(part));
  const place = programs.findIndex((part) => isRunOf(part, tool));
  // A tool that it does not name is behind the first program that we cannot read.
  const failed = programs[place] ?? programs.find(({ kind }) => kind === 'other');
  // Parts that ran side by side have had their turn, unless one of them failed too.
  const reached = toolsFailed.length > 1 ? -1 : lastStarted;
  const later = parts.slice(Math.max(failed ? parts.indexOf(failed) : -1, reached) + 1);
  return { place, stoppedShort: parts.length > 1 && later.some((part) => !isTask(part)) };
}

/** Steps of a script before the one that failed have passed. Those after it never ran. */
export function partsOwed({ parts, failedPart = 0, passedParts }: Known): { part: Reach; place: number }[] {
  return parts
    .filter((part) => !isTask(part))
    .map((part, place) => ({ part, place }))
    .filter(({ place }) => place >= failedPart && !passedParts?.includes(place));
}

/** The kind of the one tool that failed in a task. A build tool such as Gradle may have failed in anything. */
export function kindFailed(said: Said | undefined): CheckKind | undefined {
  if (said?.toolsFailed?.length !== 1) return undefined;
  if (said.reading?.failedTests) return 'test';
  return said.kind === 'build' || said.kind === 'other' ? undefined : said.kind;
}

/** The kind of check that a failure is owed. */
export const kindOwed = ({ reach, failedAs }: Known): CheckKind => failedAs ?? reach.kind;
