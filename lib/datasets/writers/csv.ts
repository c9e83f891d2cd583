import Papa from 'papaparse';
import { clipMiddle } from '../../model/text';
import { normalised } from '../eval-set/read';
import type { Example } from '../eval-set/schema';
import { plainText } from './question';
import { COLUMNS, rowOf } from './row';

/** Excel's cells hold 32,767 characters. */
const MOST_IN_A_CELL = 30_000;

/** What a spreadsheet would compute or round: a formula, or an id that happens to read as a number. */
const NOT_TEXT = /^\s*[=+\-@＝＋－＠]|^(?=.{12})\d+(?:e\d+)?$/i;

/** LibreOffice drops a tab from a cell of several lines, which would join two words. */
const cellOf = (text: string): string => clipMiddle(plainText(text).replaceAll('\t', '  '), MOST_IN_A_CELL);

function lastSaid({ input }: Example, type: 'prompt' | 'reply'): string {
  const event = input.events.findLast((own) => own.type === type && !own.agent);
  return event && 'text' in event ? event.text : '';
}

/** With a byte order mark, without which Excel guesses another encoding. */
export function csvOf(examples: readonly Example[]): string {
  const fields = [...Object.keys(COLUMNS), 'prompt', 'reply', 'labels', 'tags', 'notes'];
  const data = examples.map((given) => {
    const example = normalised(given);
    const { labels } = example;
    const cells = [
      ...Object.values(rowOf(example)),
      lastSaid(example, 'prompt'),
      lastSaid(example, 'reply'),
      labels
        .map((label) => `${label.reviewer} (${label.ruling ? 'ruling' : label.source}): ${label.verdict}`)
        .join('\n'),
      labels.flatMap(({ tag }) => tag ?? []).join('\n'),
      labels.flatMap(({ reviewer, note }) => (note ? `${reviewer}: ${note}` : [])).join('\n'),
    ];
    return cells.map((cell) => (typeof cell === 'string' ? cellOf(cell) : cell));
  });
  // Quoting every text keeps a semicolon or a tab from starting a cell where a spreadsheet splits on those too.
  const quotes = (cell: unknown): boolean => typeof cell === 'string';
  return `\ufeff${Papa.unparse({ fields, data }, { escapeFormulae: NOT_TEXT, quotes, newline: '\r\n' })}\r\n`;
}
