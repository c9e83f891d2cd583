import { readBundle, type ReadOptions } from '../../formats';
import { finder } from '../../model/event-texts';
import { itemsOf } from '../../model/packed-list';
import type { FireRow } from '../../model/summary';
import type { BatchSink, TranscriptHead, TranscriptInfo, TranscriptSink } from '../../model/transcript';
import { QuestionPacker, type PackedQuestions } from '../../replay/packed-questions';
import { fireRow } from '../../replay/rows';
import { streamReplay } from '../../replay/stream';
import type { Keeper } from '../../replay/types';
import { stampFor, type ReplayInputs } from '../inputs';
import { inShares, readSource, type OnShare, type Source } from '../sources';
import { storedInputs } from '../stored-input';
import { library, type Holding, type Staged } from '../storage/library';
import type { Arrival } from './admit';
import { store } from './arrivals';
import { replaceCached, toCached, type Replayed } from './cache';
import { recollection } from './memory';
import { readRuns, replayOptions, type Run, type RunOptions } from './runs';

// Jobs on sources that are in storage already.

type OnHeld = (run: Run, holding: Holding) => void;

/** Goes by place, since a newer reader may give the same run another id. */
function holdingOf(info: TranscriptInfo, holdings: readonly Holding[]): Holding | undefined {
  return holdings.find(({ path, ordinal }) => path === info.path && ordinal === info.ordinal);
}

type OnBytes = ReadOptions['onBytes'];

async function startReading(sourceIds: string[], onShare: OnShare): Promise<{ sources: Source[]; onBytes: OnBytes }> {
  const sources = (await Promise.all(sourceIds.map(readSource))).filter((source) => source !== undefined);
  const files = sources.flatMap((source) => source.files);
  return { sources, onBytes: inShares(files, onShare) };
}

async function replaySource(
  { files, holdings }: Source,
  options: RunOptions,
  onHeld: OnHeld,
  onBytes?: OnBytes,
): Promise<void> {
  await readRuns(storedInputs(files), options, {
    onBytes,
    onRun(run) {
      const holding = holdingOf(run.result.summary.info, holdings);
      if (holding) onHeld(run, holding);
    },
  });
}

interface Ready {
  source: Source;
  options: RunOptions;
  /** By transcript: the signature of what the gate may recall in it. */
  signatures: Map<string, string>;
  onBytes: OnBytes;
}

async function* readyToReplay(sourceIds: string[], inputs: ReplayInputs, onShare: OnShare): AsyncIterable<Ready> {
  const { sources, onBytes } = await startReading(sourceIds, onShare);
  const recollections = await Promise.all(sources.map(({ holdings }) => recollection(holdings.map(({ id }) => id))));
  for (const [at, source] of sources.entries()) {
    const { history, signatures } = recollections[at]!;
    yield { source, options: await replayOptions(inputs, history), signatures, onBytes };
  }
}

async function replaySources(
  sourceIds: string[],
  inputs: ReplayInputs,
  onShare: OnShare,
  onHeld: (run: Run, holding: Holding, recalled: string) => void,
): Promise<void> {
  for await (const { source, options, signatures, onBytes } of readyToReplay(sourceIds, inputs, onShare)) {
    await replaySource(source, options, (run, holding) => onHeld(run, holding, signatures.get(holding.id)!), onBytes);
  }
}

/** Makes the cache of these sources again. Returns the ids of the transcripts that it stored. */
export async function refreshSources(sourceIds: string[], inputs: ReplayInputs, onShare: OnShare): Promise<string[]> {
  const stamp = stampFor(inputs);
  const fresh: Replayed[] = [];
  await replaySources(sourceIds, inputs, onShare, (run, holding, recalled) => {
    fresh.push({ holding, cached: toCached(run, stamp, recalled) });
  });
  return replaceCached(fresh);
}

export async function previewSources(
  sourceIds: string[],
  inputs: ReplayInputs,
  onShare: OnShare,
): Promise<[string, FireRow[]][]> {
  const rows: [string, FireRow[]][] = [];
  await replaySources(sourceIds, inputs, onShare, ({ result }, { id }) => {
    rows.push([id, Array.from(itemsOf(result.fires), (fire) => fireRow(fire, id))]);
  });
  return rows;
}

/** What the mechanisms would ask a model about each transcript in these sources. */
export async function askSources(
  sourceIds: string[],
  inputs: ReplayInputs,
  onShare: OnShare,
): Promise<[string, PackedQuestions][]> {
  const asked: [string, PackedQuestions][] = [];
  for await (const { source, options, onBytes } of readyToReplay(sourceIds, inputs, onShare)) {
    const open = (head: TranscriptHead): BatchSink => {
      const packer = new QuestionPacker();
      const keeper: Keeper = { questions: (questions) => packer.add(questions) };
      const replay = streamReplay(head, { ...options, questions: true, lean: true }, keeper);
      return {
        events: replay.pushAll,
        close(info) {
          replay.finish(info);
          const holding = holdingOf(info, source.holdings);
          if (holding) asked.push([holding.id, packer.finish()]);
        },
      };
    };
    await readBundle(storedInputs(source.files), open, { onBytes });
  }
  return asked;
}

/** The ids of the transcripts in these sources that hold this text. */
export async function searchSources(sourceIds: string[], text: string, onShare: OnShare): Promise<string[]> {
  const holdsText = finder(text);
  const ids: string[] = [];
  const { sources, onBytes } = await startReading(sourceIds, onShare);
  for (const source of sources) {
    const open = (): TranscriptSink => {
      let found = false;
      return {
        event: (event) => void (found ||= holdsText(event)),
        close(info) {
          const holding = found && holdingOf(info, source.holdings);
          if (holding) ids.push(holding.id);
        },
      };
    };
    await readBundle(storedInputs(source.files), open, { onBytes });
  }
  return ids;
}

/** Merges the sources of a committed restore into the workspace, by the same rules as an import. */
export async function admitStaged(batch: Staged[], inputs: ReplayInputs): Promise<string[]> {
  const [options, stamp] = [await replayOptions(inputs), stampFor(inputs)];
  const arrivals: Arrival[] = [];
  for (const { sourceId, holdings } of batch) {
    const files = (await (await library()).get('sources', sourceId)) ?? [];
    const runs: Arrival['runs'] = [];
    await replaySource({ files, holdings }, options, (run, { id }) =>
      runs.push({ ...toCached(run, stamp), heldAs: id }),
    );
    arrivals.push({ sourceId, files, runs, skipped: [], staged: true });
  }
  return (await store(arrivals, inputs)).map(({ id }) => id);
}
