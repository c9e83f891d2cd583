import { claimDigest } from '../../labels/standing';
import { DEFAULT_SETTINGS, settingsStamp } from '../../model/default-settings';
import type { TranscriptEvent } from '../../model/event';
import type { Fire } from '../../model/fire';
import { hashToUnit } from '../../model/hash';
import { sumOf } from '../../model/lists';
import type { TranscriptHead, TranscriptInfo, TranscriptSink } from '../../model/transcript';
import { ENGINE_VERSION } from '../../model/words';
import type { ReplayOptions, ReplayResult } from '../../replay/types';
import { createRedactor, type RedactionOptions, type Redactor, type Replacement } from '../redaction';
import { clipEvents } from './clip';
import { startCutter, type Cut } from './cut';
import { EVAL_SCHEMA } from './names';
import { needsOf } from './needs';
import type { Planned } from './plan';
import { inPieces, withEvents } from './rows';
import { fireIn, replayExample, type Runnable } from './run';
import type { Example } from './schema';

export interface BuildOptions extends ReplayOptions {
  /** Leave it out for none. */
  redaction?: RedactionOptions;
}

/** An example whose input does not give the fire that it records. */
export interface Change {
  id: string;
  /** `engine`: the whole transcript no longer gives it. `context`: it rests on more than the turn and what is carried. */
  cause: 'engine' | 'context' | 'redaction';
  /** Reasons; absent for no fire. */
  labelled?: string;
  replayed?: string;
}

export interface Built {
  example: Example;
  change?: Change;
  /** Those that show in this example. */
  replacements: Replacement[];
}

const TEST_SHARE = 0.3;

/** Neither the seed nor the share may ever change: an example would move between splits. */
export function splitOf(family: string): 'dev' | 'test' {
  return hashToUnit('doubletake.split/1', family) < TEST_SHARE ? 'test' : 'dev';
}

const reasonOf = (example: Runnable): string | undefined => fireIn(replayExample(example), example)?.reason;

/** The examples of one turn share its events. */
const sizes = new WeakMap<TranscriptEvent, number>();

function sizeOf(events: readonly TranscriptEvent[]): number {
  return sumOf(events, (event) => sizes.get(event) ?? sizes.set(event, JSON.stringify(event).length).get(event)!);
}

/** The shortest input that gives the same outcomes and the same fire as the whole of it. */
function clipped(whole: Runnable, result: ReplayResult): Example['input'] {
  const gist = (own: ReplayResult): string => {
    const fire = fireIn(own, whole);
    return JSON.stringify([
      fire?.reason,
      fire?.claim,
      fire?.message,
      own.checks.map((check) => [check.key, check.outcome]),
    ]);
  };
  const size = sizeOf(whole.input.events);
  for (const gently of [false, true]) {
    const events = clipEvents(whole.input.events, { moment: whole.moment, checks: result.checks, gently });
    if (sizeOf(events) >= size) break;
    const input = { ...whole.input, events, clipped: true };
    if (gist(replayExample({ ...whole, input })) === gist(result)) return input;
  }
  return whole.input;
}

function recordedFire({ said }: Planned, now: Fire | undefined): Example['fire'] {
  if (!said) return null;
  const { reason, message, title, hints, queued, interrupts, followsFire } =
    now ?? (said as Partial<Fire> & typeof said);
  return { reason, message, claim: claimDigest(said.claim), title, hints, queued, interrupts, followsFire };
}

function replacementsIn(example: Example, redactor: Redactor | undefined): Replacement[] {
  const all = redactor?.replacements() ?? [];
  let unseen = all.map((replacement) => ({ replacement, sought: JSON.stringify(replacement.standIn).slice(1, -1) }));
  for (const part of [withEvents(example, []), ...inPieces(example.input.events)]) {
    if (!unseen.length) break;
    const text = JSON.stringify(part);
    unseen = unseen.filter(({ sought }) => !text.includes(sought));
  }
  const absent = new Set(unseen.map(({ replacement }) => replacement));
  return all.filter((replacement) => !absent.has(replacement));
}

/** Takes one transcript's events, and gives the planned examples at its end. One whose moment is absent gives none. */
export function exampleSink(
  head: TranscriptHead,
  planned: readonly Planned[],
  options: BuildOptions,
  onBuilt: (built: Built | 'too-long') => void,
): TranscriptSink {
  const cutter = startCutter(head, planned, options);
  const redactor = options.redaction && createRedactor(options.redaction);
  redactor?.learn(head);
  const redact = <Value>(value: Value): Value => (redactor ? redactor.json(value) : value);
  // Examples of one turn share its events. They are redacted before clipping, which could cut a key from its name.
  const redacted = new WeakMap<TranscriptEvent, TranscriptEvent>();
  function redactEvent(event: TranscriptEvent): TranscriptEvent {
    if (!redacted.has(event)) redacted.set(event, redact(event));
    return redacted.get(event)!;
  }

  function build(plan: Planned, { events, carried }: Cut, info: TranscriptInfo, now: Fire | undefined): Built {
    const { id, mechanism, moment, subject } = plan;
    const context = {
      head: { format: head.format, carries: head.carries, cwd: head.cwd, persistentShell: head.persistentShell },
      carried: carried && { evidence: carried.evidence, mechanisms: { [mechanism]: carried.mechanisms[mechanism] } },
    };
    const plain: Runnable = { id, mechanism, moment, subject, input: { events, clipped: false, ...context } };
    plain.needs = needsOf(plain, options);
    const { family, title, agent, model, project, task, nativeId, hiddenTests } = info;
    const { labels, ...verdict } = plan.judgement;
    const notes = labels.map(({ reviewer, note, tag }) => ({ reviewer, note, tag }));
    const text = redact({
      context,
      needs: plain.needs,
      notes,
      fire: recordedFire(plan, now),
      about: { title, agent, model, project, task, nativeId },
      hindsight: { ...(plan.said && now?.hindsight), hiddenTestsPassed: hiddenTests?.passed },
    });
    const input = { events: events.map(redactEvent), clipped: false, ...text.context };
    const whole = { ...plain, input, needs: text.needs };
    const result = replayExample(whole);

    const example: Example = {
      ...{ schema: EVAL_SCHEMA, id, mechanism, transcriptId: plan.transcriptId, moment, subject },
      split: splitOf(family),
      transcript: { family, ...text.about },
      input: clipped(whole, result),
      needs: text.needs,
      fire: text.fire && { ...text.fire, claim: claimDigest(plan.said!.claim) },
      ...verdict,
      groupId: plan.said ? now?.groupId : undefined,
      sampledFrom: plan.sampledFrom,
      labels: labels.map((label, at) => ({ ...label, ...text.notes[at] })),
      hindsight: text.hindsight,
      engine: { version: ENGINE_VERSION, settings: settingsStamp(options.settings ?? DEFAULT_SETTINGS) },
    };
    const [labelled, replayed] = [example.fire?.reason, fireIn(result, whole)?.reason];
    const cause = (): Change['cause'] =>
      labelled !== now?.reason ? 'engine' : reasonOf(plain) !== labelled ? 'context' : 'redaction';
    const change = labelled === replayed ? undefined : { id, cause: cause(), labelled, replayed };
    return { example, change, replacements: replacementsIn(example, redactor) };
  }

  return {
    event(event) {
      cutter.push(event);
      redactor?.learn(event);
    },
    close(info) {
      const { fires, cuts } = cutter.finish(info);
      for (const plan of planned) {
        const cut = cuts.get(plan.id);
        if (cut) onBuilt(cut === 'too-long' ? cut : build(plan, cut, info, fires.get(plan.id)));
      }
    },
  };
}

/** An imported example, on its way out again. Its text may not have been redacted, or not with these patterns. */
export function rebuild(imported: Example, redaction?: RedactionOptions): Built {
  const redactor = redaction && createRedactor(redaction);
  const { input, needs, hindsight, fire, transcript, labels } = imported;
  const notes = labels.map(({ reviewer, note, tag }) => ({ reviewer, note, tag }));
  const plain = { input, needs, hindsight, fire, transcript, notes };
  const { notes: redactedNotes, ...text } = redactor ? redactor.json(plain) : plain;
  const example: Example = {
    ...imported,
    ...text,
    fire: text.fire && { ...text.fire, claim: fire!.claim && claimDigest(fire!.claim) },
    transcript: text.transcript && { ...text.transcript, family: transcript!.family },
    labels: labels.map((label, at) => ({ ...label, ...redactedNotes[at] })),
  };
  const [labelled, replayed] = [fire?.reason, reasonOf(example)];
  const cause = labelled !== replayed && reasonOf(imported) === labelled ? 'redaction' : 'engine';
  const change = labelled === replayed ? undefined : ({ id: example.id, cause, labelled, replayed } as const);
  return { example, change, replacements: replacementsIn(example, redactor) };
}
