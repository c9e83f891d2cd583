import type { Plan, Planned } from '../../datasets/eval-set/plan';
import type { ExportReport } from '../../datasets/eval-set/report';
import type { RedactionOptions } from '../../datasets/redaction';
import type { Written } from '../../datasets/writers';
import type { SetFormat } from '../../datasets/writers/about';
import { groupBy } from '../../model/lists';
import { replayInputs } from '../inputs';
import { Pool } from '../pool';
import type { OnShare } from '../sources';
import { useWorkspace } from '../state';
import { allHoldings, sweep } from '../sweep';
import type { Made } from './building';
import { startJobs, withJobs } from './session';

export interface PreparedSet {
  report: ExportReport;
  write(format: SetFormat): Promise<Written>;
}

interface Preparing {
  signal: AbortSignal;
  onShare: OnShare;
}

const IMPORTED_AT_A_TIME = 20;

async function buildInPool(
  planned: readonly Planned[],
  redaction: RedactionOptions | undefined,
  take: (made: Made[]) => Promise<void>,
  { signal, onShare }: Preparing,
): Promise<void> {
  const inputs = replayInputs(useWorkspace.getState());
  const byTranscript = groupBy(planned, ({ transcriptId }) => transcriptId);
  const holdings = (await allHoldings()).filter(({ id }) => byTranscript.has(id));
  const inSource = groupBy(holdings, ({ sourceId }) => sourceId);
  const plannedIn = (sourceIds: string[]): Planned[] =>
    sourceIds.flatMap((sourceId) => inSource.get(sourceId)!.flatMap(({ id }) => byTranscript.get(id)!));
  await Pool.run(
    (pool) =>
      sweep(
        pool,
        holdings,
        (engine, ids, onOwnShare) =>
          withJobs(engine, (jobs) => jobs.buildExamples(plannedIn(ids), inputs, redaction, onOwnShare)),
        take,
        (done, total) => onShare(total && done / total),
      ).then(() => pool.dismiss()),
    signal,
  );
}

/** Builds the examples, and has a worker hold them until `signal` aborts. */
export async function prepareSet(
  { planned, imported, leftOut }: Plan,
  redaction: RedactionOptions | undefined,
  { signal, onShare }: Preparing,
): Promise<PreparedSet> {
  const run = startJobs(signal);
  const total = planned.length + imported.length;
  const preparing = { signal, onShare: (share: number) => onShare((share * planned.length) / total) };
  await buildInPool(planned, redaction, (made) => run((jobs) => jobs.hold(made)), preparing);
  for (let at = 0; at < imported.length; at += IMPORTED_AT_A_TIME) {
    onShare((planned.length + at) / total);
    await run((jobs) => jobs.holdImported(imported.slice(at, at + IMPORTED_AT_A_TIME), redaction));
  }
  const report = await run((jobs) => jobs.closeSet(total, leftOut, redaction));
  return { report, write: (format) => run((jobs) => jobs.writeHeld(format)) };
}
