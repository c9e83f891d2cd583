import { saidIn } from '../../formats';
import type { Check } from '../../model/check';
import type { Action, EventOf, TranscriptEvent } from '../../model/event';
import { groupBy } from '../../model/lists';
import { clipMiddle } from '../../model/text';

/** Characters kept of one text: in passing, where a check or the moment is, and of what a person or the agent said. */
const ROOM = { passing: 600, deciding: 3000, said: 12_000 };
const AROUND = 2;
const COLOURS = /\u001b\[[\d;?]{0,20}[A-Za-z]/g;

/** Keeps whole lines: the deciding ones with their neighbours, then as much of both ends as there is room for. */
export function clipOutput(output: string, room: number, deciding: readonly string[] = []): string {
  if (output.length <= room) return output;
  const lines = output.split('\n');
  const kept = new Set<number>();
  if (deciding.length) {
    const plain = lines.map((line) => line.slice(0, 2000).replace(COLOURS, ''));
    for (const wanted of deciding.map((line) => line.trim().slice(0, 60).replace(/…$/, '')).filter(Boolean)) {
      const at = plain.findLastIndex((line) => line.includes(wanted));
      for (let near = at - AROUND; at >= 0 && near <= at + AROUND; near++) kept.add(near);
    }
  }
  const longest = Math.floor(room / 2);
  const cost = (at: number): number => Math.min(lines[at]!.length, longest) + 1;
  for (let at = 0, left = room / 3; at < lines.length && left > 0; left -= cost(at++)) kept.add(at);
  for (let at = lines.length - 1, left = (room * 2) / 3; at >= 0 && left > 0; left -= cost(at--)) kept.add(at);

  const result: string[] = [];
  let skipped = 0;
  for (const [at, line] of lines.entries()) {
    if (!kept.has(at)) skipped++;
    else {
      if (skipped) result.push(`[… ${skipped} lines left out …]`);
      skipped = 0;
      result.push(clipMiddle(line, lines.length === 1 ? room : longest));
    }
  }
  const clipped = result.join('\n');
  return clipped.length < output.length ? clipped : output;
}

/** A command is never clipped: what is left of it would parse as something else. */
function clipAction(action: Action, room: number): Action {
  const short = <Text extends string | undefined>(text: Text): Text => (text && clipOutput(text, room)) as Text;
  switch (action.kind) {
    case 'edit':
      return {
        ...action,
        changes: action.changes.map((change) => ({
          ...change,
          before: short(change.before),
          after: short(change.after),
          patch: short(change.patch),
        })),
      };
    case 'delegate':
      return { ...action, prompt: short(action.prompt) };
    case 'other':
      return { ...action, input: short(action.input) };
    default:
      return action;
  }
}

/** The results that the user speaks through, and the calls that put a question or a plan to them. */
function exchangesWithUser(events: readonly TranscriptEvent[]): Set<TranscriptEvent> {
  const calls = new Map<string, EventOf<'call'>>();
  const found = new Set<TranscriptEvent>();
  for (const event of events) {
    if (event.type === 'call') calls.set(event.callId, event);
    if (event.type !== 'result') continue;
    const call = calls.get(event.callId);
    if (!call || saidIn(call, event).length === 0) continue;
    found.add(event);
    if (event.status === 'ok') found.add(call);
  }
  return found;
}

export interface Clipping {
  moment: string;
  checks: readonly Check[];
  /** Leaves the output of checks, and the moment's own call, as they are. */
  gently: boolean;
}

function clipEvent(event: TranscriptEvent, room: number, deciding: readonly string[]): TranscriptEvent {
  if (event.type === 'stop') return event;
  if (event.type === 'call') return { ...event, action: clipAction(event.action, room) };
  if (event.type !== 'result' && event.type !== 'job') return { ...event, text: clipOutput(event.text, room) };
  const output = clipOutput(event.output, room, deciding);
  return output === event.output ? event : { ...event, output, truncated: true };
}

/** The examples of one turn share its events, and so they share each clipped one. */
const clippedBefore = new WeakMap<TranscriptEvent, Map<string, TranscriptEvent>>();

function clipOnce(event: TranscriptEvent, room: number, deciding: readonly string[] = []): TranscriptEvent {
  const ways = clippedBefore.get(event) ?? new Map<string, TranscriptEvent>();
  clippedBefore.set(event, ways);
  const way = JSON.stringify([room, deciding]);
  if (!ways.has(way)) ways.set(way, clipEvent(event, room, deciding));
  return ways.get(way)!;
}

export function clipEvents(
  events: readonly TranscriptEvent[],
  { moment, checks, gently }: Clipping,
): TranscriptEvent[] {
  const ownCall = events.find((event) => event.type === 'call' && event.moment === moment);
  const deciding = gently ? Infinity : ROOM.deciding;
  const spoken = gently ? Infinity : ROOM.said;
  const withUser = exchangesWithUser(events);
  const [byIndex, byCall] = [groupBy(checks, ({ index }) => index), groupBy(checks, ({ callId }) => callId)];
  return events.map((event, index) => {
    const passing = withUser.has(event) ? spoken : ROOM.passing;
    if (event.type === 'call') return clipOnce(event, event === ownCall ? Math.max(deciding, passing) : passing);
    if (event.type !== 'result' && event.type !== 'job') {
      const said = event.type === 'prompt' || event.type === 'reply' || event.moment === moment;
      return clipOnce(event, said ? spoken : passing);
    }
    const own = new Set([
      ...(byIndex.get(index) ?? []),
      ...((event.type === 'result' && byCall.get(event.callId)) || []),
    ]);
    const matters = own.size > 0 || index === events.length - 1;
    const lines = [...own].flatMap((check) => check.lines);
    return clipOnce(event, matters ? Math.max(deciding, passing) : passing, lines);
  });
}
