import { decoded } from '../common/fields';
import type { Table } from '../sqlite';
import { byNumber, listOf, withMessages, type Session, type Store } from '../sqlite/store';

async function* exported({ id, row, cells }: Session, messages: Table): AsyncIterable<string> {
  const { working_dir = '', session_type, model_config_json } = row;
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
    const rows = await sessions.rows(['id', 'working_dir', 'session_type', 'model_config_json']);
    return (await withMessages(rows, messages)).map((one) => ({ id: one.id, fields: () => exported(one, messages) }));
  },
};
