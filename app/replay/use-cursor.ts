import { useCallback, useEffect, useState } from 'react';
import { claimRightOfWay } from '@/lib/workspace';
import { notePlace, useQuery } from '../hooks/use-query';
import { openingRow, type Layout } from './rows';

export interface Cursor {
  row: number;
  /** How the conversation follows it: to the top for a jump, as little as needed for a step, not at all for a click. */
  scroll: 'jump' | 'step' | 'none';
}

export type MoveTo = (row: number | undefined, scroll?: Cursor['scroll']) => void;

const PLAY_STEP_MS = 700;

/** The one selection behind all three panes. The URL follows it, a little later, so that stepping stays quick. */
export function useCursor(layout: Layout): { cursor: Cursor; moveTo: MoveTo; playing: boolean; togglePlay(): void } {
  const query = useQuery();
  const [cursor, setCursor] = useState<Cursor>(() => ({
    row: layout.rowOfMoment(query.get('m') ?? '') ?? openingRow(layout, query.get('unread')),
    scroll: 'jump',
  }));
  const [playing, setPlaying] = useState(false);
  const last = layout.count - 1;

  const moveTo = useCallback<MoveTo>(
    (row, scroll = 'jump') => {
      setPlaying(false);
      if (row !== undefined) setCursor({ row: Math.max(0, Math.min(last, row)), scroll });
    },
    [last],
  );

  const moment = layout.rowAt(cursor.row)?.moment;
  useEffect(() => {
    const { pathname } = location;
    const timer = setTimeout(() => location.pathname === pathname && notePlace({ m: moment }), 250);
    return () => clearTimeout(timer);
  }, [moment]);

  useEffect(claimRightOfWay, [cursor]);

  const running = playing && cursor.row < last;
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setCursor(({ row }) => ({ row: row + 1, scroll: 'step' })), PLAY_STEP_MS);
    return () => clearInterval(timer);
  }, [running]);

  function togglePlay(): void {
    if (cursor.row >= last) setCursor({ row: 0, scroll: 'jump' });
    setPlaying(!running);
  }
  return { cursor, moveTo, playing: running, togglePlay };
}
