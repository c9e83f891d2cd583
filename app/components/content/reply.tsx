import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { Button } from '../kit';
import { cellsOf, replyLines, telling, tidy, type ReplyLine } from './reply-lines';
import styles from './reply.module.css';

/** A cell keeps room for its longest word and its padding, as far as an equal share of the reply's width allows. */
function leastWidth(text: string, columns: number): string {
  const longest = text.split(/\s+/).reduce((most, word) => Math.max(most, word.length), 0);
  return `min(${longest + 2}ch, ${Math.floor(100 / columns)}cqw)`;
}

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
  const rows = lines.map(cellsOf);
  const columns = Math.max(...rows.map((cells) => cells.length));
  return (
    <table>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column} style={{ minWidth: leastWidth(cell.text, columns) }}>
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
