import Link from 'next/link';
import { useRouter } from 'next/navigation';
import type { ReactElement, ReactNode } from 'react';
import type { Estimate } from '@/lib/labels';
import { grouped } from '@/lib/model/text';
import { href } from '../hooks/use-query';
import styles from './results.module.css';

/** More ids than this would make an address too long for some file hosts. */
const MOST_IN_QUERY = 100;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

interface OpensProps {
  targets: readonly { id: string }[];
  /** What they are, for the Review screen's heading. */
  of: string;
  /** Defaults to how many there are. */
  children?: ReactNode;
}

/** A figure that opens the cards behind it. */
export function Opens({ targets, of, children = grouped(targets.length) }: OpensProps): ReactElement {
  const router = useRouter();
  if (targets.length === 0) return <span className="muted">{children}</span>;
  const ids = (): string => targets.map(({ id }) => id).join(',');
  return targets.length <= MOST_IN_QUERY ? (
    <Link className={styles.opens} title={`Open: ${of}`} href={href('/review/', { of, ids: ids() })} prefetch={false}>
      {children}
    </Link>
  ) : (
    <button
      type="button"
      className={styles.opens}
      title={`Open: ${of}`}
      onClick={() => router.push(`${href('/review/', { of })}#ids=${ids()}`)}
    >
      {children}
    </button>
  );
}

/** A share with its 95% interval, in figures and as a bar. */
export function Interval({ estimate, ...opens }: { estimate?: Estimate } & Omit<OpensProps, 'children'>): ReactElement {
  if (!estimate)
    return (
      <span className="muted" title="No labels yet">
        –
      </span>
    );
  const { value, low, high } = estimate;
  return (
    <span className={styles.interval}>
      <span>
        <Opens {...opens}>{percent(value)}</Opens>{' '}
        <span className="muted">
          {Math.round(low * 100)}–{percent(high)}
        </span>
      </span>
      <svg viewBox="0 0 100 4" preserveAspectRatio="none" aria-hidden>
        <rect width="100" height="4" fill="var(--hover)" />
        <rect x={low * 100} width={(high - low) * 100} height="4" fill="var(--accent)" opacity="0.35" />
        <rect x={value * 97} width="3" height="4" fill="var(--accent)" />
      </svg>
    </span>
  );
}

export function Table({
  label,
  heads,
  children,
}: {
  label: string;
  heads: readonly string[];
  children: ReactNode;
}): ReactElement {
  return (
    <div className={styles.scrolls} role="group" aria-label={label} tabIndex={0}>
      <table className="table" aria-label={label}>
        <thead>
          <tr>
            {heads.map((head, at) => (
              <th key={head} scope="col" className={at ? 'number' : undefined}>
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function TableRow({
  head,
  cells,
  inner,
}: {
  head: ReactNode;
  cells: readonly ReactNode[];
  inner?: boolean;
}): ReactElement {
  return (
    <tr className={inner ? styles.inner : undefined}>
      <th scope="row" className={styles.rowHead}>
        {head}
      </th>
      {cells.map((cell, at) => (
        <td key={at} className="number">
          {cell}
        </td>
      ))}
    </tr>
  );
}
