import Link from 'next/link';
import type { ReactElement } from 'react';
import { OUTCOMES, type Outcome } from '@/lib/model/words';
import { grouped } from '@/lib/model/text';
import { OutcomeBadge } from '../components/badges';
import { LinkButton, Panel } from '../components/kit';
import { useSteadyRows } from '../components/steady-rows';
import { href } from '../hooks/use-query';
import { percent, Table, TableRow } from './figures';
import styles from './results.module.css';

export function ChecksRead(): ReactElement {
  const { transcripts } = useSteadyRows();
  const count = (outcome: Outcome): number => transcripts.reduce((sum, { outcomes }) => sum + outcomes[outcome], 0);
  const all = transcripts.reduce((sum, { counts }) => sum + counts.checks, 0);
  const unread = new Map<string, { runs: number; transcriptId: string }>();
  for (const { info, unread: own } of transcripts) {
    for (const [key, runs] of Object.entries(own))
      unread.set(key, { runs: runs + (unread.get(key)?.runs ?? 0), transcriptId: info.id });
  }
  const commonest = [...unread].sort(([, a], [, b]) => b.runs - a.runs).slice(0, 6);
  return (
    <Panel
      title="Checks read"
      description={
        all
          ? `The outcome of ${percent(1 - count('unknown') / all)} of ${grouped(all)} check runs was read. An unread check never fires.`
          : 'No check was found in these transcripts.'
      }
      actions={<LinkButton href="/settings/">Add your own checks</LinkButton>}
    >
      <p className="row">
        {OUTCOMES.filter(count).map((outcome) => (
          <span key={outcome} className="number">
            <OutcomeBadge outcome={outcome} /> {grouped(count(outcome))}
          </span>
        ))}
      </p>
      {commonest.length > 0 && (
        <Table label="Unread checks" heads={['Most often unread', 'Runs']}>
          {commonest.map(([key, { runs, transcriptId }]) => (
            <TableRow
              key={key}
              head={<code>{key}</code>}
              cells={[
                <Link
                  key="runs"
                  className={styles.opens}
                  title="Open one in the replay"
                  href={href('/replay/', { t: transcriptId, unread: key })}
                  prefetch={false}
                >
                  {runs}
                </Link>,
              ]}
            />
          ))}
        </Table>
      )}
    </Panel>
  );
}
