import { useState, type ReactElement } from 'react';
import type { Replacement } from '@/lib/datasets/redaction';
import { oneLine, plural } from '@/lib/model/text';
import { Button } from '../components/kit';
import { useMore } from '../hooks/use-more';
import styles from './export.module.css';

const A_PAGE = 100;

export function Replacements({ replacements }: { replacements: Replacement[] }): ReactElement {
  const [revealed, setRevealed] = useState(false);
  const [shown, more] = useMore(replacements, A_PAGE);
  const caution = 'Patterns can miss things, such as names in prose: read the file before you publish it.';
  if (!replacements.length) return <p className="muted">Nothing was found to redact. {caution}</p>;
  const found = ({ kind, original }: Replacement): string =>
    kind === 'secret' && !revealed
      ? `${original.slice(0, Math.min(6, original.length / 4))}••••••`
      : oneLine(original, 200);
  return (
    <details className={styles.fold} open>
      <summary>{plural(replacements.length, 'value')} replaced</summary>
      <div className={styles.scroll} tabIndex={0} role="region" aria-label="What is replaced">
        <table className="table">
          <thead>
            <tr>
              <th>Found by</th>
              <th>Value</th>
              <th>Becomes</th>
              <th className="number">Examples</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((replacement) => (
              <tr key={replacement.original}>
                <td>{replacement.kind === 'pattern' ? <code>{replacement.rule}</code> : replacement.rule}</td>
                <td>
                  <code>{found(replacement)}</code>
                </td>
                <td>
                  <code>{oneLine(replacement.standIn, 60)}</code>
                </td>
                <td className="number">{replacement.count}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="row">
        <span className="muted">{caution}</span>
        <div className="row push">
          {more}
          {replacements[0]!.kind === 'secret' && (
            <Button size="small" onClick={() => setRevealed(!revealed)}>
              {revealed ? 'Hide secrets' : 'Show secrets'}
            </Button>
          )}
        </div>
      </div>
    </details>
  );
}
