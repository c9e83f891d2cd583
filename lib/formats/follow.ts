import type { EventDraft, TranscriptEvent } from '../model/event';
import type { TranscriptHead, TranscriptInfo } from '../model/transcript';
import { detectFormat } from './detect';
import type { InputFile, RecordFormat } from './format';
import { FORMATS } from './readers';
import { RecordRun, type RecordProgress } from './run/records';
import { headOf, infoOf } from './run/state';
import { Writer } from './run/writer';
import { encodingOf } from './text/decode';
import { JsonSplitter, type JsonValue } from './text/splitter';

/** How far a growing JSON Lines file has been read. Plain data with Maps and Sets: `structuredClone` copies it. */
export interface Followed {
  /** The byte after the last whole line, and that line's number plus one. */
  offset: number;
  line: number;
  progress: RecordProgress;
}

export interface GrowingFile {
  path: string;
  chunksFrom(offset: number): AsyncIterable<Uint8Array>;
  /** Its subagents' files. One is read only when its parent's records call for it. */
  subagents?: readonly InputFile[];
}

const SAMPLE = 40;
const LONGEST_SEARCH = 4000;

function formatOf({ progress }: Followed): RecordFormat {
  return FORMATS.find(({ id, shape }) => id === progress.run.format.id && shape === 'records') as RecordFormat;
}

/** Whole lines only: the last may still be being written. `position` moves on as they are taken. */
async function* wholeLines(file: GrowingFile, position: { offset: number; line: number }): AsyncIterable<JsonValue[]> {
  const splitter = new JsonSplitter({ firstLine: position.line });
  const drain = (): JsonValue[] => {
    const items: JsonValue[] = [];
    for (let item = splitter.next(); item; item = splitter.next()) items.push(item);
    return items;
  };
  let held: Uint8Array[] = [];
  for await (const chunk of file.chunksFrom(position.offset)) {
    if (position.offset === 0 && held.length === 0 && encodingOf(chunk) !== 'utf-8') return;
    const end = chunk.lastIndexOf(0x0a) + 1;
    if (end > 0) {
      for (const piece of [...held, chunk.subarray(0, end)]) {
        splitter.push(piece);
        position.offset += piece.length;
      }
      held = [];
      yield drain();
    }
    held.push(new Uint8Array(chunk.subarray(end)));
  }
  splitter.end();
  yield drain();
  position.line = splitter.line;
  splitter.close();
}

/**
 * Reads the lines that a file has gained since `before`, which it updates in place. The events are those that
 * `readBundle` gives, short of any that wait on the next record: `eventsAtStop` has those.
 * Returns undefined for a file that is not (or not yet) one run in UTF-8 JSON Lines.
 */
export async function follow(
  file: GrowingFile,
  before: Followed | undefined,
  onEvent: (event: TranscriptEvent, head: TranscriptHead) => void,
): Promise<Followed | undefined> {
  const position = { offset: before?.offset ?? 0, line: before?.line ?? 1 };
  const place = { path: file.path, companions: file.subagents ?? [], resumed: before?.progress };
  let head: TranscriptHead | undefined;
  const flush = (): void => {
    for (const event of run!.writer.events.splice(0)) onEvent(event, (head ??= headOf(run!.progress.run)));
  };
  let run = before && new RecordRun(formatOf(before), place, flush);
  let waiting: JsonValue[] = [];
  for await (const items of wholeLines(file, position)) {
    waiting = waiting.concat(run || waiting.length ? items : items.filter(({ text }) => !text));
    for (let at = 0; !run && at < waiting.length; at += SAMPLE) {
      const format = detectFormat(waiting.slice(at, at + SAMPLE));
      if (format?.shape === 'document' || waiting[0]!.array || at > LONGEST_SEARCH) return undefined;
      if (format) run = new RecordRun(format, place, flush);
    }
    for (const item of run ? waiting.splice(0) : []) {
      const reading = run!.read(item);
      if (reading) await reading;
      flush();
    }
  }
  const followed = run && { ...position, progress: run.progress };
  if (followed) formatOf(followed).pack?.(followed.progress.reader);
  return followed;
}

/** Keeps a reader's last stop back, so that a reply which the file lacks can still go before it. */
class StopHoldingWriter extends Writer {
  held: EventDraft = { type: 'stop' };

  override emit(draft: EventDraft): void {
    if (draft.type === 'stop') this.held = draft;
    else super.emit(draft);
  }

  release(): void {
    super.emit(this.held);
  }
}

/**
 * The events that would end the turn if the agent stopped now, as a Stop hook knows that it has. `reply` is its last
 * message, for a file that lags behind. It uses `followed` up: go on from a copy, which gives these events again as the
 * file grows.
 */
export function eventsAtStop(followed: Followed, reply?: string): TranscriptEvent[] {
  const { run, reader } = followed.progress;
  const writer = new StopHoldingWriter(run);
  formatOf(followed).finish?.(reader, writer, false);
  if (run.stopped) return writer.events;
  const recorded = run.lastReply && reply?.includes(run.lastReply.gist.trim());
  if (reply && !recorded) writer.emit({ type: 'reply', text: reply });
  writer.release();
  return writer.events;
}

export function infoSoFar({ progress }: Followed): TranscriptInfo {
  return infoOf(progress.run);
}
