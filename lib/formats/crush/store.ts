import { decoded, fields, objects, type Fields } from '../common/fields';
import type { Table } from '../sqlite';
import { listOf, withMessages, type Session, type Store } from '../sqlite/store';
import { FORERUNNER } from '.';

/** An export has `data`'s fields beside `type`. Metadata, which it lacks, holds whole files and the shell's folder. */
function exportedPart({ type, data }: Fields): Fields {
  const { text, thinking, id, tool_call_id = id, name, input, content, is_error, metadata } = fields(data);
  const { reason, message, command, output } = fields(data);
  const { working_directory } = fields(decoded(metadata));
  const ofCall = { tool_call_id, name, input, content, is_error, working_directory };
  return { type, text, thinking, reason, message, command, output, ...ofCall };
}

async function* exported({ id, row: session, cells }: Session, messages: Table): AsyncIterable<string> {
  const agent = messages.columns.includes('provider') ? undefined : FORERUNNER;
  yield `"meta":${JSON.stringify({ uuid: id, title: session.title, agent })},"messages":`;
  yield* listOf(cells, async function* (cell) {
    const row = await messages.rowAt(cell, ['id', 'role', 'parts', 'model', 'created_at', 'is_summary_message']);
    const summary = row.is_summary_message === 1 || row.id === session.summary_message_id || undefined;
    const parts = objects(decoded(row.parts)).map(exportedPart);
    yield JSON.stringify({ role: row.role, created: row.created_at, model: row.model, summary, parts });
  });
}

/** Crush's `.crush/crush.db`. Its subagents only search and read, so they are left out. */
export const CRUSH_STORE: Store<'sessions' | 'messages'> = {
  tables: { sessions: ['id', 'parent_session_id'], messages: ['session_id', 'role', 'parts', 'created_at'] },
  async runs({ sessions, messages }) {
    const rows = await sessions.rows(['id', 'parent_session_id', 'title', 'summary_message_id']);
    return (await withMessages(rows, messages))
      .filter(({ row }) => !row.parent_session_id)
      .map((one) => ({ id: one.id, fields: () => exported(one, messages) }));
  },
};
