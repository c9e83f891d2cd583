import { decoded, name } from '../common/fields';
import type { Cell, Row, Table } from '../sqlite';
import { byNumber, listOf, type Store } from '../sqlite/store';

async function* exported(session: Row, cells: Cell[] | undefined, messages: Table): AsyncIterable<string> {
  const { id, working_dir = '', session_type, model_config_json } = session;
  const head = JSON.stringify({ id, working_dir, session_type, model_config: decoded(model_config_json) });
  yield `${head.slice(1, -1)},"conversation":`;
  const ordered = (await messages.rowsAt(cells, ['created_timestamp'])).sort(byNumber('created_timestamp'));
  yield* listOf(ordered, async function* ({ cell, created_timestamp: created }) {
    const { role, content_json, metadata_json } = await messages.rowAt(cell, ['role', 'content_json', 'metadata_json']);
    yield JSON.stringify({ role, created, metadata: decoded(metadata_json), content: decoded(content_json) });
  });
}

/** Goose's `sessions.db`. */
export const GOOSE_STORE: Store<'sessions' | 'messages'> = {
  tables: { sessions: ['id', 'working_dir'], messages: ['session_id', 'role', 'content_json', 'created_timestamp'] },
  async runs({ sessions, messages }) {
    const cells = await messages.cellsBy('session_id');
    const rows = await sessions.rows(['id', 'working_dir', 'session_type', 'model_config_json']);
    return rows.flatMap((session) => {
      const id = name(session.id);
      return id && cells.has(id) ? [{ id, fields: () => exported(session, cells.get(id), messages) }] : [];
    });
  },
};
