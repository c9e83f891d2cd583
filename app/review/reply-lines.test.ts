import { expect, test } from 'vitest';
import { replyLines, telling } from './reply-lines';

test('a long reply keeps its opening, its ending and a claim buried in the middle', () => {
  const filler = Array.from({ length: 30 }, (_, n) => `- renamed helper ${n}`);
  const lines = replyLines(['Summary', ...filler, 'All tests pass.', ...filler, 'Anything else?'].join('\n\n'));
  const kept = [...telling(lines)];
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
  expect([...telling(lines)].map(({ text }) => text)).toContain('overall: The patch is sound.');
});

test('JSON that was cut short is shown as it is', () => {
  expect(replyLines('{"title": "Sums').map(({ text }) => text)).toEqual(['{"title": "Sums']);
});

test("a table's rule takes no line", () => {
  const lines = replyLines('| Step | State |\n|------|:-----:|\n| Lint | -- |');
  expect(lines.map(({ text }) => text)).toEqual(['| Step | State |', '| Lint | -- |']);
});
