import { messageOf } from '../../model/text';
import type { ImportReport, Listed } from '../api';
import { openWorkspace } from '../open';
import { notify, useWorkspace } from '../state';
import { askToPersist } from '../storage/persistence';

let queue: Promise<unknown> = Promise.resolve();
let stop = new AbortController();

/**
 * Imports transcripts, archives and Doubletake's own files, after any import that is under way. Give a function
 * where listing the files takes time. Progress and the report show by themselves.
 */
export function importFiles(files: Listed): Promise<ImportReport> {
  const { signal } = stop;
  const turn = queue.then(async () => {
    useWorkspace.setState({ importing: { bytes: 0, totalBytes: 0, transcripts: 0 }, report: undefined });
    try {
      const [{ runImport }] = await Promise.all([import('./run'), openWorkspace()]);
      askToPersist();
      const report = await runImport(files, signal);
      useWorkspace.setState({ report, importing: undefined });
      return report;
    } catch (error) {
      notify(`The import could not start. Reload the page, then try again. ${messageOf(error)}`, 'error');
      throw error;
    } finally {
      useWorkspace.setState({ importing: undefined });
    }
  });
  queue = turn.catch(() => {});
  return turn;
}

/** Stops this import and any that wait. What has been stored stays. */
export function cancelImport(): void {
  stop.abort();
  stop = new AbortController();
}

export function dismissReport(): void {
  useWorkspace.setState({ report: undefined });
}
