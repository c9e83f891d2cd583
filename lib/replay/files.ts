import { readBundle, type ReadOptions } from '../formats';
import type { InputFile, Skipped } from '../formats/format';
import { startReplay } from './replay';
import type { ReplayOptions, ReplayResult } from './types';

/** Reads one bundle of files and replays each transcript in it as it streams by. Returns the files that gave none. */
export function replayBundle(
  files: readonly InputFile[],
  onResult: (result: ReplayResult) => void | Promise<void>,
  options: ReplayOptions & ReadOptions = {},
): Promise<Skipped[]> {
  return readBundle(
    files,
    (head) => {
      const run = startReplay(head, options);
      return { events: run.pushAll, close: (info) => onResult(run.finish(info)) };
    },
    options,
  );
}
