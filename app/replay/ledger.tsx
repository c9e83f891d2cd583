import { useMemo, type ReactElement, type ReactNode } from 'react';
import type { Check } from '@/lib/model/check';
import { citeCheck, citeEdit } from '@/lib/model/cite';
import type { OpenTranscript } from '@/lib/workspace/api';
import type { Row } from '@/lib/workspace/outline';
import { Evidence } from '../components/fire/evidence';
import { GateDecision } from '../components/mechanisms/gate';
import { useMore } from '../hooks/use-more';
import { Reading } from './reading';
import styles from './replay.module.css';
import type { Layout } from './rows';

const MOST_LISTED = 20;
/** About as many as a tall window shows. Each adds a millisecond to a jump. */
const FIRST_READINGS = 6;

export function Part({ title, count, children }: { title: string; count?: number; children: ReactNode }): ReactElement {
  return (
    <section className={styles.part} aria-label={title}>
      <h3 className="eyebrow">
        {title}
        {count !== undefined && <span className="push">{count || 'none'}</span>}
      </h3>
      {count !== 0 && children}
    </section>
  );
}

interface LedgerProps {
  transcriptId: string;
  transcript: OpenTranscript;
  layout: Layout;
  row: Row;
  /** The last event that the row shows. */
  through: number;
  onOpen(moment: string): void;
}

/** The ledger as it stood at the cursor. */
export function Ledger({ transcriptId, transcript, layout, row, through, onOpen }: LedgerProps): ReactElement {
  const { turn } = row;
  const ledgerAt = useMemo(() => layout.ledgerOf(turn), [layout, turn]);
  const { failures, stale, unchecked, latest } = useMemo(() => ledgerAt(through), [ledgerAt, through]);
  const named = (checks: Check[]): ReactElement => (
    <Evidence
      citations={checks.slice(-MOST_LISTED).map((check) => ({ ...citeCheck(check), lines: [], why: '' }))}
      narrow
      onOpen={onOpen}
    />
  );
  const readings = (checks: Check[]): ReactElement[] =>
    checks.map((check) => (
      <Reading
        key={`${check.moment} ${check.position}`}
        check={check}
        transcriptId={transcriptId}
        applied={transcript.corrections}
        onOpen={onOpen}
      />
    ));
  const earlier = latest.filter((check) => check.moment !== row.moment).reverse();
  const [listed, more] = useMore(earlier, FIRST_READINGS);
  return (
    <>
      <Part title="Standing failures" count={failures.length}>
        {named(failures)}
      </Part>
      <Part title="Stale passes" count={stale.length}>
        {named(stale.map(({ check }) => check))}
      </Part>
      <Part title="Unchecked edits" count={unchecked.length}>
        <Evidence
          citations={unchecked.slice(-MOST_LISTED).map(citeEdit)}
          cwd={transcript.summary.info.cwd}
          onOpen={onOpen}
        />
      </Part>
      {(row.type === 'call' || row.type === 'prompt') && (
        <div className={`${styles.part} ${styles.decision}`}>
          <GateDecision trace={transcript.traces.gate} index={row.index} />
        </div>
      )}
      {row.checks.length > 0 && <Part title="Checks in this call">{readings(row.checks)}</Part>}
      <Part title="Earlier checks in this turn" count={earlier.length}>
        {readings(listed)}
        {more}
      </Part>
    </>
  );
}
