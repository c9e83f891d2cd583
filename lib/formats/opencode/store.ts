import { groupBy } from '../../model/lists';
import { compareText } from '../../model/text';
import { name, string } from '../common/fields';
import type { Row, Table } from '../sqlite';
import { byNumber, listOf, type Store } from '../sqlite/store';

const byId = (a: Row, b: Row): number => compareText(String(a.id), String(b.id));

async function* dataOf(table: Table, { cell }: Row): AsyncIterable<string> {
  yield string((await table.rowAt(cell, ['data'])).data) || 'null';
}

/** Each run that no other started, then its subagents and theirs. */
function familiesOf(sessions: Row[]): [Row, ...Row[]][] {
  const ids = new Set(sessions.map(({ id }) => id));
  const children = groupBy(sessions, ({ parent_id }) => (ids.has(parent_id) ? parent_id : undefined));
  const taken = new Set<Row>();
  const familyOf = (first: Row): [Row, ...Row[]] => {
    const family: [Row, ...Row[]] = [first];
    taken.add(first);
    for (const { id } of family) {
      for (const child of children.get(id) ?? []) if (!taken.has(child) && taken.add(child)) family.push(child);
      children.delete(id);
    }
    return family;
  };
  return [...(children.get(undefined) ?? []), ...sessions].flatMap((one) => (taken.has(one) ? [] : [familyOf(one)]));
}

/** OpenCode's `opencode.db`, and Kilo's `kilo.db`. A run also gets `subagents`, a list of theirs, which an export lacks. */
export const OPENCODE_STORE: Store<'session' | 'message' | 'part'> = {
  tables: {
    session: ['id', 'directory'],
    message: ['id', 'session_id', 'time_created', 'data'],
    part: ['id', 'message_id', 'session_id', 'data'],
  },
  async runs({ session, message, part }) {
    const messageCells = await message.cellsBy('session_id');
    const partCells = await part.cellsBy('session_id');

    async function* exported([{ id, title, directory }, ...subagents]: [Row, ...Row[]]): AsyncIterable<string> {
      const messages = await message.rowsAt(messageCells.get(name(id)), ['id', 'time_created']);
      const parts = await part.rowsAt(partCells.get(name(id)), ['id', 'message_id']);
      const partsOf = groupBy(parts.sort(byId), ({ message_id }) => message_id);
      yield `"info":${JSON.stringify({ id, title, directory })},"messages":`;
      yield* listOf(messages.sort(byId).sort(byNumber('time_created')), async function* (row) {
        yield '{"info":';
        yield* dataOf(message, row);
        yield ',"parts":';
        yield* listOf(partsOf.get(row.id) ?? [], (one) => dataOf(part, one));
        yield '}';
      });
      yield ',"subagents":';
      yield* listOf(subagents, async function* (one) {
        yield '{';
        yield* exported([one]);
        yield '}';
      });
    }

    const sessions = await session.rows(['id', 'parent_id', 'directory', 'title']);
    return familiesOf(sessions.filter(({ id }) => name(id) && messageCells.has(name(id)))).map((family) => ({
      id: name(family[0].id)!,
      fields: () => exported(family),
    }));
  },
};
