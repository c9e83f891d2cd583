import type { EventOf, TranscriptEvent } from '../model/event';

/** A subagent's or a teammate's own file has no prompt. What it was asked comes from the agent that leads it. */
export function isFromLead(event: TranscriptEvent): event is EventOf<'notice'> & { source: 'brief' | 'task' } {
  return event.type === 'notice' && !event.agent && (event.source === 'brief' || event.source === 'task');
}
