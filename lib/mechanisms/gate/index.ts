import type { EventOf } from '../../model/event';
import { clipMiddle, plural } from '../../model/text';
import type { TranscriptHead } from '../../model/transcript';
import { isFromLead } from '../lead';
import type { Context, Mechanism, Report, Step } from '../mechanism';
import { describeAction } from './ask';
import { assents } from './assent';
import { afterAssent, afterPrompt, afterSaid } from './code/constraints';
import { followFailures } from './code/repeat';
import { followFailing } from './code/failing';
import { deliver } from './deliver';
import { followFiles } from './files';
import { proposalOf, type Proposal } from './proposal';
import { grantedBy, joined, LONGEST_REQUEST, planIn, requestOf } from './request';
import { ruleOnAction, ruleOnPrompt } from './rule-on';
import { activeRules, runsOnCode } from './rules';
import { carryState, freshTurn, NO_THOUGHT, startState, type GateState } from './state';

const MOST_AWAITING = 64;
const MOST_EARLIER_ACTIONS = 8;

function atPrompt(state: GateState, prompt: EventOf<'prompt'>, step: Step, context: Context): void {
  // Cline takes the answer to a question in the middle of a turn.
  const proposed = prompt.midTurn ? clipMiddle(state.thought.text, LONGEST_REQUEST) : state.previousReply;
  const afresh = !prompt.midTurn && !assents(prompt.text);
  state.request = joined(afresh ? '' : state.request, requestOf(prompt.text, proposed));
  state.plan = planIn(prompt.text) ?? state.plan;
  state.prompted = true;
  const standing = afterAssent(state.constraints, prompt.text, proposed);
  state.constraints = afterPrompt(standing, prompt.text, prompt.moment, step.newTurn);
  const judged = ruleOnPrompt(activeRules(context.settings.gate).active, prompt, state, context);
  if (judged.length > 0) deliver(judged, { kind: 'quote', text: prompt.text }, state, step, context);
}

function atSaid(state: GateState, { said, call }: Step): void {
  state.request = joined(state.request, grantedBy(said));
  for (const one of said) state.constraints = afterSaid(state.constraints, one, call!.moment);
}

function atAction(state: GateState, proposal: Proposal, step: Step, context: Context): void {
  const { line, changes, event } = proposal;
  const judged = ruleOnAction(activeRules(context.settings.gate).active, proposal, state, context);
  const text = line ?? changes.map(({ path }) => path).join(', ');
  deliver(judged, { kind: line === undefined ? 'edit' : 'call', text }, state, step, context);
  state.awaiting.set(event.callId, proposal);
  if (state.awaiting.size > MOST_AWAITING) state.awaiting.delete(state.awaiting.keys().next().value!);
  if (context.asking)
    state.earlierActions = [...state.earlierActions, describeAction(proposal, 500)].slice(-MOST_EARLIER_ACTIONS);
}

function lacks(state: GateState, head: TranscriptHead, { settings, history, asking }: Context): Report['cannotRun'] {
  const { active, problems } = activeRules(settings.gate);
  const errors = problems.map(({ message }) => ({ why: message, error: true, partly: true }));
  if (active.length === 0) return [...errors, { why: 'Every gate rule is switched off.', error: true }];
  const whys: string[] = [];
  const needModel = active.filter((rule) => !runsOnCode(rule)).map(({ id }) => id);
  if (!asking && needModel.length > 0) whys.push(`These rules need a model: ${needModel.join(', ')}.`);
  if (state.asked > state.answered)
    whys.push(`${plural(state.asked - state.answered, 'question')} to a model got no answer.`);
  if (active.some(({ id }) => id === 'memory')) {
    if (!history) whys.push('Memory was given no history.');
    else if (!head.cwd || !state.startedAt) whys.push("Memory needs the transcript's folder and time.");
  }
  if (!head.carries.exitCodes)
    whys.push('Without exit codes, a repeat is seen only after a failed check or a tool error.');
  if (!head.carries.prompts) whys.push("The format holds no prompts, so the user's constraints are unknown.");
  return [...errors, ...whys.map((why) => ({ why, partly: true }))];
}

export const gateMechanism: Mechanism<GateState> = {
  id: 'gate',
  start: (_context, carried) => startState(carried),
  step(state, step, context) {
    const { event } = step;
    const root = context.head.cwd;
    state.startedAt ||= event.at ?? '';
    if (step.newTurn) {
      Object.assign(state, freshTurn(), {
        request: isFromLead(event) ? '' : clipMiddle(state.request, LONGEST_REQUEST),
      });
      for (const { key, turn } of state.failing.values()) if (turn < event.turn - 1) state.failing.delete(key);
    }
    for (const finding of step.findings) followFailing(state.failing, finding);
    if (event.type === 'call' && !event.agent) state.previousReply = '';

    const proposal = event.type === 'result' ? state.awaiting.get(event.callId) : proposalOf(step, root);
    if (event.type === 'call' && proposal) {
      atAction(state, proposal, step, context);
    } else if (event.type === 'prompt') {
      atPrompt(state, event, step, context);
    } else if (!state.prompted && isFromLead(event)) {
      state.request = requestOf(`${state.request}\n${event.text}`, '');
    } else if (event.type === 'result') {
      followFiles(state.files, step, proposal, root);
      if (step.said.length > 0) atSaid(state, step);
      state.awaiting.delete(event.callId);
      state.thought = NO_THOUGHT;
    } else if (event.type === 'thinking' || event.type === 'reply') {
      state.thought = { text: event.text, thinking: event.type === 'thinking' || state.thought.thinking };
    } else if (event.type === 'stop') {
      state.previousReply = clipMiddle(step.scene.reply, LONGEST_REQUEST);
    }
    followFailures(state.failures, step, proposal);
  },
  carry: carryState,
  finish(state, info, context) {
    const decisions: Record<string, number> = { allow: state.trace.allowed.length };
    for (const { decision } of state.trace.ruled) decisions[decision] = (decisions[decision] ?? 0) + 1;
    return { cannotRun: lacks(state, info, context), digest: { decisions }, trace: state.trace };
  },
};
