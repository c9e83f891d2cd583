import type { ReactElement } from 'react';
import styles from './fire.module.css';

/** What is kept of a check's output, with its deciding lines in bold. */
export function Output({ text, deciding = [] }: { text: string; deciding?: readonly string[] }): ReactElement {
  const marked = new Set(deciding.map((line) => line.trim()));
  return (
    <pre className={styles.lines}>
      {text.split(/(?<=\n)/).map((line, at) => (marked.has(line.trim()) ? <strong key={at}>{line}</strong> : line))}
    </pre>
  );
}
