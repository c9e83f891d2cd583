// An agent's database is opened as an archive of its runs. Only those are ever stored: its other tables may hold credentials.

import { CRUSH_STORE } from '../crush/store';
import type { InputFile } from '../format';
import { GOOSE_STORE } from '../goose/store';
import { inputFromChunks, rangesOf } from '../input';
import { OPENCODE_STORE } from '../opencode/store';
import type { Refusal } from '../refusal';
import { tablesIn, type Table } from '../sqlite';
import type { Store, StoredRun } from '../sqlite/store';
import { checkExpansion, type Expansion } from './expansion';

const STORES: Store[] = [OPENCODE_STORE, GOOSE_STORE, CRUSH_STORE];
/** Of the fields that the stores add to an agent's export. Workspaces keep these files, so old ones must still open. */
const VERSION = 1;
const CHUNK_LENGTH = 1 << 20;

const OTHER_KIND: Refusal = {
  cause: 'not-a-transcript',
  message: "This is an SQLite database, but not OpenCode's, Goose's or Crush's.",
};

type Tables = Map<string, Table>;

function storeOf(tables: Tables): Store | undefined {
  const fits = ([table, columns]: [string, readonly string[]]): boolean =>
    columns.every((column) => tables.get(table)?.columns.includes(column));
  return STORES.find((store) => Object.entries(store.tables).every(fits));
}

const isOtherKind = (tables: Tables): boolean => tables.size > 0 && !storeOf(tables);

async function* bytesOf({ fields }: StoredRun): AsyncIterable<Uint8Array> {
  const encoder = new TextEncoder();
  let text = `{"fromDatabase":${VERSION},`;
  for await (const piece of fields()) {
    if ((text += piece).length < CHUNK_LENGTH) continue;
    yield encoder.encode(text);
    text = '';
  }
  yield encoder.encode(`${text}}`);
}

/** A file for each run in a database, or why it gives none. */
export async function databaseMembers(
  file: InputFile,
  walFile: InputFile | undefined,
  total: Expansion,
): Promise<InputFile[] | Refusal> {
  // In this order, a move of newer pages from the log shows as a change to the database.
  const main = await rangesOf(file);
  const spend = (bytes: number): void => {
    total.expanded += bytes;
    checkExpansion(total);
  };
  const withLog = async (): Promise<Tables> => tablesIn(main, walFile && (await rangesOf(walFile)), spend);
  // Other agents keep busy databases among their transcripts. A change to the log of one is no fault.
  const tables = await withLog().catch(async (error: unknown) => {
    const older = await tablesIn(main, undefined, spend);
    if (!isOtherKind(older)) throw error;
    return older;
  });
  if (isOtherKind(tables)) return OTHER_KIND;
  const runs = (await storeOf(tables)?.runs(Object.fromEntries(tables))) ?? [];
  if (runs.length === 0) {
    const hint = walFile
      ? ''
      : ' If a file beside it ends in "-wal", they are there: give both files, or their folder.';
    return { cause: 'empty', message: `This database holds no runs.${hint}` };
  }
  return runs.map((run) =>
    inputFromChunks(`${file.path}/${run.id.slice(0, 100).replace(/[^\w-]/g, '_')}.json`, 0, () => bytesOf(run)),
  );
}
