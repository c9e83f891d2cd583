import { proxy } from 'comlink';
import { messageOf } from '../../model/text';
import type { ImportProgress, ImportReport, IncomingFile, Listed } from '../api';
import { inBatches } from '../batches';
import { breathe } from '../breathe';
import { announceListings, loadCatalogue, showCatalogueInSteps } from '../catalogue';
import { replayInputs } from '../inputs';
import { Pool, WorkerDied } from '../pool';
import { refresh } from '../refresh';
import { notify, useWorkspace } from '../state';
import { explainFailure } from '../storage/failure';
import { tellOtherTabs } from '../tabs';
import type { Bundle, OwnFile, Step } from './messages';
import { planImport } from './plan';
import { Tally } from './tally';

const BATCH_BYTES = 8_000_000;
const PROGRESS_EVERY_MS = 100;

class Import {
  readonly tally = new Tally();
  private readonly own: OwnFile[] = [];
  private bytes = 0;
  private totalBytes = 0;
  private shownAt = 0;

  constructor(private readonly signal: AbortSignal) {}

  async run(files: readonly IncomingFile[]): Promise<void> {
    const { report } = this.tally;
    const { toRead, unchanged } = await planImport(files, this.signal);
    for (const { path, transcriptIds, skipped } of unchanged) {
      transcriptIds.forEach(() => report.alreadyHere.push(path));
      for (const file of skipped) report.skipped.push(file);
    }
    this.totalBytes += toRead.reduce((sum, { size }) => sum + size, 0);
    const batches = inBatches(toRead, ({ size }) => size, BATCH_BYTES);
    await Pool.run((pool) => pool.each(batches, (batch) => this.read(pool, batch, true)), this.signal);
    await showCatalogueInSteps();
    // The screens count every row now. The report is drawn in a task of its own.
    await breathe();
    for (const file of this.own.splice(0)) await this.open(file);
  }

  private async open(file: OwnFile): Promise<void> {
    const { report } = this.tally;
    const { path } = file;
    const { openOwnFile } = await import('./own-files');
    let running = true;
    // Shares come on a channel of their own, so the last of them can follow the result.
    const onProgress = (share: number): void => void (running && this.show({ path, percent: Math.round(share * 100) }));
    this.shownAt = 0;
    onProgress(0);
    const opened = await openOwnFile(file, { signal: this.signal, onProgress })
      .catch((error: unknown) => {
        this.signal.throwIfAborted();
        report.skipped.push({ path, cause: 'unreadable', message: messageOf(error) });
      })
      .finally(() => (running = false));
    if (opened) report.opened.push({ path, message: opened.message });
    if (opened?.files) await this.run(opened.files);
  }

  private async read(pool: Pool, bundles: Bundle[], firstTry: boolean): Promise<void> {
    try {
      const onStep = proxy((step: Step) => this.take(step));
      await pool.call((engine) => engine.importBundles(bundles, replayInputs(useWorkspace.getState()), onStep));
    } catch (error) {
      if (!(error instanceof WorkerDied)) throw error;
      // Each goes again alone, so that a file which kills its worker costs only itself.
      if (firstTry) for (const bundle of bundles) await this.read(pool, [bundle], false);
      else {
        const message = 'The worker that was reading it stopped, twice. Close other tabs, then import it again.';
        this.tally.report.skipped.push({ path: bundles[0]!.files[0]!.path, cause: 'unreadable', message });
      }
    }
  }

  private async take({ bytes, admitted, skipped, own }: Step): Promise<void> {
    for (const transcript of admitted) this.tally.add(transcript);
    for (const file of skipped) this.tally.report.skipped.push(file);
    this.own.push(...own);
    this.bytes = Math.min(this.bytes + bytes, this.totalBytes);
    this.show();
    await announceListings(admitted.map(({ id }) => id));
  }

  private show(opening?: ImportProgress['opening']): void {
    if (performance.now() - this.shownAt <= PROGRESS_EVERY_MS || this.signal.aborted) return;
    this.shownAt = performance.now();
    const { bytes, totalBytes, tally } = this;
    useWorkspace.setState({ importing: { bytes, totalBytes, transcripts: tally.transcripts, opening } });
  }
}

export async function runImport(listed: Listed, signal: AbortSignal): Promise<ImportReport> {
  const running = new Import(signal);
  const { report } = running.tally;
  try {
    await running.run(Array.isArray(listed) ? listed : await listed(signal, (file) => report.skipped.push(file)));
  } catch (error) {
    report.stopped = signal.aborted ? 'cancelled' : 'failed';
    if (!signal.aborted) notify(`The import stopped. ${explainFailure(error)}`, 'error');
    // A worker may have been ended between storing a batch and saying so.
    await loadCatalogue().catch(() => {});
    tellOtherTabs({ kind: 'everything' });
  }
  // The settings may have changed meanwhile.
  if (report.read.length || report.grown.length) void refresh();
  report.skipped.sort((a, b) => (a.path < b.path ? -1 : 1));
  return report;
}
