import { useState, type ReactElement } from 'react';
import { condensed, withoutFolders } from './condense';
import styles from './fire.module.css';

/**
 * At a glance, one row a line: the first, and the last few, where the summary is. Rows that are left over go to the last
 * lines. A click shows them as they were.
 */
export function DecidingLines({ lines, rows }: { lines: readonly string[]; rows: number }): ReactElement {
  const [whole, setWhole] = useState(false);
  const all = condensed(lines);
  const roomy = all.join('').length <= 55 * rows && all.length <= rows;
  if (whole || roomy) return <pre className={styles.lines}>{(whole ? lines : all).join('\n')}</pre>;
  const shown = all.length <= rows ? all : [all[0]!, `… ${all.length - rows + 1} more`, ...all.slice(2 - rows)];
  const doubled = Math.max(1, rows - shown.length);
  return (
    <button
      type="button"
      className={styles.lines}
      title="Show these lines in full"
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => setWhole(true)}
    >
      {shown.map((line, at) => (
        <code key={at} data-rows={at >= shown.length - doubled ? 2 : 1}>
          {withoutFolders(line)}
        </code>
      ))}
    </button>
  );
}
