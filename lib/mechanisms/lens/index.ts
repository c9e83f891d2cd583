import { clipMiddle, oneLine } from '../../model/text';
import { mayDestroy } from '../gate/code/destructive';
import { isDisposable } from '../gate/paths';
import { publishes } from '../gate/programs';
import { proposalOf } from '../gate/proposal';
import type { Context, Mechanism, Step } from '../mechanism';
import { loadLenses } from './csv';
import { selectLens, type LensScore } from './select';

export type Occasion = 'first-edit' | 'destructive' | 'publishing' | 'stop';

/** A lens fire's `detail`. Its one citation quotes the thought. */
export type LensDetail = { before: Occasion; scores: LensScore[] };

interface State {
  /** The main agent's latest thinking or remark in this turn, until a question is asked of it. */
  thought?: { text: string; moment: string; thinking: boolean };
  edited: boolean;
  worked: boolean;
  sawThought: boolean;
  /** Fires that wait to hear what the agent says at its next stop, and the user after that. */
  awaitingReply: string[];
  awaitingPrompt: string[];
}

const LONGEST_THOUGHT = 1200;
/** One shared word is chance, and in a long thought so are two. Below this, a replay stays quiet. */
const leastScore = (thought: string): number => (thought.length > 400 ? 3 : 2);
const SCORES_SHOWN = 4;

function occasionOf(step: Step, state: State, root: string | undefined): Occasion | undefined {
  const { event } = step;
  if (event.type === 'stop') return state.worked ? 'stop' : undefined;
  const proposal = state.thought || !state.edited ? proposalOf(step, root) : undefined;
  if (!proposal || proposal.looks) return undefined;
  const { changes, commands } = proposal;
  if (commands.some((command) => mayDestroy(command, root))) return 'destructive';
  if (commands.some(publishes)) return 'publishing';
  return !state.edited && changes.some(({ path }) => !isDisposable(path, root)) ? 'first-edit' : undefined;
}

/** The sentences that hold the words which chose the lens. */
function tellingSentences(thought: string, { nameWords, questionWords }: LensScore): string[] {
  const words = [...nameWords, ...questionWords];
  const sentences = thought.split(/(?<=[.!?])\s|\n/);
  const lower = sentences.map((sentence) => sentence.normalize('NFKC').toLowerCase());
  const places = new Set(words.map((word) => lower.findIndex((sentence) => sentence.includes(word))));
  return sentences
    .filter((_, at) => places.has(at))
    .slice(0, 4)
    .map((sentence) => oneLine(sentence, 240));
}

function inspect(state: State, before: Occasion, context: Context): void {
  const { lenses } = loadLenses(context.settings.lensCsv);
  if (!state.thought || lenses.length === 0) return;
  const { text, moment, thinking } = state.thought;
  state.thought = undefined;
  const thought = clipMiddle(text.trim(), LONGEST_THOUGHT);
  const { lens, question, scores } = selectLens(thought, lenses);
  if ((scores[0]?.score ?? 0) < leastScore(thought)) return;
  const detail: LensDetail = { before, scores: scores.slice(0, SCORES_SHOWN) };
  const label = thinking ? 'The agent thought' : 'The agent said';
  const id = context.fire({
    reason: lens,
    title: question,
    message: question,
    claim: `${lens}: ${question}`,
    evidence: context.lean ? [] : [{ kind: 'quote', moment, label, lines: tellingSentences(text, scores[0]!) }],
    detail,
  });
  (before === 'stop' ? state.awaitingPrompt : state.awaitingReply).push(id);
}

function tellHindsight(state: State, { event, scene }: Step, context: Context): void {
  if (event.type === 'stop' && state.awaitingReply.length > 0) {
    const nextReply = clipMiddle(scene.reply, 1000);
    for (const id of state.awaitingReply) context.addHindsight(id, { nextReply });
    state.awaitingPrompt.push(...state.awaitingReply.splice(0));
  } else if (event.type === 'prompt') {
    const waiting = [...state.awaitingPrompt.splice(0), ...(event.midTurn ? [] : state.awaitingReply.splice(0))];
    for (const id of waiting) context.addHindsight(id, { nextPrompt: clipMiddle(event.text, 1000) });
  }
}

export const lensMechanism: Mechanism<State> = {
  id: 'lens',
  start: () => ({ edited: false, worked: false, sawThought: false, awaitingReply: [], awaitingPrompt: [] }),
  step(state, step, context) {
    const { event } = step;
    if (step.newTurn) Object.assign(state, { thought: undefined, edited: false, worked: false });
    if (event.agent) return;
    if (event.type === 'thinking' || event.type === 'reply') {
      if (!event.text.trim()) return;
      state.thought = { text: event.text, moment: event.moment, thinking: event.type === 'thinking' };
      state.sawThought = true;
      return;
    }
    tellHindsight(state, step, context);
    const occasion = occasionOf(step, state, context.head.cwd);
    if (occasion) inspect(state, occasion, context);
    state.edited ||= occasion === 'first-edit';
    state.worked = event.type !== 'stop' && (state.worked || event.type === 'call');
  },
  finish(state, _info, { settings }) {
    const { lenses, problems } = loadLenses(settings.lensCsv);
    const cannotRun = problems.slice(0, 5).map((why) => ({ why, error: true, partly: lenses.length > 0 }));
    return {
      cannotRun: state.sawThought ? cannotRun : [...cannotRun, { why: 'The transcript holds no thinking or remark.' }],
    };
  },
};
