import { expect, test } from 'vitest';
import { withExamples } from './examples';

const shown = (id: string, fireId: string) => ({
  id,
  standIn: { summary: { info: { id } }, fire: { id: fireId, transcriptId: id } },
});

test('a fire stands once, though the workspace or another example has it too', () => {
  const rows = { transcripts: [], fires: [{ id: 'real', transcriptId: 't' }], stops: [] };
  const { fires, transcripts } = withExamples(rows, [shown('a', 'real'), shown('b', 'new'), shown('c', 'new')]);
  expect(fires.map(({ id, transcriptId }) => `${id} ${transcriptId}`)).toEqual(['real t', 'new b']);
  expect(transcripts.map(({ info }) => info.id)).toEqual(['b']);
});
