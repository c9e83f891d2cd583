import { claimDigest } from '../../labels/standing';
import { hash } from '../../model/hash';
import { canonicalJson, isObject } from '../../model/json';
import { inRuns } from '../../model/lists';
import type { Logs } from '../../model/logs';
import type { Label } from '../../model/records';
import type { FireRow, StopRow } from '../../model/summary';
import { targetId, type Target } from '../../model/target';
import type { TranscriptInfo } from '../../model/transcript';
import { HINT_IDS } from '../../model/words';
import { EVAL_SCHEMA, EXAMPLE_PREFIX } from './names';
import type { Kept } from './plan';
import type { Example } from './schema';

// What a workspace shows of imported examples. This loads neither zod nor the engine.

const CARRIES_ALL = { exitCodes: true, thinking: true, times: true, prompts: true, stops: true };

export function targetOf({ moment, mechanism, subject = '' }: Pick<Example, keyof Target>): Target {
  return { moment, mechanism, subject };
}

/** The examples of a workspace's log. They were checked in full when they were imported. */
export function examplesIn(log: Logs['examples']): Example[] {
  const sound = ({ schema, input, labels, sampledFrom }: Record<string, unknown>): boolean =>
    schema === EVAL_SCHEMA && isObject(input) && Array.isArray(input.events) && Array.isArray(labels) && !!sampledFrom;
  return log.map(({ document }) => document).filter(sound) as Example[];
}

export function keptOf(example: Example): Kept {
  return { id: example.id, ...targetOf(example), sampledFrom: example.sampledFrom, hasFire: Boolean(example.fire) };
}

export function withEvents(example: Example, events: Example['input']['events']): Example {
  return { ...example, input: { ...example.input, events } };
}

const EVENTS_A_PIECE = 256;

/** A very long turn as one text would take many times its size, and be slow to go. */
export const inPieces = <Event>(events: readonly Event[]): Event[][] => inRuns(events, () => 1, EVENTS_A_PIECE);

export function exampleInfo(example: Pick<Example, 'id' | 'moment' | 'input'> & Partial<Example>): TranscriptInfo {
  const { transcript, input, hindsight } = example;
  const passed = hindsight?.hiddenTestsPassed;
  return {
    id: EXAMPLE_PREFIX + example.id,
    tip: example.moment,
    ordinal: 0,
    path: `Example ${example.id}`,
    format: input.head?.format ?? 'doubletake',
    carries: input.head?.carries ?? CARRIES_ALL,
    cwd: input.head?.cwd,
    persistentShell: input.head?.persistentShell,
    family: transcript?.family ?? example.transcriptId ?? example.id,
    title: transcript?.title ?? `Example ${example.id}`,
    agent: transcript?.agent ?? 'Unknown',
    model: transcript?.model,
    project: transcript?.project,
    task: transcript?.task,
    hiddenTests: typeof passed === 'boolean' ? { passed, source: 'the eval set' } : undefined,
    unknownRecords: {},
    problems: [],
  };
}

function saidBy({ fire }: Example): Label['fire'] {
  return fire && { reason: fire.reason, message: fire.message, claim: claimDigest(fire.claim ?? fire.message) };
}

/** An example's labels as entries of the log. They keep their ids, so importing a set into its own workspace adds none. */
export function exampleLabels(example: Example): Label[] {
  return example.labels.map((label) => {
    const { reviewer, source, verdict, at, note, tag, expectedReason, sawHindsight, drawId, ruling } = label;
    const own = { reviewer, source, verdict, at, note, tag, expectedReason, sawHindsight, drawId, ruling };
    const entry = { ...own, ...targetOf(example), transcriptId: example.transcriptId, fire: saidBy(example) };
    return { id: label.id ?? hash(canonicalJson(entry)), ...entry };
  });
}

export function exampleFireRow(example: Example): FireRow | undefined {
  const { fire, input, hindsight } = example;
  if (!fire) return undefined;
  const id = targetId(targetOf(example));
  return {
    id,
    ...targetOf(example),
    transcriptId: EXAMPLE_PREFIX + example.id,
    reason: fire.reason,
    turn: input.events.at(-1)?.turn ?? 1,
    index: Math.max(0, input.events.length - 1),
    title: fire.title ?? fire.reason,
    claim: saidBy(example)!.claim,
    hints: HINT_IDS.filter((hint) => fire.hints?.includes(hint)),
    groupId: example.groupId ?? id,
    queued: fire.queued ?? true,
    interrupts: fire.interrupts ?? false,
    followsFire: fire.followsFire ?? false,
    answer: (['confirmed', 'contradicted', 'unchecked'] as const).find((answer) => answer === hindsight.answer),
  };
}

export function exampleStopRow(example: Example): StopRow | undefined {
  const { events } = example.input;
  const stop = events.at(-1);
  if (example.mechanism !== 'hand-back' || stop?.type !== 'stop' || stop.moment !== example.moment) return undefined;
  const strata = ['failed', 'unread', 'edited', 'quiet'] as const;
  return {
    transcriptId: EXAMPLE_PREFIX + example.id,
    moment: stop.moment,
    turn: stop.turn,
    index: events.length - 1,
    inferred: stop.inferred ?? false,
    stratum: strata.find((name) => name === example.sampledFrom.stratum) ?? 'quiet',
  };
}
