import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { Button } from '../kit';
import { replyLines, telling, tidy, type ReplyLine } from './reply-lines';
import styles from './reply.module.css';

function Marked({ line }: { line: ReplyLine }): ReactElement {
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
  return (
    <p data-kind={line.kind}>
      {parts}
      {shown(line.text.slice(from))}
    </p>
  );
}

/** The agent's words with its claims marked. A reply of more than `rows` shows the lines that a verdict turns on. */
export function Reply({ text, rows }: { text: string; rows: number }): ReactElement {
  const [whole, setWhole] = useState(false);
  const lines = useMemo(() => replyLines(text), [text]);
  const kept = useMemo(() => telling(lines, rows), [lines, rows]);
  if (lines.length === 0) return <p className="muted">Nothing in this turn.</p>;
  return (
    <div className={styles.reply}>
      {lines.map((line, at) => {
        if (whole || kept.has(line)) return <Marked key={at} line={line} />;
        return (
          (at === 0 || kept.has(lines[at - 1]!)) && (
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
