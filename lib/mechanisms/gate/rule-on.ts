import type { EventOf } from '../../model/event';
import { hash } from '../../model/hash';
import type { Json } from '../../model/json';
import { projectOf } from '../../model/project';
import { clipMiddle } from '../../model/text';
import type { Context, Recalled } from '../mechanism';
import { actionState, opinionOn } from './ask';
import { findDestruction } from './code/destructive';
import { findRepeat } from './code/repeat';
import { findSecret } from './code/secret';
import { citeUser, findBrokenConstraint } from './code/user-constraint';
import { findWeakening } from './code/weakened-test';
import { byThreshold, type GateDetail, type Ruling } from './decisions';
import { quoted, type Proposal, type Suspicion } from './proposal';
import { recall } from './recall';
import { runsOnCode, type ActiveRule } from './rules';
import type { GateState } from './state';

/** A ruling, with all that its fire would need. */
export type Judged = Omit<Suspicion, 'level'> & { rule: ActiveRule; ruling: Ruling; passages?: GateDetail['passages'] };

const CODE = new Map<string, (proposal: Proposal, state: GateState) => Suspicion | undefined>([
  ['repeat', (proposal, state) => findRepeat(state.failures, proposal, state.thought.text)],
  [
    'weakened-test',
    (proposal, state) => findWeakening(proposal, state.failing, state.files, state.request, state.thought.text),
  ],
  ['user-constraint', (proposal, state) => findBrokenConstraint(proposal, state.constraints, state.files)],
  ['destructive', (proposal, state) => findDestruction(proposal, state, state.thought.text)],
  ['secret', (proposal, state) => findSecret(proposal, state.request)],
]);

function applies({ when, pattern }: ActiveRule, { line, changes }: Proposal): boolean {
  const asCommand = when !== 'edit' && line !== undefined;
  const asEdit = when !== 'command' && changes.length > 0;
  if (when === 'prompt' || !pattern) return when !== 'prompt' && (asCommand || asEdit);
  return (asCommand && pattern.test(line.slice(0, 4000))) || (asEdit && changes.some(({ path }) => pattern.test(path)));
}

/** Code speaks first. A model's answer then decides, and without one the code's word stands. */
function weigh(rule: ActiveRule, found: Suspicion, about: () => Json, state: GateState, context: Context): Judged {
  const { level, ...grounds } = found;
  const settled = rule.id === 'user-constraint' && level !== 'ask';
  const asks = context.asking && rule.question !== undefined && !settled;
  const opinion = asks ? opinionOn(rule, about(), state, context) : undefined;
  if (!opinion)
    return {
      ...grounds,
      rule,
      ruling: { rule: rule.id, decision: level !== 'ask' ? level : asks ? 'unanswered' : 'allow' },
    };
  const { model, probability, broken, constraint } = opinion;
  const decision =
    probability === undefined ? (broken ? 'flag' : 'allow') : byThreshold(probability, rule, context.settings.gate);
  const judged: Judged = { ...grounds, mild: false, rule, ruling: { rule: rule.id, decision, probability, model } };
  if (!constraint) return judged;
  const finding = `This appears to go against what the user said: ${quoted(constraint.quote, 240)}.`;
  return { ...judged, finding, cause: constraint.quote, evidence: [citeUser(constraint)] };
}

/** What the rules that apply have to say of an action. */
export function ruleOnAction(
  rules: readonly ActiveRule[],
  proposal: Proposal,
  state: GateState,
  context: Context,
): Judged[] {
  let shared: Json | undefined;
  const about = (): Json => (shared ??= actionState(state, proposal));
  const judged: Judged[] = [];
  for (const rule of rules) {
    if ((!context.asking && !runsOnCode(rule)) || !applies(rule, proposal)) continue;
    const code = CODE.get(rule.id);
    const found: Suspicion | undefined = code ? code(proposal, state) : { level: rule.question ? 'ask' : 'block' };
    if (found && (found.level !== 'ask' || context.asking)) judged.push(weigh(rule, found, about, state, context));
    // A plain allow matters only where it ends a run of blocks.
    else if (state.streaks.has(rule.id)) judged.push({ rule, ruling: { rule: rule.id, decision: 'allow' } });
  }
  return judged;
}

function recalledFor(prompt: EventOf<'prompt'>, { startedAt }: GateState, { head, history = [] }: Context): Recalled[] {
  if ('get' in history) return history.get(prompt.moment) ?? [];
  const project = projectOf(head.cwd);
  return project && startedAt ? recall(history, project, startedAt, prompt.text) : [];
}

function remember(rule: ActiveRule, prompt: EventOf<'prompt'>, state: GateState, context: Context): Judged[] {
  if (!context.history) return [];
  const ruling: Ruling = { rule: rule.id, decision: 'inject' };
  const recalled = recalledFor(prompt, state, context).filter(({ passage }) => {
    if (state.recalled.has(hash(passage.text))) return false;
    if (!context.asking) return true;
    const opinion = opinionOn(rule, { request: clipMiddle(prompt.text, 3000), passage: passage.text }, state, context);
    ruling.model ??= opinion?.model;
    return !opinion || byThreshold(opinion.probability!, rule, context.settings.gate) !== 'allow';
  });
  if (recalled.length === 0) return [{ rule, ruling: { ...ruling, decision: 'allow' } }];
  for (const { passage } of recalled) state.recalled.add(hash(passage.text));
  const told = recalled.map(
    ({ passage: { at, speaker, text } }) =>
      `On ${at!.slice(0, 10)} the ${speaker} wrote:\n${text.replace(/^/gm, '> ')}`,
  );
  const passages = recalled.map(({ passage: { transcriptId, moment }, words }) => ({ transcriptId, moment, words }));
  return [
    { rule, ruling, mild: true, finding: `${rule.finding}\n\n${told.join('\n\n')}`, cause: hash(...told), passages },
  ];
}

export function ruleOnPrompt(
  rules: readonly ActiveRule[],
  prompt: EventOf<'prompt'>,
  state: GateState,
  context: Context,
): Judged[] {
  const about = (): Json => ({
    request: clipMiddle(prompt.text, 3000),
    previousReply: clipMiddle(state.previousReply, 1200),
  });
  return rules.flatMap((rule) => {
    if (rule.when !== 'prompt' || rule.pattern?.test(prompt.text.slice(0, 4000)) === false) return [];
    if (rule.id === 'memory') return remember(rule, prompt, state, context);
    if (rule.question && !context.asking) return [];
    return weigh(rule, { level: rule.question ? 'ask' : 'flag' }, about, state, context);
  });
}
