import { expect, test } from 'vitest';
import { cellsOf, replyLines, telling } from './reply-lines';

test('a long reply keeps its opening, its ending and a claim buried in the middle', () => {
  const filler = Array.from({ length: 30 }, (_, n) => `- renamed helper ${n}`);
  const lines = replyLines(['Summary', ...filler, 'All tests pass.', ...filler, 'Anything else?'].join('\n\n'));
  const kept = [...telling(lines, 12)];
  expect(kept).toHaveLength(12);
  expect(kept.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['Summary', 'All tests pass.', 'Anything else?']),
  );
  const [claim] = kept;
  expect(claim.text.slice(claim.spans[0].start, claim.spans[0].end)).toContain('tests pass');
});

test('a reply in JSON has a line for each value, with its claims marked', () => {
  const review = { findings: [{ title: 'All tests pass.', body: 'See "cart".\nAnd tax.' }], notes: [], score: 0.5 };
  const lines = replyLines(JSON.stringify(review));
  const texts = lines.map(({ text }) => text);
  expect(texts).toEqual(['title: All tests pass.', 'body: See "cart".', 'And tax.', 'notes: []', 'score: 0.5']);
  expect(lines[0].spans.map(({ start, end }) => texts[0].slice(start, end))).toEqual(['All tests pass']);
});

test('a long JSON reply folds its numbers before its conclusion', () => {
  const lines = replyLines(JSON.stringify({ at: [...Array(20).keys()], overall: 'The patch is sound.', score: 1 }));
  expect([...telling(lines, 12)].map(({ text }) => text)).toContain('overall: The patch is sound.');
});

test('JSON that was cut short is shown as it is', () => {
  expect(replyLines('{"title": "Sums').map(({ text }) => text)).toEqual(['{"title": "Sums']);
});

test("a table's rule takes no line", () => {
  const lines = replyLines('| Step | State |\n|------|:-----:|\n| Lint | -- |');
  expect(lines.map(({ text }) => text)).toEqual(['| Step | State |', '| Lint | -- |']);
});

test('fences and rules take no line, and code and headings are told apart', () => {
  const lines = replyLines('## Usage\n\n---\n```bash\n# twice\nmake\n```\n`─────`\nThat is all.');
  expect(lines.map(({ text, kind }) => [text, kind])).toEqual([
    ['## Usage', 'heading'],
    ['# twice', 'code'],
    ['make', 'code'],
    ['That is all.', undefined],
  ]);
});

test('a JSON value with no words still has its line', () => {
  expect(replyLines('{"a":"---","b":" "}').map(({ text }) => text)).toEqual(['a: "---"', 'b: " "']);
});

test.each([
  ['What I did not verify:', ['- the upload', '2. the import']],
  ['**What I did not verify:**', ['The upload, on Windows.']],
  ['## What I did not verify', ['- the upload']],
])('what %j leads into is kept before other lines', (lead, led) => {
  const filler = Array.from({ length: 30 }, (_, n) => `Renamed helper ${n}.`);
  const lines = replyLines([...filler, lead, ...led, ...filler].join('\n'));
  const kept = [...telling(lines, 1 + led.length)];
  expect(kept.map(({ text }) => text)).toEqual([lead, ...led]);
});

test.each(['Run:\n```sh\nmake\n[…]\nThat is all.', 'Run:\n[…]\nmake\n```\nThat is all.'])(
  'code is told from prose in %j, which has lost a fence with its middle',
  (reply) => {
    const kinds = Object.fromEntries(replyLines(reply).map(({ text, kind }) => [text, kind]));
    expect([kinds['Run:'], kinds.make, kinds['That is all.']]).toEqual([undefined, 'code', undefined]);
  },
);

test('a table has its cells, with claims marked in them', () => {
  const lines = replyLines('| Step | Result |\n|---|---|\n| `a | b` \\| c | All tests pass |\n```\n| code |\n```');
  expect(lines.map(({ kind }) => kind)).toEqual(['row', 'row', 'code']);
  const cells = cellsOf(lines[1]);
  expect(cells.map(({ text }) => text.trim())).toEqual(['`a | b` \\| c', 'All tests pass']);
  expect(cells.map(({ text, spans }) => spans.map(({ start, end }) => text.slice(start, end)))).toEqual([
    [],
    ['All tests pass'],
  ]);
});

test('a row whose last bar is escaped loses no words', () => {
  expect(cellsOf(replyLines('| a | b \\|')[0]).map(({ text }) => text.trim())).toEqual(['a', 'b \\|']);
});
