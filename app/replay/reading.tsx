import type { ReactElement } from 'react';
import type { Check } from '@/lib/model/check';
import { citeCheck } from '@/lib/model/cite';
import type { Correction } from '@/lib/model/records';
import { OUTCOMES, type Outcome } from '@/lib/model/words';
import { useWorkspace } from '@/lib/workspace';
import { exampleIdOf } from '@/lib/workspace/examples';
import { correctOutcome } from '@/lib/workspace/labelling';
import { Evidence } from '../components/fire/evidence';
import styles from './replay.module.css';

interface CorrectProps {
  check: Check;
  transcriptId: string;
  /** The corrections that the replay on view was made with. */
  applied: readonly Correction[];
}

/** Shows a choice at once, though a long transcript takes a while to be replayed with it. */
function Correct({ check, transcriptId, applied }: CorrectProps): ReactElement {
  const latest = useWorkspace(({ logs }) =>
    logs.corrections.findLast(({ moment, position }) => moment === check.moment && position === check.position),
  );
  const replayed = check.basis === 'correction' ? check.outcome : null;
  const outcome = latest && !applied.includes(latest) ? latest.outcome : replayed;
  return (
    <select
      className="push"
      aria-label={`Correct the outcome of ${check.key}`}
      value={outcome ?? ''}
      onChange={({ target }) => correctOutcome(transcriptId, check, (target.value as Outcome) || null)}
    >
      <option value="">{outcome ? 'As it was read' : 'Correct…'}</option>
      {OUTCOMES.map((one) => (
        <option key={one}>{one}</option>
      ))}
    </select>
  );
}

/** A check, and why its outcome was read so. An eval set's example is replayed as it was cut, so it takes no correction. */
export function Reading({ onOpen, ...props }: CorrectProps & { onOpen(moment: string): void }): ReactElement {
  const { check, transcriptId } = props;
  return (
    <div className={styles.reading}>
      <Evidence citations={[citeCheck(check)]} narrow onOpen={onOpen} />
      <p className="row muted">
        {check.kind} · basis: {check.basis}
        {!exampleIdOf(transcriptId) && <Correct {...props} />}
      </p>
    </div>
  );
}
