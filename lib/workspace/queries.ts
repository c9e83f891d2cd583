import type { Question } from '../model/question';
import type { Settings } from '../model/settings';
import type { FireRow } from '../model/summary';
import { exampleIdOf } from './examples';
import { replayInputs } from './inputs';
import { Pool } from './pool';
import { SharedRows } from './shared-rows';
import { useWorkspace } from './state';
import { allHoldings, sweep, type TaskOptions } from './sweep';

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

/** What the mechanisms would ask a model, each question once, answered ones included. */
export async function collectQuestions({
  transcriptIds,
  onProgress,
  signal,
}: TaskOptions & { transcriptIds?: readonly string[] } = {}): Promise<Question[]> {
  const inputs = replayInputs(useWorkspace.getState());
  const chosen = transcriptIds && new Set(transcriptIds);
  const holdings = (await allHoldings()).filter(({ id }) => chosen?.has(id) ?? true);
  const asked = new Map<string, Question[]>();
  const take = (found: [string, Question[]][]): void => found.forEach(([id, questions]) => asked.set(id, questions));
  await Pool.run(
    (pool) =>
      sweep(pool, holdings, (engine, ids, onShare) => engine.askSources(ids, inputs, onShare), take, onProgress),
    signal,
  );
  const inOrder = holdings.flatMap(({ id }) => asked.get(id) ?? []);
  return [...new Map(inOrder.map((question) => [question.id, question])).values()];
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
