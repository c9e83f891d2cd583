import { name } from '../common/fields';
import type { Cell, Row, Table } from '.';

/** A run as its agent would export it. */
export interface StoredRun {
  id: string;
  /** The JSON between the export's outer braces. It comes in pieces, so that only a row at a time is held. */
  fields(): AsyncIterable<string>;
}

/** A run's own row, and where those of its messages are. */
export interface Session {
  id: string;
  row: Row;
  cells: Cell[];
}

/** How one agent keeps its runs in a database. */
export interface Store<Name extends string = string> {
  /** The columns by which its database is known, for each table. */
  tables: Record<Name, readonly string[]>;
  /** Leaves out those with no message. */
  runs(tables: Record<Name, Table>): Promise<StoredRun[]>;
}

/** The sessions that have messages, with those. An id that comes twice counts once. */
export async function withMessages(sessions: readonly Row[], messages: Table): Promise<Session[]> {
  const cellsOf = await messages.cellsBy('session_id');
  return sessions.flatMap((row) => {
    const id = name(row.id);
    const cells = cellsOf.get(id);
    cellsOf.delete(id);
    return id && cells ? [{ id, row, cells }] : [];
  });
}

/** The pieces of a JSON array. */
export async function* listOf<Item>(
  items: readonly Item[],
  piecesOf: (item: Item) => AsyncIterable<string>,
): AsyncIterable<string> {
  yield '[';
  for (const [at, item] of items.entries()) {
    if (at > 0) yield ',';
    yield* piecesOf(item);
  }
  yield ']';
}

/** Compares rows by a column of numbers. */
export const byNumber =
  (column: string) =>
  (a: Record<string, unknown>, b: Record<string, unknown>): number =>
    Number(a[column]) - Number(b[column]) || 0;
