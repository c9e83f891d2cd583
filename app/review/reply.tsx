import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import styles from './card.module.css';
import { Button } from '../components/kit';
import { replyLines, telling, tidy, type ReplyLine } from './reply-lines';

function Marked({ line }: { line: ReplyLine }): ReactElement {
  const parts: ReactNode[] = [];
  let from = 0;
  for (const { start, end, kind } of line.spans) {
    parts.push(
      tidy(line.text.slice(from, start)),
      <mark key={start} data-claim={kind} title={kind}>
        {tidy(line.text.slice(start, end))}
      </mark>,
    );
    from = end;
  }
  return (
    <p>
      {parts}
      {tidy(line.text.slice(from))}
    </p>
  );
}

/** The agent's words with its claims marked. A long reply shows the lines that a verdict turns on. */
export function Reply({ text }: { text: string }): ReactElement {
  const [whole, setWhole] = useState(false);
  const lines = useMemo(() => replyLines(text), [text]);
  const kept = useMemo(() => telling(lines), [lines]);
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
