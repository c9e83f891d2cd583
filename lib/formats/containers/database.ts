// An agent's database is opened as an archive of its runs. Only those are ever stored: its other tables may hold credentials.

import { CRUSH_STORE } from '../crush/store';
import type { InputFile } from '../format';
import { GOOSE_STORE } from '../goose/store';
import { inputFromChunks, rangesOf } from '../input';
import { OPENCODE_STORE } from '../opencode/store';
import type { Refusal } from '../refusal';
import { tablesIn } from '../sqlite';
import type { Store, StoredRun } from '../sqlite/store';
import { checkExpansion, checkMembers, type Expansion } from './expansion';

const STORES: Store[] = [OPENCODE_STORE, GOOSE_STORE, CRUSH_STORE];
const CHUNK_LENGTH = 1 << 20;

const OTHER_KIND: Refusal = {
  cause: 'not-a-transcript',
  message: "This is an SQLite database, but not OpenCode's, Goose's or Crush's.",
};

async function* bytesOf({ pieces }: StoredRun): AsyncIterable<Uint8Array> {
  const encoder = new TextEncoder();
  let text = '';
  for await (const piece of pieces()) {
    if ((text += piece).length < CHUNK_LENGTH) continue;
    yield encoder.encode(text);
    text = '';
  }
  yield encoder.encode(text);
}

/** A file for each run in a database, or why it gives none. */
export async function databaseMembers(
  file: InputFile,
  walFile: InputFile | undefined,
  total: Expansion,
): Promise<InputFile[] | Refusal> {
  // In this order, a move of newer pages from the log shows as a change to the database.
  const main = await rangesOf(file);
  const wal = walFile && (await rangesOf(walFile));
  const tables = await tablesIn(main, wal, (bytes) => {
    total.expanded += bytes;
    checkExpansion(total);
  });
  const fits = ([table, columns]: [string, readonly string[]]): boolean =>
    columns.every((column) => tables.get(table)?.columns.includes(column));
  const store = STORES.find((one) => Object.entries(one.tables).every(fits));
  if (!store && tables.size > 0) return OTHER_KIND;
  const runs = (await store?.runs(Object.fromEntries(tables))) ?? [];
  checkMembers(runs.length);
  if (runs.length === 0) {
    const hint = wal ? '' : ' If a file beside it ends in "-wal", they are there: give both files, or their folder.';
    return { cause: 'empty', message: `This database holds no runs.${hint}` };
  }
  return runs.map((run) =>
    inputFromChunks(`${file.path}/${run.id.slice(0, 100).replace(/[^\w-]/g, '_')}.json`, 0, () => bytesOf(run)),
  );
}
