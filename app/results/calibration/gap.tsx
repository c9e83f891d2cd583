import { useState, type ReactElement } from 'react';
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { gapSeries, type GapSeries, type Split } from '@/lib/mechanisms/calibration/figures';
import type { ScoredClose } from '@/lib/mechanisms/calibration/truth';
import { plural } from '@/lib/model/text';
import { Button, Panel, Segmented } from '../../components/kit';
import { setQuery } from '../../hooks/use-query';
import { percent, Table, TableRow } from '../figures';
import { AXIS, lineLook, SHARE_AXIS, STROKES, Swatch, TOOLTIP } from './plot';
import { NO_FILTER, tallyCells, TALLY_HEADS } from './shows';

const SPLIT_NAMES = [
  { value: 'agent', label: 'Agent' },
  { value: 'model', label: 'Model' },
  { value: 'project', label: 'Project' },
] as const;

const MOST_TICKS = 8;
const FIRST_ROWS = 8;

function Plot({ lines, period }: Pick<GapSeries, 'lines' | 'period'>): ReactElement {
  const starts = [...new Set(lines.flatMap(({ points }) => points.map(({ start }) => start)))].sort((a, b) => a - b);
  // Numbers only: the chart goes through all that it is given, and freezes it.
  const rows = starts.map((start) => ({
    start,
    points: lines.map(({ points }) => {
      const point = points.find((one) => one.start === start);
      return point && { gap: point.gap, scored: point.scored.length };
    }),
  }));
  const date = (time: number): string => new Date(time).toISOString().slice(0, period === 'month' ? 7 : 10);
  const every = Math.ceil(starts.length / MOST_TICKS);
  return (
    <LineChart
      responsive
      data={rows}
      style={{ height: 220 }}
      margin={{ top: 8, right: 24 }}
      title={`The gap by ${period}`}
    >
      <CartesianGrid stroke="var(--border)" vertical={false} />
      <XAxis
        {...AXIS}
        dataKey="start"
        type="number"
        domain={['dataMin', 'dataMax']}
        ticks={starts.filter((_, at) => at % every === 0)}
        tickFormatter={date}
        padding={{ left: 24, right: 24 }}
      />
      <YAxis {...SHARE_AXIS} width={44} padding={{ bottom: 6 }} />
      <Tooltip
        {...TOOLTIP}
        labelFormatter={(start) => date(Number(start))}
        formatter={(gap, name, { payload }) => {
          const point = (payload as (typeof rows)[number]).points[lines.findIndex((line) => line.name === name)];
          return `${percent(Number(gap))} of ${point?.scored}`;
        }}
      />
      {lines.map(({ name }, at) => (
        <Line
          key={name}
          {...lineLook(at)}
          name={name}
          connectNulls
          dataKey={(row: (typeof rows)[number]) => row.points[at]?.gap}
        />
      ))}
    </LineChart>
  );
}

export function Gap({ closes, split }: { closes: ScoredClose[]; split: Split }): ReactElement {
  const { period, lines, undated } = gapSeries(closes, split);
  const [all, setAll] = useState(false);
  const drawn = lines.filter(({ points }) => points.length > 0).slice(0, STROKES.length);
  return (
    <Panel
      title="The gap"
      description={`Of the closes that claimed success and have a truth, the share that it contradicts, by ${period}.`}
      actions={
        <Segmented
          label="Split by"
          value={split}
          options={SPLIT_NAMES}
          onChange={(by) => setQuery({ ...NO_FILTER, by }, 'push')}
        />
      }
    >
      {drawn.length > 0 ? (
        <Plot lines={drawn} period={period} />
      ) : (
        <p className="muted">There is no line to draw until a dated claim of success has a truth.</p>
      )}
      {undated > 0 && <p className="muted">In the table only: {plural(undated, 'scored claim')} with no date.</p>}
      {lines.length > 0 && (
        <Table
          label="Claims of success"
          heads={[SPLIT_NAMES.find(({ value }) => value === split)!.label, ...TALLY_HEADS]}
        >
          {lines
            .filter((line, at) => all || at < FIRST_ROWS || drawn.includes(line))
            .map((line) => (
              <TableRow
                key={line.name}
                head={
                  <>
                    <Swatch at={drawn.indexOf(line)} />
                    {line.name}
                  </>
                }
                cells={tallyCells(line, { group: line.name, claim: 'success' })}
              />
            ))}
        </Table>
      )}
      {!all && lines.length > FIRST_ROWS && (
        <div className="row">
          <Button onClick={() => setAll(true)}>Show all {lines.length}</Button>
        </div>
      )}
    </Panel>
  );
}
