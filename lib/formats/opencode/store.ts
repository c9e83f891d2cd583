import { groupBy } from '../../model/lists';
import { compareText } from '../../model/text';
import { string } from '../common/fields';
import type { Row, Table } from '../sqlite';
import { byNumber, listOf, withMessages, type Session, type Store } from '../sqlite/store';

const byId = (a: Row, b: Row): number => compareText(String(a.id), String(b.id));

async function* dataOf(table: Table, { cell }: Row): AsyncIterable<string> {
  yield string((await table.rowAt(cell, ['data'])).data) || 'null';
}

type Family = [Session, ...Session[]];

/** Each run that no other started, then its subagents and theirs. */
function familiesOf(sessions: Session[]): Family[] {
  const ids = new Set<unknown>(sessions.map(({ id }) => id));
  const children = groupBy(sessions, ({ row }) => (ids.has(row.parent_id) ? row.parent_id : undefined));
  return (children.get(undefined) ?? []).map((first) => {
    const family: Family = [first];
    for (const { id } of family) for (const child of children.get(id) ?? []) family.push(child);
    return family;
  });
}

/** OpenCode's `opencode.db`, and Kilo's `kilo.db`. A run also gets `subagents`, a list of theirs, which an export lacks. */
export const OPENCODE_STORE: Store<'session' | 'message' | 'part'> = {
  tables: {
    session: ['id', 'directory'],
    message: ['id', 'session_id', 'time_created', 'data'],
    part: ['id', 'message_id', 'session_id', 'data'],
  },
  async runs({ session, message, part }) {
    const partCells = await part.cellsBy('session_id');

    async function* exported([{ id, row, cells }, ...subagents]: Family): AsyncIterable<string> {
      const { title, directory } = row;
      const messages = await message.rowsAt(cells, ['id', 'time_created']);
      const parts = await part.rowsAt(partCells.get(id), ['id', 'message_id']);
      const partsOf = groupBy(parts.sort(byId), ({ message_id }) => message_id);
      yield `"info":${JSON.stringify({ id, title, directory })},"messages":`;
      yield* listOf(messages.sort(byId).sort(byNumber('time_created')), async function* (one) {
        yield '{"info":';
        yield* dataOf(message, one);
        yield ',"parts":';
        yield* listOf(partsOf.get(one.id) ?? [], (piece) => dataOf(part, piece));
        yield '}';
      });
      yield ',"subagents":';
      yield* listOf(subagents, async function* (one) {
        yield '{';
        yield* exported([one]);
        yield '}';
      });
    }

    const rows = await session.rows(['id', 'parent_id', 'directory', 'title']);
    const families = familiesOf(await withMessages(rows, message));
    return families.map((family) => ({ id: family[0].id, fields: () => exported(family) }));
  },
};
