// Reads the rows of SQLite's tables, as https://www.sqlite.org/fileformat.html lays them out. It runs no SQL, and writes nothing.
// SQLite's own builds for JavaScript want the whole file in memory, or reads that do not wait. Agents' files reach gigabytes.

import { name, string, type Fields } from '../common/fields';
import type { Ranges } from '../format';
import { LIMITS } from '../limits';
import { columnsIn } from './columns';
import { pagesOf, type Pages } from './pages';
import { valuesIn } from './records';
import { cellsUnder, payloadOf, type Cell } from './tree';

export type { Cell };

/** The columns that were asked for, by name. One that the table lacks is undefined. */
export type Row = Fields & { cell: Cell };

interface Source {
  pages: Pages;
  decode(bytes: Uint8Array): string;
  spend(bytes: number): void;
}

export class Table {
  constructor(
    private readonly source: Source,
    private readonly root: number,
    readonly columns: readonly string[],
  ) {}

  /** Later columns cost more to read, where an earlier one is long. */
  async rowAt(cell: Cell, columns: readonly string[]): Promise<Row> {
    const { pages, decode, spend } = this.source;
    const places = columns.map((column) => this.columns.indexOf(column));
    const values = await valuesIn(await payloadOf(pages, cell, spend), places, decode);
    const row: Row = { cell };
    columns.forEach((column, at) => (row[column] = values[at]));
    return row;
  }

  async rowsAt(cells: readonly Cell[] = [], columns: readonly string[]): Promise<Row[]> {
    const rows: Row[] = [];
    for (const cell of cells) rows.push(await this.rowAt(cell, columns));
    return rows;
  }

  /** In the order that they were added. */
  async rows(columns: readonly string[]): Promise<Row[]> {
    const leaves: Row[][] = [];
    for await (const cells of cellsUnder(this.source.pages, this.root, LIMITS.archiveMembers))
      leaves.push(await this.rowsAt(cells, columns));
    return leaves.flat();
  }

  /** Where the rows with each value in this column are. It keeps little else, so it suits a large table. */
  async cellsBy(column: string): Promise<Map<string | undefined, Cell[]>> {
    const groups = new Map<string | undefined, Cell[]>();
    for await (const cells of cellsUnder(this.source.pages, this.root, LIMITS.tableRows)) {
      for (const row of await this.rowsAt(cells, [column])) {
        const value = name(row[column]);
        if (!groups.get(value)?.push(row.cell)) groups.set(value, [row.cell]);
      }
    }
    return groups;
  }
}

const SCHEMA = ['type', 'name', 'tbl_name', 'rootpage', 'sql'];

/** A database's tables, by name. `spend` may throw to end a read that has grown too long. */
export async function tablesIn(
  database: Ranges,
  wal: Ranges | undefined,
  spend: (bytes: number) => void,
): Promise<Map<string, Table>> {
  const pages = await pagesOf(database, wal);
  const decoder = new TextDecoder(pages.encoding, { ignoreBOM: true });
  const source: Source = { pages, decode: (bytes) => decoder.decode(bytes), spend };
  const tables = new Map<string, Table>();
  for (const { type, name: called, rootpage, sql } of await new Table(source, 1, SCHEMA).rows(SCHEMA)) {
    if (type !== 'table' || !Number.isInteger(rootpage)) continue;
    tables.set(string(called) ?? '', new Table(source, rootpage as number, columnsIn(string(sql) ?? '')));
  }
  return tables;
}
