import { memo, useMemo, type PointerEvent, type ReactElement } from 'react';
import { ABOUT } from '@/lib/mechanisms/about';
import type { CannotRun } from '@/lib/model/summary';
import { MECHANISM_IDS, type MechanismId } from '@/lib/model/words';
import type { Layout } from './rows';
import styles from './timeline.module.css';
import type { MoveTo } from './use-cursor';

/** Height tells marks apart as well as colour does. */
interface Marks {
  rows: number[];
  colour: string;
  height: number;
}

interface Lane {
  name: string;
  marks: Marks[];
  /** Shown in place of marks. */
  note?: string;
}

const WIDTH = 1000;
const SNAP_PIXELS = 8;

function lanesOf({ marks: all }: Layout, cannotRun: readonly CannotRun[], off: readonly MechanismId[]): Lane[] {
  const marks = (colour: string, height: number, rows: number[]): Marks => ({ rows, colour, height });
  const mechanismLane = (id: MechanismId): Lane => {
    const lack = cannotRun.find(({ mechanism, partly }) => mechanism === id && !partly);
    return {
      name: ABOUT[id].name,
      marks: [marks(id, 5, all.unqueued[id]), marks(id, 11, all.queued[id])],
      note: off.includes(id) ? 'Switched off' : lack && `Cannot run: ${lack.why}`,
    };
  };
  return [
    { name: 'Turns', marks: [marks('muted', 4, all.stops), marks('text', 11, all.turns)] },
    {
      name: 'Checks',
      marks: [marks('muted', 2, all.checks), marks('good', 5, all.passes), marks('bad', 11, all.failures)],
    },
    { name: 'Edits', marks: [marks('muted', 5, all.edits)] },
    ...MECHANISM_IDS.map(mechanismLane),
  ];
}

function pathOf({ rows, height }: Marks, total: number): string {
  const places = new Set(rows.map((row) => Math.round(((row + 0.5) / total) * WIDTH)));
  return [...places].map((x) => `M${x} ${7 - height / 2}v${height}`).join('');
}

const Lanes = memo(function Lanes({
  lanes,
  total,
  moveTo,
}: {
  lanes: Lane[];
  total: number;
  moveTo: MoveTo;
}): ReactElement {
  function point(event: PointerEvent, lane: Lane): void {
    if (event.buttons !== 1) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const at = ((event.clientX - left) / width) * total - 0.5;
    const distance = (row: number): number => Math.abs(row - at);
    const closest = lane.marks
      .flatMap(({ rows }) => rows)
      .reduce((best, row) => (distance(row) < distance(best) ? row : best), Infinity);
    moveTo(distance(closest) <= (SNAP_PIXELS / width) * total ? closest : Math.round(at));
  }
  return (
    <>
      {lanes.map((lane) => (
        <div key={lane.name} className={styles.lane}>
          <span className={styles.name}>{lane.name}</span>
          <div
            className={styles.track}
            onPointerDown={(event) => point(event, lane)}
            onPointerMove={(event) => point(event, lane)}
          >
            {lane.note ? (
              <span className="truncate">{lane.note}</span>
            ) : (
              <svg viewBox={`0 0 ${WIDTH} 14`} preserveAspectRatio="none" aria-hidden>
                {lane.marks.map((marks) => (
                  <path key={marks.height} d={pathOf(marks, total)} stroke={`var(--${marks.colour})`} />
                ))}
              </svg>
            )}
          </div>
        </div>
      ))}
    </>
  );
});

interface TimelineProps {
  layout: Layout;
  cannotRun: readonly CannotRun[];
  off: readonly MechanismId[];
  cursor: number;
  moveTo: MoveTo;
}

export function Timeline({ layout, cannotRun, off, cursor, moveTo }: TimelineProps): ReactElement {
  const lanes = useMemo(() => lanesOf(layout, cannotRun, off), [layout, cannotRun, off]);
  const { count } = layout;
  return (
    <div
      className={styles.timeline}
      role="slider"
      tabIndex={0}
      aria-label="Timeline"
      aria-valuemin={1}
      aria-valuemax={count}
      aria-valuenow={cursor + 1}
      aria-valuetext={`Step ${cursor + 1} of ${count}, turn ${layout.rowAt(cursor)?.turn}`}
    >
      <Lanes lanes={lanes} total={count} moveTo={moveTo} />
      <div className={styles.over}>
        <div className={styles.cursor} style={{ left: `${((cursor + 0.5) / count) * 100}%` }} />
      </div>
    </div>
  );
}
