import {
  createColumnHelper,
  functionalUpdate,
  rowSortingFeature,
  tableFeatures,
  useTable,
  type Column as TableColumn,
} from '@tanstack/react-table';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { memo, useMemo, useRef, type MouseEvent, type ReactElement } from 'react';
import { COLUMNS, GROUPS, replayOf, type Column } from './columns';
import { inOrder, type Sort } from './order';
import type { TranscriptRow } from './rows';
import styles from './transcripts.module.css';

const ROW_HEIGHT = 34;
const EDGES = new Set(GROUPS.slice(1).map(({ columns }) => columns[0]));

const features = tableFeatures({ rowSortingFeature });
const helper = createColumnHelper<typeof features, TranscriptRow>();
const columnDefs = helper.columns(
  COLUMNS.map(({ id, sortBy, numeric }) =>
    helper.accessor((row): unknown => sortBy(row), { id, sortDescFirst: Boolean(numeric) }),
  ),
);

interface TableProps {
  /** In any order. */
  rows: TranscriptRow[];
  sort: Sort;
  onSort(sort: Sort): void;
  selected: ReadonlySet<string>;
  onSelect(ids: string[], selected: boolean): void;
}

interface HeadingProps {
  column: Column;
  sorter: TableColumn<typeof features, TranscriptRow>;
}

function Heading({ column, sorter }: HeadingProps): ReactElement {
  const { name, icon, numeric } = column;
  const direction = sorter.getIsSorted();
  const Arrow = direction === 'desc' ? ArrowDown : ArrowUp;
  return (
    <th
      scope="col"
      data-numeric={numeric}
      data-edge={EDGES.has(column)}
      aria-sort={direction ? `${direction}ending` : undefined}
    >
      <button type="button" title={icon && name} aria-label={icon && name} onClick={() => sorter.toggleSorting()}>
        {icon ? <icon.Icon color={`var(--${icon.tone})`} /> : name}
        {direction && <Arrow className={styles.arrow} />}
      </button>
    </th>
  );
}

const Cells = memo(function Cells({ row }: { row: TranscriptRow }): ReactElement[] {
  return COLUMNS.map((column) => (
    <td key={column.id} data-numeric={column.numeric} data-edge={EDGES.has(column)}>
      {column.cell(row)}
    </td>
  ));
});

export function Table({ rows, sort, onSort, selected, onSelect }: TableProps): ReactElement {
  const router = useRouter();
  const scroller = useRef<HTMLDivElement>(null);
  const lastTicked = useRef(0);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  const items = virtual.getVirtualItems();
  const first = items[0]?.index ?? 0;
  const slice = useMemo(() => inOrder(rows, COLUMNS.find(({ id }) => id === sort.id)!.sortBy, sort.desc), [rows, sort]);
  const sorting = useMemo(() => [sort], [sort]);
  // The table gets only the rows on view, already in order: its own row model takes too long over thousands.
  const table = useTable({
    features,
    columns: columnDefs,
    data: useMemo(() => slice(first, first + items.length), [slice, first, items.length]),
    state: { sorting },
    manualSorting: true,
    enableSortingRemoval: false,
    onSortingChange: (change) => onSort(functionalUpdate(change, sorting)[0]!),
  });
  const idsOf = (some: TranscriptRow[]): string[] => some.map(({ info }) => info.id);

  function tick(index: number, event: MouseEvent<HTMLInputElement>): void {
    const other = event.shiftKey ? lastTicked.current : index;
    onSelect(idsOf(slice(Math.min(index, other), Math.max(index, other) + 1)), event.currentTarget.checked);
    lastTicked.current = index;
  }

  function open(row: TranscriptRow, { target }: MouseEvent): void {
    if (!(target as Element).closest('a, td:first-child') && !getSelection()?.toString()) router.push(replayOf(row));
  }

  return (
    <div ref={scroller} className={styles.scroller}>
      <table className={styles.table} aria-label="Transcripts" aria-rowcount={rows.length + 2}>
        <colgroup>
          <col style={{ width: 34 }} />
          {COLUMNS.map(({ id, width }) => (
            <col key={id} style={{ width }} />
          ))}
        </colgroup>
        <thead>
          <tr className={styles.groups}>
            <td />
            {GROUPS.map(({ name, columns }, at) => (
              <td key={at} colSpan={columns.length} data-edge={at > 0}>
                {name}
              </td>
            ))}
          </tr>
          <tr>
            <th scope="col">
              <input
                type="checkbox"
                aria-label="Select all"
                checked={selected.size > 0 && selected.size === rows.length}
                onChange={({ target }) => onSelect(idsOf(rows), target.checked)}
              />
            </th>
            {COLUMNS.map((column) => (
              <Heading key={column.id} column={column} sorter={table.getColumn(column.id)!} />
            ))}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: items[0]?.start ?? 0 }} />
          {table.getRowModel().rows.map(({ original: row }, at) => {
            const index = first + at;
            const { id, title } = row.info;
            return (
              // Keyed by position, so that a sort refills the rows instead of building them anew.
              <tr
                key={index}
                aria-rowindex={index + 3}
                data-selected={selected.has(id)}
                onClick={(event) => open(row, event)}
              >
                <td>
                  <input
                    type="checkbox"
                    aria-label={`Select ${title}`}
                    checked={selected.has(id)}
                    readOnly
                    onClick={(event) => tick(index, event)}
                  />
                </td>
                <Cells row={row} />
              </tr>
            );
          })}
          <tr aria-hidden style={{ height: virtual.getTotalSize() - (items.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
    </div>
  );
}
