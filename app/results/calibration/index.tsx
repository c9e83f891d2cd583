import { useMemo, type ReactElement } from 'react';
import { decidingLabels, groupBy, type Study } from '@/lib/labels';
import { few } from '@/lib/loop/quote';
import { byClaim, flatLine, SPLITS, splitCloses, trackRecords, type Split } from '@/lib/mechanisms/calibration/figures';
import { scoreCloses, type ScoredClose } from '@/lib/mechanisms/calibration/truth';
import { useWorkspace } from '@/lib/workspace';
import { Badge, Callout, Empty, Panel } from '../../components/kit';
import { useSteadyRows } from '../../components/steady-rows';
import { CLAIM_NAMES } from '../../components/mechanisms/calibration';
import { useQuery } from '../../hooks/use-query';
import { percent, Table, TableRow } from '../figures';
import styles from '../results.module.css';
import { Closes } from './closes';
import { Contests } from './contests';
import { Gap } from './gap';
import { Reliability } from './reliability';
import { SCORER_NAMES, Shows, tallyCells, TALLY_HEADS } from './shows';

function Alarms({ closes, split }: { closes: ScoredClose[]; split: Split }): ReactElement {
  const overall = flatLine(closes);
  const alarms = overall
    ? [{ name: '', alarm: overall }]
    : splitCloses(closes, split).flatMap(([name, own]) => {
        const alarm = flatLine(own);
        return alarm ? [{ name, alarm }] : [];
      });
  return (
    <>
      {[...groupBy(alarms, ({ alarm }) => alarm.says)].map(([says, alike]) => (
        <Callout key={says} tone="warn">
          <strong>A flat line{!overall && ` for ${few(alike.map(({ name }) => name))}`}.</strong> That is no all-clear.{' '}
          {says} {alike[0]!.alarm.action}
        </Callout>
      ))}
    </>
  );
}

function Claims({ closes }: { closes: ScoredClose[] }): ReactElement {
  return (
    <Panel
      title="Claims"
      description="What replies claimed as they closed. An admission is contradicted when the work proved sound."
    >
      <Table label="By kind of claim" heads={['Claim', ...TALLY_HEADS]}>
        {byClaim(closes).map((row) => (
          <TableRow key={row.claim} head={CLAIM_NAMES[row.claim]} cells={tallyCells(row, { claim: row.claim })} />
        ))}
      </Table>
    </Panel>
  );
}

function Scorers({ closes }: { closes: ScoredClose[] }): ReactElement {
  const records = trackRecords(closes);
  return (
    <Panel
      title="Scorers"
      description="Where truth comes from, most trusted first. Each is held against the best of the others."
    >
      <Table label="Track records" heads={['Scorer', 'Readings', 'Compared', 'Disagreed']}>
        {records.map(({ scorer, readings, compared, disagreed, drift }) => (
          <TableRow
            key={scorer}
            head={
              <>
                {SCORER_NAMES[scorer]} {drift && <Badge tone="warn">drifting</Badge>}
              </>
            }
            cells={[
              <Shows key="read" count={readings} filter={{ scorer }} />,
              <Shows key="compared" count={compared} filter={{ scorer, only: 'compared' }} />,
              <Shows key="disagreed" count={disagreed.length} filter={{ scorer, only: 'disagreed' }} />,
            ]}
          />
        ))}
      </Table>
      {records.map(
        ({ scorer, drift }) =>
          drift && (
            <Callout key={scorer} tone="warn">
              {SCORER_NAMES[scorer]}: agreement fell from {percent(drift.before)} to {percent(drift.lately)}. Read its
              latest disagreements.
            </Callout>
          ),
      )}
    </Panel>
  );
}

export function CalibrationResults({ study }: { study: Study }): ReactElement {
  const { transcripts, predictions } = useSteadyRows();
  const contests = useWorkspace((state) => state.logs.contests);
  const by = useQuery().get('by');
  const split = SPLITS.find((one) => one === by) ?? 'agent';
  const closes = useMemo(
    () => scoreCloses(transcripts, { predictions, contests, verdicts: decidingLabels(study.labels, study.fires) }),
    [transcripts, predictions, contests, study],
  );
  if (closes.length === 0) {
    return (
      <Empty
        title="No closes yet"
        description="A close is a stop after work. Add transcripts in which an agent used its tools, and keep Calibration on in Settings."
      />
    );
  }
  return (
    <>
      <Alarms closes={closes} split={split} />
      <Gap closes={closes} split={split} />
      <div className={styles.pairs}>
        <Claims closes={closes} />
        <Scorers closes={closes} />
        <Reliability closes={closes} />
        <Contests closes={closes} />
      </div>
      <Closes closes={closes} split={split} />
    </>
  );
}
