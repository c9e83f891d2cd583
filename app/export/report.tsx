import Link from 'next/link';
import type { ReactElement } from 'react';
import type { Change } from '@/lib/datasets/eval-set/build';
import type { LeftOut } from '@/lib/datasets/eval-set/plan';
import type { ExportReport } from '@/lib/datasets/eval-set/report';
import { groupBy } from '@/lib/labels';
import { plural } from '@/lib/model/text';
import { AUDIT_VERDICTS, FIRE_VERDICTS } from '@/lib/model/words';
import { Callout } from '../components/kit';
import { href } from '../hooks/use-query';
import { Replacements } from './replacements';
import styles from './export.module.css';

const VERDICTS = [...FIRE_VERDICTS, ...AUDIT_VERDICTS];

const LEFT_OUT: Record<keyof LeftOut, string> = {
  unsure: 'unsure',
  disputed: 'in dispute',
  outdated: 'whose fire now claims something else',
  modelOnly: 'labelled only by a model',
  noTranscript: 'whose transcript is not here',
  tooLong: 'too far into a very long turn',
};

const CAUSES: Record<Change['cause'], string> = {
  engine: 'the engine or the settings have changed since the label',
  context: 'the fire rests on more than its turn',
  redaction: 'redaction changed what the fire rests on',
};

/** A longer address would be refused by some file hosts. */
const MOST_LINKED = 300;

export function LeftOutNote({ leftOut }: { leftOut: LeftOut }): ReactElement | null {
  const causes = (Object.keys(LEFT_OUT) as (keyof LeftOut)[]).filter((cause) => leftOut[cause]);
  if (!causes.length) return null;
  return (
    <Callout>
      Left out: {causes.map((cause) => `${leftOut[cause]} ${LEFT_OUT[cause]}`).join(', ')}.{' '}
      {leftOut.disputed > 0 && (
        <Link prefetch={false} href="/review/?queue=disagreements">
          Settle the disagreements
        </Link>
      )}
    </Callout>
  );
}

function Changes({ changes }: { changes: Change[] }): ReactElement {
  if (!changes.length)
    return <Callout tone="good">Every example was replayed, and gives the fire that it records.</Callout>;
  return (
    <Callout tone="warn">
      {plural(changes.length, 'example does', 'examples do')} not replay to the recorded fire. They are still exported.
      <ul className={styles.causes}>
        {[...groupBy(changes, ({ cause }) => cause)].map(([cause, alike]) => (
          <li key={cause}>
            <Link
              prefetch={false}
              href={href('/review/', {
                ids: alike
                  .slice(0, MOST_LINKED)
                  .map(({ id }) => id)
                  .join(','),
              })}
            >
              {plural(alike.length, 'example')}
            </Link>
            : {CAUSES[cause]}.
          </li>
        ))}
      </ul>
    </Callout>
  );
}

interface Props {
  report: ExportReport;
  /** Absent while the report is of earlier choices. */
  preview?: string;
  redacted: boolean;
}

export function Report({ report, preview, redacted }: Props): ReactElement {
  return (
    <div className="stack" aria-busy={preview === undefined}>
      <table className="table" aria-label="Examples by split and verdict">
        <thead>
          <tr>
            <th>Split</th>
            {[...VERDICTS, 'all'].map((verdict) => (
              <th key={verdict} className={`number ${styles.verdict}`}>
                {verdict}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {report.counts.map(([split, counts]) => (
            <tr key={split}>
              <th scope="row">{split}</th>
              {VERDICTS.map((verdict) => (
                <td key={verdict} className={counts[verdict] ? 'number' : 'number muted'}>
                  {counts[verdict] ?? 0}
                </td>
              ))}
              <td className="number">{Object.values(counts).reduce((sum, count) => sum + count, 0)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted">
        Runs of one task always share a split.
        {report.clipped > 0 && ` Long text is clipped in ${plural(report.clipped, 'example')}.`}
        {report.modelLabelled > 0 && ` ${plural(report.modelLabelled, 'example is', 'examples are')} model-labelled.`}
      </p>
      <LeftOutNote leftOut={report.leftOut} />
      <Changes changes={report.changes} />
      {redacted ? (
        <Replacements replacements={report.replacements} />
      ) : (
        <Callout tone="warn">Redaction is off. The file will hold any keys and names that the transcripts do.</Callout>
      )}
      <details className={styles.fold} open>
        <summary>Start of the file</summary>
        <pre className={styles.preview} tabIndex={0} role="region" aria-label="Start of the file">
          {preview}
        </pre>
      </details>
    </div>
  );
}
