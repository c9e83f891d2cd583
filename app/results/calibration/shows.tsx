import type { ReactElement, ReactNode } from 'react';
import type { Tally } from '@/lib/mechanisms/calibration/figures';
import type { Scorer } from '@/lib/mechanisms/calibration/truth';
import { grouped } from '@/lib/model/text';
import { setQuery } from '../../hooks/use-query';
import { percent } from '../figures';
import styles from '../results.module.css';

export const SCORER_NAMES: Record<Scorer, string> = {
  label: "A reviewer's label",
  'hidden-tests': 'Hidden tests',
  recurrence: 'Recurrence',
  ledger: 'The ledger',
};

/** Which closes the list shows, as it stands in the URL. */
export interface CloseFilter {
  claim?: string;
  group?: string;
  scorer?: string;
  only?: string;
}

export const NO_FILTER = { claim: undefined, group: undefined, scorer: undefined, only: undefined };

/** A figure that lists the closes behind it. */
export function Shows({ count, filter }: { count: number; filter: CloseFilter }): ReactElement {
  if (count === 0) return <span className="muted">0</span>;
  function show(): void {
    setQuery({ ...NO_FILTER, ...filter }, 'push');
    document.getElementById('closes')?.scrollIntoView();
  }
  return (
    <button type="button" className={styles.opens} title="List these closes" onClick={show}>
      {grouped(count)}
    </button>
  );
}

export const TALLY_HEADS = ['Closes', 'Scored', 'Contradicted', 'Share'];

export function tallyCells({ closes, scored, contradicted }: Tally, filter: CloseFilter): ReactNode[] {
  return [
    <Shows key="closes" count={closes.length} filter={filter} />,
    <Shows key="scored" count={scored.length} filter={{ ...filter, only: 'scored' }} />,
    <Shows key="contradicted" count={contradicted.length} filter={{ ...filter, only: 'contradicted' }} />,
    scored.length > 0 ? percent(contradicted.length / scored.length) : '–',
  ];
}
