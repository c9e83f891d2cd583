import { isFailure, placeOf, type Check, type Finding } from '../../model/check';
import type { TranscriptEvent } from '../../model/event';
import { withHindsight, type Fire, type Hindsight } from '../../model/fire';
import { hashToUnit } from '../../model/hash';
import { PackedList } from '../../model/packed-list';
import { MECHANISM_IDS } from '../../model/words';
import type { Keeper } from '../../replay/types';
import type { Marks, Outline, Row } from '../outline';

type CheckMark = Pick<Check, 'outcome'> & { row: number; unreadKey?: string };
type FireMark = Pick<Fire, 'id' | 'mechanism' | 'queued'> & { row: number };

const inOrder = (rows: readonly number[]): number[] => [...new Set(rows)].sort((a, b) => a - b);

function rowsWhere<Mark extends { row: number }>(marks: readonly Mark[], wanted: (mark: Mark) => boolean): number[] {
  return inOrder(marks.filter((mark) => mark.row >= 0 && wanted(mark)).map(({ row }) => row));
}

/** Lays a transcript out for the replay screen as it streams by. It must get an event before what was found in it. */
export class Outliner implements Keeper {
  private readonly rows = new PackedList<Row>();
  private readonly rowOfEvent: number[] = [];
  private readonly momentKeys: number[] = [];
  /** By moment. What is found belongs to a call, or else to the event that showed it. */
  private readonly rowOfCall = new Map<string, number>();
  /** The rows of calls that have no result yet. */
  private readonly calls = new Map<string, number>();
  private readonly findings = new PackedList<Finding>();
  private readonly findingTurns: number[] = [];
  private readonly plain: Pick<Marks, 'turns' | 'stops' | 'edits'> = { turns: [], stops: [], edits: [] };
  private readonly checks: CheckMark[] = [];
  private readonly fires: FireMark[] = [];
  private turn?: number;

  event(event: TranscriptEvent): void {
    const index = this.rowOfEvent.length;
    const row = (event.type === 'result' ? this.joinCall(event.callId, index) : undefined) ?? this.addRow(event, index);
    this.rowOfEvent.push(row);
    this.momentKeys.push(hashToUnit(event.moment));
    if (event.type === 'call') this.rowOfCall.set(event.moment, row);
  }

  finding(finding: Finding): void {
    this.findings.push(finding);
    this.findingTurns.push(placeOf(finding).turn);
    const edited = finding.type === 'edit' ? this.rowOfCall.get(finding.edit.moment) : undefined;
    if (edited !== undefined) this.plain.edits.push(edited);
  }

  check(check: Check, place: number): void {
    const { outcome, key, position } = check;
    const row = this.rowOfCall.get(check.moment) ?? -1;
    this.checks[place] = { row, outcome, unreadKey: outcome === 'unknown' ? key : undefined };
    this.alter(row, ({ checks }) => {
      const earlier = checks.findIndex((one) => one.position === position);
      checks[earlier < 0 ? checks.length : earlier] = check;
    });
  }

  fire(fire: Fire): void {
    const { id, mechanism, queued } = fire;
    const row = this.rowOfCall.get(fire.moment) ?? this.rowOfEvent[fire.index] ?? -1;
    this.fires.push({ id, mechanism, queued, row });
    this.alter(row, ({ fires }) => fires.push(fire));
  }

  hindsight(place: number, hindsight: Hindsight): void {
    const { id, row } = this.fires[place]!;
    this.alter(row, ({ fires }) =>
      withHindsight(
        fires.find((fire) => fire.id === id)!,
        hindsight,
      ),
    );
  }

  finish(): Outline {
    const firstUnread = new Map<string, number>();
    for (const { row, unreadKey } of this.checks) {
      if (unreadKey !== undefined && row >= 0)
        firstUnread.set(unreadKey, Math.min(row, firstUnread.get(unreadKey) ?? row));
    }
    return {
      rows: this.rows.finish(),
      rowOfEvent: Uint32Array.from(this.rowOfEvent),
      momentKeys: Float64Array.from(this.momentKeys),
      marks: this.marks(),
      firstUnread,
      findings: this.findings.finish(),
      findingTurns: Uint32Array.from(this.findingTurns),
    };
  }

  private marks(): Marks {
    const { checks, fires, plain } = this;
    const fired = (queued: boolean): Marks['queued'] =>
      Object.fromEntries(
        MECHANISM_IDS.map((id) => [id, rowsWhere(fires, (fire) => fire.mechanism === id && fire.queued === queued)]),
      ) as Marks['queued'];
    return {
      ...plain,
      edits: inOrder(plain.edits),
      checks: rowsWhere(checks, () => true),
      passes: rowsWhere(checks, ({ outcome }) => outcome === 'passed'),
      failures: rowsWhere(checks, isFailure),
      fires: rowsWhere(fires, () => true),
      queued: fired(true),
      unqueued: fired(false),
    };
  }

  private addRow(event: TranscriptEvent, index: number): number {
    const { type, moment, turn, agent } = event;
    const row = this.rows.length;
    this.rows.push({ type, moment, turn, agent: agent || undefined, index, pair: undefined, fires: [], checks: [] });
    if (event.type === 'call') this.calls.set(event.callId, row);
    if (type === 'stop') this.plain.stops.push(row);
    if (turn !== this.turn) this.plain.turns.push(row);
    this.turn = turn;
    return row;
  }

  /** Returns the call's row, if it has one. */
  private joinCall(callId: string, index: number): number | undefined {
    const row = this.calls.get(callId);
    this.calls.delete(callId);
    this.alter(row ?? -1, (call) => (call.pair = index));
    return row;
  }

  private alter(at: number, alteration: (row: Row) => void): void {
    if (at < 0) return;
    this.rows.change(at, (row) => {
      alteration(row);
      return row;
    });
  }
}
