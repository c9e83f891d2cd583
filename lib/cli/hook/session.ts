import { deserialize, serialize } from 'node:v8';
import type { Followed } from '../../formats/follow';
import type { Recalled } from '../../mechanisms/mechanism';
import type { Answer } from '../../model/question';
import type { TranscriptHead } from '../../model/transcript';
import type { ReplayState } from '../../replay/stream';
import { readIfThere, writeWhole } from './folder';
import { startRecent, type Recent } from './recent';

/**
 * What one call leaves for the next. It always stands for some beginning of the transcript, so of two calls that run
 * side by side either may write last.
 */
export interface Session {
  /** Of the code and settings that made it. */
  stamp: string;
  followed?: Followed;
  fingerprint?: string;
  head?: TranscriptHead;
  replay?: ReplayState;
  recent: Recent;
  /** What a model answered and memory recalled, for when the file catches up with the event. */
  answers: Map<string, Answer>;
  recalled: Map<string, Recalled[]>;
}

export function startSession(stamp: string): Session {
  return { stamp, recent: startRecent(), answers: new Map(), recalled: new Map() };
}

/** Undefined if it is absent, damaged or of other code or settings: the transcript is then read from its start. */
export function loadSession(path: string, stamp: string): Session | undefined {
  const bytes = readIfThere(path);
  try {
    const session = bytes && (deserialize(bytes) as Session);
    return session?.stamp === stamp ? session : undefined;
  } catch {
    return undefined;
  }
}

export function saveSession(path: string, session: Session): void {
  writeWhole(path, serialize(session));
}
