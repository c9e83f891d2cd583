import { useEffect, useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import styles from './card.module.css';

/** The rows that fit lie between `fit` and `most`, and `tried` are on show. Most cards fit whole at the first try. */
const UNTRIED = { fit: 4, most: 64, tried: 64 };
/** On a narrow screen the columns are stacked, and each is as long as its text. */
const STACKED_ROWS = 12;

function isFull(column: HTMLElement, rows: number): boolean {
  if (getComputedStyle(column).display === 'block') return rows > STACKED_ROWS;
  // A part that has reached a limit of its own gains nothing from fewer rows.
  return [...column.children].some(
    (part) => part.scrollHeight > part.clientHeight + 1 && getComputedStyle(part).maxHeight === 'none',
  );
}

interface ColumnProps {
  /** The parts are fitted anew when this changes. A `key` would also lose the focus and what the user unfolded. */
  holds?: unknown;
  children(rows: number): ReactNode;
}

/** Half of a card. Before it is painted, it finds by halving how many rows its text can unfold with no part scrolling. */
export function Column({ holds, children }: ColumnProps): ReactElement {
  const column = useRef<HTMLDivElement>(null);
  const [rows, setRows] = useState({ ...UNTRIED, holds });
  if (rows.holds !== holds) setRows({ ...UNTRIED, holds });

  useLayoutEffect(() => {
    if (rows.fit === rows.most) return;
    const [fit, most] = isFull(column.current!, rows.tried) ? [rows.fit, rows.tried - 1] : [rows.tried, rows.most];
    setRows({ ...rows, fit, most, tried: Math.ceil((fit + most) / 2) });
  }, [rows]);

  useEffect(() => {
    const refit = (): void => setRows(({ holds }) => ({ ...UNTRIED, holds }));
    addEventListener('resize', refit);
    return () => removeEventListener('resize', refit);
  }, []);

  return (
    <div ref={column} className={styles.column}>
      {children(rows.tried)}
    </div>
  );
}
