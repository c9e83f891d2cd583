import { hash } from './hash';
import type { MechanismId } from './words';

/** What a label is about. A moment hashes the history before it, so forks share their common labels. */
export interface Target {
  moment: string;
  mechanism: MechanismId;
  subject: string;
}

export function targetId({ moment, mechanism, subject }: Target): string {
  return hash(moment, mechanism, subject);
}

/** The transcript's own id for a call, without the suffix that tells its commands apart. */
export function nativeCallId(callId: string): string {
  return callId.includes('#') ? callId.replace(/#\d+$/, '') : callId;
}
