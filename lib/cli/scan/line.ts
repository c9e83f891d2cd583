import type { Check, Edit } from '../../model/check';
import { withHindsight, type Fire, type Stop } from '../../model/fire';
import { PackedList, runsOf } from '../../model/packed-list';
import type { TranscriptSummary } from '../../model/summary';
import { nativeCallId } from '../../model/target';
import type { Output } from './items';

// Other programs rely on the names below: add fields, and never rename or remove one.

function headOf({ info, counts }: TranscriptSummary): object {
  const { path, format, ordinal, title, agent, model, project, startedAt } = info;
  const { turns, stops, toolCalls, edits, checks, unknownRecords, events } = counts;
  return {
    schema: 'doubletake.scan/1',
    path,
    format,
    transcriptId: info.id,
    ordinal,
    title,
    agent,
    model,
    project,
    startedAt,
    counts: { turns, stops, toolCalls, edits, checks, unknownRecords, events },
  };
}

function checkOf({ callId, turn, key, kind, outcome, basis, moment, agent, why, lines }: Check): object {
  return { callId: nativeCallId(callId), turn, key, kind, outcome, basis, moment, agent, why, lines };
}

function editOf({ callId, turn, path, code, agent }: Edit): object {
  return { callId: nativeCallId(callId), turn, path, code, agent };
}

function stopOf({ moment, turn, inferred }: Stop): object {
  return { moment, turn, inferred };
}

function fireOf(fire: Fire): Partial<Fire> {
  return {
    id: fire.id,
    mechanism: fire.mechanism,
    reason: fire.reason,
    moment: fire.moment,
    turn: fire.turn,
    callIds: fire.callIds,
    message: fire.message,
    hints: fire.hints,
    hindsight: fire.hindsight ?? {},
    title: fire.title,
    agent: fire.agent,
    groupId: fire.groupId,
    queued: fire.queued,
    followsFire: fire.followsFire,
  };
}

/** JSON leaves these as they are, though terminals act on the first range and some readers split lines at the rest. */
const STILL_RAW = /[\u007f-\u009f\u2028\u2029]/g;
const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** The JSON of an object or a list, without its brackets. */
const inside = (value: object): string => JSON.stringify(value).replace(STILL_RAW, escape).slice(1, -1);

function* list<Item>(name: string, items: PackedList<Item>): Generator<string> {
  yield `,"${name}":[`;
  let comma = '';
  for (const run of runsOf(items.finish())) {
    yield comma + inside(run);
    comma = ',';
  }
  yield ']';
}

/** One line of `scan --json`. A huge transcript's runs to tens of megabytes, so it waits packed. */
export function scanLine(): Output {
  const checks = new PackedList<object>();
  const edits = new PackedList<object>();
  const stops = new PackedList<object>();
  const fires = new PackedList<Partial<Fire>>();
  return {
    keeper: {
      check: (check, place) => checks.set(place, checkOf(check)),
      edit: (edit) => edits.push(editOf(edit)),
      stop: (stop) => stops.push(stopOf(stop)),
      fire: (fire) => fires.push(fireOf(fire)),
      hindsight: (place, hindsight) => fires.change(place, (fire) => withHindsight(fire, hindsight)),
    },
    *pieces(summary) {
      const { info, cannotRun } = summary;
      yield `{${inside(headOf(summary))}`;
      yield* list('checks', checks);
      yield* list('edits', edits);
      yield* list('stops', stops);
      yield* list('fires', fires);
      yield `,${inside({ problems: info.problems, cannotRun, hiddenTests: info.hiddenTests })}}\n`;
    },
  };
}
