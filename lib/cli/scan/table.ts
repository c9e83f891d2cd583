import type { Fire } from '../../model/fire';
import { PackedList, runsOf } from '../../model/packed-list';
import type { TranscriptSummary } from '../../model/summary';
import { oneLine, plural } from '../../model/text';
import { MECHANISM_IDS } from '../../model/words';
import { harmless } from '../terminal';
import type { Output } from './items';

// Widths are fixed and the path comes last, so rows can be printed as they come.
const COLUMNS = ['turns', 'edits', 'passed', 'failed', 'unknown', 'hand-back', 'gate', 'other'];
const MOST_LISTED = 10;

export type Tally = Pick<TranscriptSummary, 'counts' | 'outcomes' | 'fires' | 'cannotRun'>;

function row(cells: (string | number)[], last: string): string {
  const padded = cells.map((cell, column) => String(cell || '·').padStart(Math.max(5, COLUMNS[column]!.length)));
  return `${padded.join(' ')}  ${last}\n`;
}

export const TABLE_HEAD = `${' '.repeat(12)}────── checks ─────── ─────── fires ───────\n${row(COLUMNS, 'transcript')}`;

function cellsOf({ counts, outcomes, fires }: Tally): number[] {
  const others = fires.verdict + fires.diagnosis + fires.lens + fires.calibration;
  const { passed, failed, unknown } = outcomes;
  return [counts.turns, counts.edits, passed, failed, unknown, fires['hand-back'], fires.gate, others];
}

const noteLine = (note: string): string => `      ↳ ${harmless(note)}\n`;

function noteOf({ turn, mechanism, reason, title, hints }: Fire): string {
  const hinted = hints.length > 0 ? ` [${hints.join(', ')}]` : '';
  return noteLine(`turn ${turn}, ${mechanism} (${reason}): ${oneLine(title, 100)}${hinted}`);
}

/** A transcript's row, and under it the fires that are worth a look: those of the default queue, or all. */
export function tableRows(all: boolean): Output {
  const notes = new PackedList<string>();
  let unlisted = 0;
  return {
    keeper: {
      fire(fire) {
        if (all || (fire.queued && notes.length < MOST_LISTED)) notes.push(noteOf(fire));
        else if (fire.queued) unlisted++;
      },
    },
    *pieces(summary) {
      const { path, ordinal } = summary.info;
      yield row(cellsOf(summary), harmless(ordinal > 0 ? `${path} (run ${ordinal + 1})` : path));
      for (const run of runsOf(notes.finish())) yield run.join('');
      if (unlisted > 0) yield noteLine(`and ${unlisted} more`);
    },
  };
}

/** Sums transcripts for the foot of the table. */
export class Totals {
  transcripts = 0;
  private readonly cells = COLUMNS.map(() => 0);
  private readonly fires = new Map(MECHANISM_IDS.map((id) => [id, 0]));
  private readonly cannotRun = new Map<string, number>();

  add(tally: Tally): void {
    this.transcripts++;
    cellsOf(tally).forEach((count, column) => (this.cells[column]! += count));
    for (const [id, count] of this.fires) this.fires.set(id, count + tally.fires[id]);
    for (const { mechanism, why, partly } of tally.cannotRun.filter(({ error }) => !error)) {
      const note = harmless(`${mechanism} ${partly ? 'ran in part' : 'could not run'} on {}: ${why}`);
      this.cannotRun.set(note, (this.cannotRun.get(note) ?? 0) + 1);
    }
  }

  foot(off: readonly string[]): string {
    const fires = [...this.fires].map(([id, count]) => `${id} ${off.includes(id) ? 'off' : count}`).join(', ');
    const lacks = [...this.cannotRun].map(([note, count]) => `${note.replace('{}', plural(count, 'transcript'))}\n`);
    const total = row(this.cells, `in ${plural(this.transcripts, 'transcript')}`);
    return `${'─'.repeat(55)}\n${total}\nFires: ${fires}.\n${lacks.sort().join('')}`;
  }
}
