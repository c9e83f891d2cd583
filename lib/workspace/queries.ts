import { inRuns } from '../model/lists';
import type { Settings } from '../model/settings';
import type { FireRow } from '../model/summary';
import type { PackedQuestions } from '../replay/packed-questions';
import { exampleIdOf } from './examples';
import { replayInputs } from './inputs';
import { Pool } from './pool';
import { SharedRows } from './shared-rows';
import { useWorkspace } from './state';
import { allHoldings, bySource, eventsIn, sweep, type TaskOptions } from './sweep';

// Each of these reads every stored transcript again, in workers, and stores nothing.

/** The fires that the workspace would have under other settings. */
export async function previewSettings(
  settings: Settings,
  { onProgress, signal }: TaskOptions = {},
): Promise<FireRow[]> {
  const inputs = { ...replayInputs(useWorkspace.getState()), settings };
  const holdings = await allHoldings();
  const fires = new SharedRows<FireRow>((row) => row.id);
  const take = (found: [string, FireRow[]][]): void => found.forEach(([id, rows]) => fires.set(id, rows));
  await Pool.run(
    (pool) =>
      sweep(pool, holdings, (engine, ids, onShare) => engine.previewSources(ids, inputs, onShare), take, onProgress),
    signal,
  );
  // An imported example keeps the fire that it was labelled with.
  const imported = useWorkspace.getState().fires.filter(({ transcriptId }) => exampleIdOf(transcriptId));
  return fires.list(holdings.map(({ id }) => id)).concat(imported);
}

/** Enough to raise about twice the questions that the default budget covers. */
const EVENTS_A_ROUND = 30_000;

export interface QuestionRound {
  /** Answered questions and repeats are among them. */
  questions: PackedQuestions;
  /** How many transcripts are left for later rounds. */
  unread: number;
}

/** What the mechanisms would ask a model, some transcripts at a time. A caller that has enough can stop. */
export async function* questionRounds({ onProgress, signal }: TaskOptions = {}): AsyncIterable<QuestionRound> {
  const inputs = replayInputs(useWorkspace.getState());
  const all = await allHoldings();
  const total = eventsIn(all);
  let [read, unread] = [0, all.length];
  for (const round of inRuns(bySource(all), eventsIn, EVENTS_A_ROUND)) {
    const holdings = round.flat();
    const asked = new Map<string, PackedQuestions>();
    const take = (found: [string, PackedQuestions][]): void => found.forEach(([id, pieces]) => asked.set(id, pieces));
    const report = (done: number): void => onProgress?.(read + done, total);
    await Pool.run(
      (pool) => sweep(pool, holdings, (engine, ids, onShare) => engine.askSources(ids, inputs, onShare), take, report),
      signal,
    );
    read += eventsIn(holdings);
    unread -= holdings.length;
    yield { questions: holdings.flatMap(({ id }) => asked.get(id) ?? []), unread };
  }
}

/** Gives the ids of the transcripts in which some event holds this text, as it finds them. */
export async function searchTranscripts(
  text: string,
  onFound: (ids: string[]) => void,
  { onProgress, signal }: TaskOptions,
): Promise<void> {
  const holdings = await allHoldings();
  await Pool.run(
    (pool) =>
      sweep(pool, holdings, (engine, ids, onShare) => engine.searchSources(ids, text, onShare), onFound, onProgress),
    signal,
  );
}
