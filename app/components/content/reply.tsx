import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { Button } from '../kit';
import { cellsOf, replyLines, telling, tidy, type ReplyLine } from './reply-lines';
import styles from './reply.module.css';

/** A column is not squeezed to fewer characters than this, unless its cells are shorter. */
const NARROWEST_CELL = 10;

function marked(line: ReplyLine): ReactNode[] {
  const parts: ReactNode[] = [];
  const shown = line.kind === 'code' ? String : tidy;
  let from = 0;
  for (const { start, end, kind } of line.spans) {
    parts.push(
      shown(line.text.slice(from, start)),
      <mark key={start} data-claim={kind} title={kind}>
        {shown(line.text.slice(start, end))}
      </mark>,
    );
    from = end;
  }
  return [...parts, shown(line.text.slice(from))];
}

function Rows({ lines }: { lines: readonly ReplyLine[] }): ReactElement {
  return (
    <table>
      <tbody>
        {lines.map((line, row) => (
          <tr key={row}>
            {cellsOf(line).map((cell, column) => (
              <td key={column} style={{ minWidth: `${Math.min(cell.text.length + 1, NARROWEST_CELL)}ch` }}>
                {marked(cell)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The agent's words with its claims marked. A reply of more than `rows` shows the lines that a verdict turns on. */
export function Reply({ text, rows }: { text: string; rows: number }): ReactElement {
  const [whole, setWhole] = useState(false);
  const lines = useMemo(() => replyLines(text), [text]);
  const kept = useMemo(() => telling(lines, rows), [lines, rows]);
  if (lines.length === 0) return <p className="muted">Nothing in this turn.</p>;
  const shows = (line: ReplyLine): boolean => whole || kept.has(line);
  const inTable = (line?: ReplyLine): boolean => line?.kind === 'row' && shows(line);
  return (
    <div className={styles.reply}>
      {lines.map((line, at) => {
        if (inTable(line)) {
          if (inTable(lines[at - 1])) return null;
          const end = lines.findIndex((other, place) => place > at && !inTable(other));
          return <Rows key={at} lines={lines.slice(at, end < 0 ? undefined : end)} />;
        }
        if (shows(line))
          return (
            <p key={at} data-kind={line.kind}>
              {marked(line)}
            </p>
          );
        return (
          (at === 0 || shows(lines[at - 1]!)) && (
            <Button
              key={at}
              variant="ghost"
              className={styles.gap}
              size="small"
              aria-label="Show the whole reply"
              title="Show the whole reply"
              onClick={() => setWhole(true)}
            >
              ⋯
            </Button>
          )
        );
      })}
    </div>
  );
}
