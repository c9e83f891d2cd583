import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import type { OpenTranscript } from '@/lib/workspace/api';
import { useKeys } from '../hooks/use-keys';
import styles from './replay.module.css';
import { nearest, type Layout } from './rows';
import type { MoveTo } from './use-cursor';

export interface Found {
  text: string;
  rows: number[];
}

export const NOTHING_FOUND: Found = { text: '', rows: [] };

interface FindProps {
  transcript: OpenTranscript;
  layout: Layout;
  cursor: number;
  found: Found;
  onFound(found: Found): void;
  moveTo: MoveTo;
}

export function Find({ transcript, layout, cursor, found, onFound, moveTo }: FindProps): ReactElement {
  const [text, setText] = useState('');
  const input = useRef<HTMLInputElement>(null);
  useKeys({ '/': () => input.current?.select() });

  const show = useEffectEvent((indices: number[]) => {
    const rows = [...new Set(indices.map((index) => layout.rowOfEvent[index]!))].sort((a, b) => a - b);
    onFound({ text, rows });
    // A new replay is searched again, and the cursor stays where it is.
    if (text && text !== found.text) moveTo(nearest(rows, cursor - 1, 1));
  });
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const indices = text ? await transcript.find(text) : [];
      if (wanted) show(indices);
    }, 150);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [text, transcript]);

  const place = found.rows.indexOf(cursor) + 1;
  return (
    <div className={styles.find}>
      <input
        ref={input}
        type="search"
        aria-label="Find in transcript"
        placeholder="Find  /"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === 'Enter') moveTo(nearest(found.rows, cursor, event.shiftKey ? -1 : 1));
          if (event.key === 'Escape') event.currentTarget.blur();
        }}
      />
      <span className="muted number" role="status">
        {found.text && (found.rows.length ? `${place || '–'} of ${found.rows.length}` : 'No match')}
      </span>
    </div>
  );
}
