import { messageOf } from '../../model/text';
import type { Carries } from '../../model/transcript';
import { fields, name, objects, string, type Fields } from '../common/fields';
import type { DocumentFormat, Format, RecordFormat, RunWriter } from '../format';
import { eventsOf, typeOf } from './events';

const TRANSCRIPT_SCHEMA = 'doubletake.transcript/1';

const CARRIES = { exitCodes: true, thinking: true, times: true, prompts: true, stops: true };
const ABOUT = { id: 'doubletake', name: 'Custom agent', carries: CARRIES };

function isHeader(value: unknown): boolean {
  return string(fields(value).schema)?.startsWith('doubletake.transcript/') ?? false;
}

function carriedBy(events: Fields[]): Carries {
  const has = (type: string): boolean => events.some((event) => typeOf(event) === type);
  return {
    exitCodes: events.some((event) => (event.exitCode ?? undefined) !== undefined),
    thinking: has('thinking'),
    times: events.some((event) => event.at),
    prompts: has('prompt'),
    stops: has('stop'),
  };
}

function describe(header: Fields, shown: Partial<Carries>, run: RunWriter): void {
  const carries = { ...shown };
  for (const key of Object.keys(CARRIES) as (keyof typeof CARRIES)[]) {
    const stated = fields(header.carries)[key];
    if (typeof stated === 'boolean') carries[key] = stated;
  }
  const { passed, score, source } = fields(header.hiddenTests);
  const scored = typeof score === 'number' ? { score } : {};
  run.describe({
    nativeId: name(header.id),
    title: name(header.title),
    task: name(header.task),
    project: name(header.project),
    agent: name(header.agent),
    model: name(header.model),
    cwd: name(header.cwd),
    persistentShell: typeof header.persistentShell === 'boolean' ? header.persistentShell : undefined,
    example: header.example === true || undefined,
    hiddenTests:
      typeof passed === 'boolean' ? { passed, ...scored, source: name(source) ?? 'the transcript' } : undefined,
    carries,
  });
}

function write(event: Fields, number: number, run: RunWriter): void {
  try {
    const drafts = eventsOf(event, `event-${number}`);
    if (drafts.length === 0) run.unknown(name(event.type) ?? '(no type)');
    for (const draft of drafts) run.emit(draft);
  } catch (error) {
    run.problem(`Event ${number} was left out: ${messageOf(error)}.`);
  }
}

const whole: DocumentFormat = {
  ...ABOUT,
  shape: 'document',
  // It takes a header of another version too, so as to refuse it by name.
  recognise: (value) => isHeader(value) && ('events' in fields(value) || fields(value).schema !== TRANSCRIPT_SCHEMA),
  read(value, startRun) {
    if (value.schema !== TRANSCRIPT_SCHEMA) {
      throw new Error(`It is ${name(value.schema)}, and this version reads ${TRANSCRIPT_SCHEMA}. Update Doubletake.`);
    }
    if (!Array.isArray(value.events)) throw new Error('Its "events" must be a list.');
    const run = startRun();
    describe(value, carriedBy(objects(value.events)), run);
    value.events.forEach((event, index) => write(fields(event), index + 1, run));
  },
};

const lines: RecordFormat<{ events: number }> = {
  ...ABOUT,
  shape: 'records',
  recognise: (records) => records.some((record) => isHeader(record) && !whole.recognise(record)),
  start: () => ({ events: 0 }),
  read(state, record, run) {
    // A later header adds what was not known at the start, such as the hidden tests' result.
    if (isHeader(record)) describe(record, state.events === 0 ? CARRIES : {}, run);
    else write(record, ++state.events, run);
  },
};

export const DOUBLETAKE_FORMATS: Format[] = [whole, lines];
