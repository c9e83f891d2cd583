import { isObject, type Json } from '../model/json';
import { groupBy } from '../model/lists';
import type { Ask, Question } from '../model/question';
import { recentValues } from '../model/recent';
import type { Connection } from '../model/settings';
import { chatProtocol } from './chat-questions';
import { decisionProtocol } from './decision';
import { endpointOf } from './endpoint';
import { bytesOf, tokensIn, type Protocol } from './protocol';
import { redactAsk, redactJson, remembering, shrinkState, type Redactor } from './state';

export const PROTOCOLS: Record<Connection['api'], Protocol> = { decision: decisionProtocol, chat: chatProtocol };

/** What every known server takes. */
const LIMITS = { questions: 64, options: 26, bodyBytes: 64 * 1024 - 1, stateBytes: 40_000, askBytes: 8_000 };

export interface PlannedQuestion {
  id: string;
  /** The mechanism and its rule, such as `gate: scope-creep`. */
  asker: string;
  ask: Ask;
}

/** One request. Its state and questions are already redacted. */
export interface Batch {
  state: Json;
  questions: PlannedQuestion[];
}

/** Questions that got no answer for one reason. */
export interface Failure {
  message: string;
  questions: number;
}

export interface Plan {
  connection: Connection;
  endpoint: string;
  batches: Batch[];
  questions: number;
  /** Input tokens, estimated from bytes. */
  tokens: number;
  byAsker: Record<string, number>;
  /** Answered before, so they cost nothing. */
  cached: number;
  /** Left for a later run. */
  overBudget: number;
  /** Never sent, since one would make the server refuse its whole request. */
  malformed: Failure[];
}

export interface Planner {
  /** Questions about one state share a request if they come in one call. It keeps only what the budget allows, so memory stays bounded. */
  add(questions: readonly Question[]): void;
  plan: Plan;
}

export function countFailure(failures: Failure[], message: string, questions: number): void {
  const known = failures.find((failure) => failure.message === message);
  if (known) known.questions += questions;
  else failures.push({ message, questions });
}

/** The request as it goes over the wire. */
export function bodyOf({ api, model }: Connection, { state, questions }: Batch): object {
  const asks = questions.map(({ ask }) => ask);
  return PROTOCOLS[api].body(model, state, asks);
}

const isText = (value: unknown): boolean => typeof value === 'string' && value.trim() !== '';

function faultOf({ state, ask }: Question): string | undefined {
  if (!isText(state) && !(state && typeof state === 'object')) return 'it has nothing to ask about';
  if (!isText(ask.instructions)) return 'its question is empty';
  if (bytesOf(ask) > LIMITS.askBytes) return `its question is over ${LIMITS.askBytes} bytes`;
  if (ask.type === 'noul') return undefined;
  const options = ask.type === 'choice' && isObject(ask.criteria) ? Object.entries(ask.criteria) : [];
  if (options.length < 2 || options.length > LIMITS.options) return `a choice needs 2 to ${LIMITS.options} options`;
  return options.flat().every(isText) ? undefined : 'each option needs a name and a description';
}

function packBatches(connection: Connection, state: Json, questions: PlannedQuestion[]): Batch[] {
  const fits =
    questions.length <= LIMITS.questions && bytesOf(bodyOf(connection, { state, questions })) <= LIMITS.bodyBytes;
  if (fits || questions.length === 1) return [{ state, questions }];
  return halves(questions).flatMap((half) => packBatches(connection, state, half));
}

export function halves<Item>(items: Item[]): Item[][] {
  return [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
}

/** Works out all that a run would send, and sends nothing. `answered` holds the ids of cached questions. */
export function startPlan(connection: Connection, answered: { has(id: string): boolean }, given: Redactor): Planner {
  const redactor = remembering(given);
  const plan: Plan = {
    connection,
    endpoint: endpointOf(connection),
    batches: [],
    questions: 0,
    tokens: 0,
    byAsker: {},
    cached: 0,
    overBudget: 0,
    malformed: [],
  };
  const seen = new Set<string>();
  const redactedAsks = new Map<string, Ask>();
  const askerOf = ({ mechanism, topic }: Question): string => `${mechanism}: ${topic}`;
  const leaveOut = (question: Question, fault: string): void =>
    countFailure(plan.malformed, `${askerOf(question)} was not asked: ${fault}.`, 1);

  function prepare(question: Question): PlannedQuestion {
    const key = JSON.stringify(question.ask);
    if (!redactedAsks.has(key)) redactedAsks.set(key, redactAsk(question.ask, redactor));
    return { id: question.id, asker: askerOf(question), ask: redactedAsks.get(key)! };
  }

  function addAbout(about: Json, questions: Question[]): void {
    if (plan.tokens + tokensIn(Math.min(bytesOf(about), LIMITS.stateBytes)) >= connection.budget) {
      plan.overBudget += questions.length;
      return;
    }
    // In a chat request the state is JSON inside JSON, so it is measured as it will be sent.
    const sizeOf = (state: Json): number => bytesOf(bodyOf(connection, { state, questions: [] }));
    const state = shrinkState(redactJson(about, redactor), LIMITS.stateBytes, sizeOf);
    if (!state) return questions.forEach((question) => leaveOut(question, 'what it asks about is too large'));
    for (const batch of packBatches(connection, state, questions.map(prepare))) {
      const tokens = tokensIn(bytesOf(bodyOf(connection, batch)));
      if (plan.tokens + tokens > connection.budget) {
        plan.overBudget += batch.questions.length;
        continue;
      }
      plan.batches.push(batch);
      plan.tokens += tokens;
      plan.questions += batch.questions.length;
      for (const { asker } of batch.questions) plan.byAsker[asker] = (plan.byAsker[asker] ?? 0) + 1;
    }
  }

  function add(questions: readonly Question[]): void {
    const open: Question[] = [];
    for (const question of questions) {
      if (seen.has(question.id)) continue;
      seen.add(question.id);
      const fault = faultOf(question);
      if (answered.has(question.id)) plan.cached++;
      else if (fault) leaveOut(question, fault);
      else open.push(question);
    }
    const textOf = recentValues(1, (state: Json) => JSON.stringify(state));
    for (const group of groupBy(open, ({ state }) => textOf(state)).values()) addAbout(group[0]!.state, group);
  }

  return { add, plan };
}
