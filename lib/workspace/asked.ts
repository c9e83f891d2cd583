// Which model answers bear on a cached replay. A run answers the questions of a few transcripts, and the rest stand.

import type { StoredAnswer } from '../model/records';

/** The questions that a replay looked up, and how many stored answers there were to them. */
export interface Asked {
  keys: Uint32Array;
  /** The log only grows, so the same count means the same answers. */
  answers: number;
}

/** How many answers are stored, by their question's key. */
export type AnswerCounts = ReadonlyMap<number, number>;

/** Thirty bits of a question's id, which V8 holds without a box. Two that share them cost a needless replay at most. */
export function keyOf(questionId: string): number {
  return Number.parseInt(questionId.slice(0, 8), 16) >>> 2;
}

const counted = new WeakMap<readonly StoredAnswer[], AnswerCounts>();

export function countAnswers(log: readonly StoredAnswer[]): AnswerCounts {
  const known = counted.get(log);
  if (known) return known;
  const counts = new Map<number, number>();
  for (const { questionId } of log) {
    const key = keyOf(questionId);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  counted.set(log, counts);
  return counts;
}

function answersTo(keys: Iterable<number>, counts: AnswerCounts): number {
  let sum = 0;
  for (const key of keys) sum += counts.get(key) ?? 0;
  return sum;
}

/** Questions that `before` has keep their count, so that an answer which came since then is still noticed. */
export function askedWith(keys: Iterable<number>, counts: AnswerCounts, before?: Asked): Asked {
  const all = Uint32Array.from(new Set([...(before?.keys ?? []), ...keys]));
  return { keys: all, answers: (before?.answers ?? 0) + answersTo(all.subarray(before?.keys.length), counts) };
}

export function hasOtherAnswers({ keys, answers }: Asked, counts: AnswerCounts): boolean {
  return answersTo(keys, counts) !== answers;
}
