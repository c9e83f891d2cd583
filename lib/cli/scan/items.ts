import { sumOf } from '../../model/lists';
import type { TranscriptSummary } from '../../model/summary';
import type { Problem } from '../../model/transcript';
import type { PackedQuestions } from '../../replay/packed-questions';
import type { Keeper, ReplayOptions } from '../../replay/types';
import type { Skip } from '../skips';
import type { Tally } from './table';

/** What to do with each transcript. It is plain data, so that it can be sent to a worker. */
export interface Job {
  replay: ReplayOptions;
  output: 'json' | 'table' | 'table-of-all' | 'none';
  /** Each is a mechanism, or `mechanism:reason`. */
  failOn: string[];
}

/** Makes one transcript's text from what its replay finds. */
export interface Output {
  keeper: Keeper;
  pieces(summary: TranscriptSummary): Iterable<string>;
}

/** A transcript's output is made where it was read: text crosses between threads far faster than objects do. */
export interface Scanned {
  path: string;
  text: string;
  tally: Tally;
  problems: Problem[];
  questions: PackedQuestions;
  /** How many of its fires `--fail-on` names. */
  failing: number;
}

/** Where a transcript's output is long, all but the end of it comes ahead, as `text`. */
export type Item = { scanned: Scanned } | { text: string } | { skip: Skip };

/** Roughly the memory that an item holds. */
export function weightOf(item: Item): number {
  if ('text' in item) return item.text.length;
  return (
    500 + ('scanned' in item ? item.scanned.text.length + sumOf(item.scanned.questions, (piece) => piece.length) : 0)
  );
}
