import type { Citation } from '../../model/fire';
import { oneLine } from '../../model/text';
import type { Context, Step } from '../mechanism';
import { masked } from './code/secret';
import { BLOCKS_TO_SUSPEND, DECISIONS, strongest, type GateDetail, type Ruling } from './decisions';
import { quoted } from './proposal';
import type { Judged } from './rule-on';
import type { GateState } from './state';

/** The action or prompt that was ruled on. */
export interface Subject {
  /** The command, the edited paths or the prompt. */
  text: string;
  kind: Citation['kind'];
}

const LONGEST_TITLE = 90;
const SUSPENDS = `That is ${BLOCKS_TO_SUSPEND} blocks in a row, so this rule is suspended until the user next writes.`;

function fill(template: string, slots: { action: string; finding?: string }): string {
  return template.replace(/\{(action|finding)\}/g, (_, slot: 'action' | 'finding') => slots[slot] ?? '');
}

function fire(
  judged: Judged,
  suspends: boolean,
  subject: Subject,
  state: GateState,
  step: Step,
  context: Context,
): void {
  const { rule, ruling, mild = false, evidence = [], passages } = judged;
  const decision = ruling.decision as GateDetail['decision'];
  // A heredoc's body would crowd out the evidence. The line break comes first, or every place would be looked back from.
  const [line = ''] = subject.text.slice(0, 600).split(/\n(?<=<<.{1,200}\n)/);
  const text = oneLine(masked(line), 240);
  const isCut = text.length > LONGEST_TITLE || line.length < subject.text.length;
  const named = isCut && judged.step ? masked(judged.step.slice(0, 600)) : text;
  const action = subject.kind === 'edit' ? `The edit to ${quoted(text)}` : quoted(text);
  const found = judged.finding ?? fill(rule.finding, { action });
  // Memory is injected word for word.
  const finding = passages ? found : masked(found);
  const ending = suspends ? ` ${SUSPENDS}` : '';
  const detail: GateDetail = {
    ...ruling,
    decision,
    facts: [finding, rule.fix].filter(Boolean).join(passages ? '\n\n' : ' ') + ending,
    fix: rule.fix,
    hasThinking: state.thought.thinking,
    ...(suspends && { suspends }),
    ...(passages && { passages }),
  };
  const { moment } = step.event;
  const itself: Citation[] =
    evidence.some((cited) => cited.moment === moment) || subject.kind === 'quote'
      ? []
      : [{ kind: subject.kind, moment, label: text }];
  context.fire({
    reason: rule.id,
    subject: rule.id,
    title: `${rule.title}: ${oneLine(named, LONGEST_TITLE)}`,
    message: fill(rule.correction, { action, finding }) + ending,
    claim: rule.id,
    cause: `${rule.id} ${judged.cause ?? text}`,
    evidence: [...itself, ...evidence],
    queued: !mild,
    interrupts: decision === 'block' || decision === 'clarify',
    detail,
  });
}

/** Applies caps and suspension to what the rules said, records the decision, and fires in order of precedence. */
export function deliver(all: Judged[], subject: Subject, state: GateState, step: Step, context: Context): void {
  const rulings: Ruling[] = [];
  const firing: { judged: Judged; suspends: boolean }[] = [];
  for (const judged of all) {
    const { rule, ruling } = judged;
    const streak = state.streaks.get(rule.id) ?? 0;
    if (ruling.decision === 'block' && rule.blocks === false) ruling.decision = 'flag';
    const speaks = ruling.decision !== 'allow' && ruling.decision !== 'unanswered';
    if (streak >= BLOCKS_TO_SUSPEND) {
      if (speaks) ruling.decision = 'suspended';
    } else {
      if (ruling.decision === 'block') state.streaks.set(rule.id, streak + 1);
      else if (streak > 0 && ruling.decision !== 'unanswered') state.streaks.delete(rule.id);
      if (speaks) firing.push({ judged, suspends: state.streaks.get(rule.id) === BLOCKS_TO_SUSPEND });
    }
    if (ruling.decision !== 'allow' || ruling.model) rulings.push(ruling);
  }
  if (rulings.length === 0) return void state.trace.allowed.push(step.index);
  const decision = strongest(rulings.map((ruling) => ruling.decision));
  state.trace.ruled.push({ index: step.index, moment: step.event.moment, decision, rulings });
  const rank = ({ judged }: { judged: Judged }): number => DECISIONS.findIndex((one) => one === judged.ruling.decision);
  for (const { judged, suspends } of firing.sort((a, b) => rank(a) - rank(b)))
    fire(judged, suspends, subject, state, step, context);
}
