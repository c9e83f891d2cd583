import { CheckLedger, judgeAnswer, type HandBack } from '../../loop';
import type { LedgerState } from '../../loop/ledger';
import { clipMiddle } from '../../model/text';
import type { Context, Step } from '../mechanism';
import { recordFinding, type TurnLedger } from './ledger';

/** A fire whose answer, the work up to the next stop, is still being watched. */
export interface Awaited {
  fireId: string;
  sent: Pick<HandBack, 'reason' | 'keys'>;
  /** A copy of the turn's ledger that goes on into the next turn. */
  ledger: TurnLedger;
  heard: boolean;
}

export function watchAnswer(awaited: Awaited, { event, findings, scene }: Step, context: Context): void {
  const { fireId, ledger, sent } = awaited;
  for (const finding of findings) recordFinding(ledger, finding);
  if (!awaited.heard && event.type === 'notice' && event.source === 'stop-hook') {
    awaited.heard = true;
    context.addHindsight(fireId, { realHandBack: true });
  } else if (!awaited.heard && event.type === 'prompt') {
    awaited.heard = true;
    context.addHindsight(fireId, { nextPrompt: clipMiddle(event.text, 1000) });
  }
  if (findings.length > 0) context.addHindsight(fireId, { answer: judgeAnswer(new CheckLedger(ledger.state), sent) });
  if (event.type === 'stop') context.addHindsight(fireId, { nextReply: clipMiddle(scene.reply, 1500) });
}

/** Judges only what is done from here on: the failure that was handed back contradicts nothing. */
export function awaitAnswer(fireId: string, sent: Awaited['sent'], { state, checks, edits }: TurnLedger): Awaited {
  const copy: LedgerState = {
    clock: state.clock,
    lastChange: state.clock,
    runs: new Map([...state.runs].map(([key, run]) => [key, { ...run }])),
    uncheckedEdits: new Map(state.uncheckedEdits),
  };
  return {
    fireId,
    sent,
    ledger: { state: copy, checks: new Map(checks), edits: new Map(edits), nearest: new Map() },
    heard: false,
  };
}
