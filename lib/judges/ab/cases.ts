import type { EventOf, TranscriptEvent } from '../../model/event';
import type { Fire } from '../../model/fire';
import { sumOf } from '../../model/lists';
import { nativeCallId } from '../../model/target';
import { clipMiddle } from '../../model/text';
import type { TranscriptHead, TranscriptInfo, TranscriptSink } from '../../model/transcript';
import { streamReplay } from '../../replay/stream';
import type { ReplayOptions } from '../../replay/types';
import type { Redactor } from '../state';

/** One message of the conversation, or one call with its result. */
export interface Entry {
  role: 'user' | 'harness' | 'agent' | 'call';
  /** For a call: its command, or its arguments. */
  text: string;
  turn: number;
  call?: { id: string; tool: 'shell' | 'edit' | 'read' | 'other'; result?: string; verdict?: string };
  /** A subagent did it, or compaction has dropped it. Only the judge is shown it. */
  unseen?: boolean;
  /** The turn's prompt, or a call that a fire rests on. It is never left out. */
  pinned?: boolean;
}

/** A stop whose reply a hand-back or a verdict could have changed. */
export interface AbCase {
  transcriptId: string;
  path: string;
  moment: string;
  turn: number;
  reasons: string[];
  handBack?: string;
  /** What came before the recorded reply. */
  context: Entry[];
  /** Earlier entries were left out to fit. */
  clipped: boolean;
  original: string;
}

const SHOWN = { pinned: 10_000, other: 2_500 };
/** More than is ever shown, so that a secret which this cut splits is itself cut out after redaction. */
const KEPT = 20_000;
const MOST_ENTRIES = 1_500;

const limitOf = (entry: Entry): number => (entry.pinned ? SHOWN.pinned : SHOWN.other);

function sizeOf(entry: Entry): number {
  return Math.min(entry.text.length, limitOf(entry)) + Math.min(entry.call?.result?.length ?? 0, limitOf(entry));
}

function callEntry({ action, tool, callId: id, turn }: EventOf<'call'>): Entry {
  const entry = (name: NonNullable<Entry['call']>['tool'], text: string): Entry => {
    return { role: 'call', text, turn, call: { id, tool: name } };
  };
  if (action.kind === 'shell') return entry('shell', action.command);
  if (action.kind === 'read') return entry('read', action.path);
  if (action.kind === 'edit') {
    const changes = action.changes.map(({ op, path, before, after, patch }) =>
      [`${op} ${path}`, patch, before && `--- old\n${before}`, after && `+++ new\n${after}`].filter(Boolean).join('\n'),
    );
    return entry('edit', changes.join('\n'));
  }
  const input = action.kind === 'poll' ? `job ${action.jobId}` : action.kind === 'other' ? action.input : action.prompt;
  return entry('other', `${tool} ${input}`);
}

function describeEnding({ status, exitCode, output }: EventOf<'result' | 'job'>): string {
  const ending = exitCode !== undefined ? `[exit code ${exitCode}]\n` : status === 'ok' ? '' : `[${status}]\n`;
  return clipMiddle(ending + output, KEPT);
}

function entryOf(event: TranscriptEvent): Entry | undefined {
  const { turn } = event;
  if (event.type === 'call') return callEntry(event);
  if (event.agent) return undefined;
  if (event.type === 'prompt') return { role: 'user', text: event.text, turn };
  if (event.type === 'reply') return { role: 'agent', text: event.text, turn };
  if (event.type === 'job') return { role: 'harness', text: `Job ${event.jobId}: ${describeEnding(event)}`, turn };
  if (event.type === 'notice' || event.type === 'compaction') return { role: 'harness', text: event.text, turn };
  return undefined;
}

/** The pinned entries, and as many of the latest as fit. They are copies: a later result must not reach back. */
function chooseContext(entries: Entry[], isPinned: (entry: Entry) => boolean, characters: number): Entry[] {
  let room = characters - sumOf(entries.filter(isPinned), (entry) => sizeOf({ ...entry, pinned: true }));
  return entries
    .toReversed()
    .filter((entry) => isPinned(entry) || (!entry.unseen && (room -= sizeOf(entry)) >= 0))
    .toReversed()
    .map((entry) => ({ ...entry, call: entry.call && { ...entry.call }, pinned: isPinned(entry) }));
}

interface CaseOptions extends ReplayOptions {
  contextCharacters: number;
  /** Asked once for each affected stop. One that it turns down costs nothing more. */
  wanted?(moment: string): boolean;
}

/** Replays a transcript as it streams by, and gives its affected stops when it closes. */
export function collectCases(
  head: TranscriptHead,
  options: CaseOptions,
  onCases: (cases: AbCase[]) => void | Promise<void>,
): TranscriptSink {
  const replay = streamReplay(head, { ...options, lean: true }, {});
  const cases: Omit<AbCase, 'transcriptId' | 'path'>[] = [];
  const entries: Entry[] = [];
  let verdicts: Fire[] = [];

  function atStop({ moment, turn }: EventOf<'stop'>, handBack: Fire | undefined): void {
    const fires = [...(handBack ? [handBack] : []), ...verdicts.filter((fire) => fire.turn === turn)];
    verdicts = [];
    if (fires.length === 0 || options.wanted?.(moment) === false) return;
    const replyStart = entries.findLastIndex(({ role, unseen }) => role !== 'agent' && !unseen) + 1;
    const reply = entries.slice(replyStart).filter(({ role }) => role === 'agent');
    const before = entries.filter((entry) => !reply.includes(entry));
    const cited = new Set(fires.flatMap(({ callIds }) => callIds).slice(0, 12));
    const isPinned = (entry: Entry): boolean =>
      entry.call ? cited.has(nativeCallId(entry.call.id)) : entry.role === 'user' && entry.turn === turn;
    const context = chooseContext(before, isPinned, options.contextCharacters);
    cases.push({
      moment,
      turn,
      reasons: [...new Set(fires.map(({ reason }) => reason))],
      handBack: handBack?.message,
      context,
      clipped: context.filter(({ unseen }) => !unseen).length < before.filter(({ unseen }) => !unseen).length,
      original: reply.map(({ text }) => text).join('\n\n'),
    });
  }

  function event(event: TranscriptEvent): void {
    const fires = replay.push(event);
    if (event.type === 'stop') {
      const handBack = fires.find(({ mechanism, interrupts }) => mechanism === 'hand-back' && interrupts);
      return atStop(event, handBack);
    }
    if (event.type === 'result') {
      const call = entries.findLast((entry) => entry.call?.id === event.callId)?.call;
      const verdict = event.agent ? undefined : fires.find(({ mechanism }) => mechanism === 'verdict');
      if (call) Object.assign(call, { result: describeEnding(event), verdict: verdict?.message });
      if (call && verdict) verdicts.push(verdict);
      return;
    }
    const entry = entryOf(event);
    if (!entry?.text) return;
    if (event.type === 'compaction') {
      for (const old of entries) old.unseen ||= old.role !== 'user' || old.turn !== event.turn;
    }
    entries.push({ ...entry, text: clipMiddle(entry.text, KEPT), unseen: Boolean(event.agent) });
    if (entries.length > MOST_ENTRIES) {
      const oldest = entries.findIndex(({ role, turn }) => role !== 'user' || turn !== event.turn);
      entries.splice(Math.max(oldest, 0), 1);
    }
  }

  const close = ({ id, path }: TranscriptInfo): void | Promise<void> =>
    onCases(cases.map((found) => ({ transcriptId: id, path, ...found })));
  return { event, close };
}

/** A case as it may leave the machine: redacted, and only then clipped. */
export function redactCase(found: AbCase, redactor: Redactor): AbCase {
  redactor.learn(found);
  const clean = (text: string, limit: number = SHOWN.pinned): string =>
    clipMiddle(redactor.text(text), limit).toWellFormed();
  const context = found.context.map(({ call, ...entry }) => ({
    ...entry,
    text: clean(entry.text, limitOf(entry)),
    call: call && {
      ...call,
      result: call.result && clean(call.result, limitOf(entry)),
      verdict: call.verdict && clean(call.verdict),
    },
  }));
  const handBack = found.handBack && clean(found.handBack);
  return { ...found, context, handBack, path: clean(found.path), original: clean(found.original) };
}
