import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { grouped, plural } from '@/lib/model/text';
import { dismissReport, type ImportReport } from '@/lib/workspace';
import { Button, Callout, Panel } from '../components/kit';
import { useMore } from '../hooks/use-more';
import styles from './report.module.css';

function countsOf({ read, grown, alreadyHere, skipped }: ImportReport): [string, number][] {
  return [
    ['read', read.length],
    ['grown', grown.length],
    ['already here', alreadyHere.length],
    ['skipped', skipped.length],
  ];
}

export function reportSentence(report: ImportReport): string {
  const counts = countsOf(report).flatMap(([name, count]) => (count ? `${grouped(count)} ${name}` : []));
  if (report.problems.length) counts.push(plural(report.problems.length, 'problem'));
  const lead = report.stopped ? 'Import stopped' : 'Import done';
  const opened = report.opened.map(({ message }) => message);
  return [
    ...(counts.length || !opened.length ? [`${lead}: ${counts.join(', ') || 'nothing read'}.`] : []),
    ...opened,
  ].join(' ');
}

export function reportTone({ stopped, skipped, problems }: ImportReport): 'good' | 'warn' {
  return stopped || skipped.length || problems.length ? 'warn' : 'good';
}

const FIRST_LISTED = 50;

function Lines(props: { title: string; open?: boolean; lines: [where: string, what: string][] }): ReactElement | null {
  const [shown, more] = useMore(props.lines, FIRST_LISTED);
  if (!props.lines.length) return null;
  return (
    <details className={styles.lines} open={props.open}>
      <summary>
        {props.title} <span className="muted number">{grouped(props.lines.length)}</span>
      </summary>
      <ul>
        {shown.map(([where, what], at) => (
          <li key={at}>
            <code>{where}</code> <span className="muted">{what}</span>
          </li>
        ))}
      </ul>
      {more}
    </details>
  );
}

/** A folder holds many files that were never meant as transcripts, so a long list of those starts folded. */
const FEW = 8;

export function Report({ report }: { report: ImportReport }): ReactElement {
  const skipped = (unreadable: boolean): [string, string][] =>
    report.skipped
      .filter(({ cause }) => (cause === 'unreadable') === unreadable)
      .map(({ path, message }) => [path, message]);
  const foreign = skipped(false);
  return (
    <Panel
      title="Import report"
      actions={
        <Button variant="ghost" size="small" aria-label="Dismiss the report" onClick={dismissReport}>
          <X />
        </Button>
      }
    >
      {report.stopped && (
        <Callout tone="warn">
          The import {report.stopped === 'cancelled' ? 'was cancelled' : 'stopped early'}. What was read is kept. Import
          the same files again to go on from there.
        </Callout>
      )}
      <ul className={styles.counts}>
        {countsOf(report).map(([name, count]) => (
          <li key={name} data-none={!count}>
            <strong>{grouped(count)}</strong> {name}
          </li>
        ))}
      </ul>
      <Lines title="Opened" open lines={report.opened.map(({ path, message }) => [path, message])} />
      <Lines title="Skipped: could not be read" open lines={skipped(true)} />
      <Lines title="Skipped: not a transcript" open={foreign.length <= FEW} lines={foreign} />
      <Lines
        title="Problems in transcripts that were read"
        open={report.problems.length <= FEW}
        lines={report.problems.map(({ path, line, message }) => [line ? `${path}, line ${line}` : path, message])}
      />
      <Lines title="Already here, or in this import twice" lines={report.alreadyHere.map((path) => [path, ''])} />
      <Lines
        title="Types of record that no reader knows"
        lines={[...report.unknownRecords].map(([type, count]) => [type, `${plural(count, 'record')} passed over`])}
      />
    </Panel>
  );
}
