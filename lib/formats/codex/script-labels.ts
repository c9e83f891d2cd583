// A script heads a command's output, or shows its exit code or job id, in words of its own: `SESSION_ID=${r.session_id}`.

import { escapePattern } from '../../model/text';

type Field = 'exit_code' | 'session_id';

/** One line of a template. `pattern` has a group for each of `fields`. A mere heading has none. */
export interface Label {
  pattern: string;
  fields: Field[];
}

const LONGEST_LINE = 120;
const MOST_LABELS = 8;
const MOST_HOLES = 3;
const FIELD = /^[\w$.[\]]{1,40}\.(exit_code|session_id)(?: ?\?\?.*)?$/;
const OUTPUT = /^\$\{[\w$.[\]]{1,40}\.output\}/;

function labelOf(line: string, next = ''): Label | undefined {
  // Text and holes take turns.
  const pieces = line.length > LONGEST_LINE ? [] : line.split(/\$\{([^{}]*)\}/);
  if (pieces.length > 2 * MOST_HOLES + 1 || !pieces[0] || line.includes('.output')) return undefined;
  const fields: Field[] = [];
  const pattern = pieces.map((piece, at) => {
    if (at % 2 === 0) return escapePattern(piece);
    const field = FIELD.exec(piece)?.[1] as Field | undefined;
    if (field) fields.push(field);
    return field ? '([\\w-]{0,12})' : '\\w{0,12}';
  });
  return fields.length > 0 || OUTPUT.test(next) ? { pattern: `^${pattern.join('')}$`, fields } : undefined;
}

export function labelsIn(templates: readonly string[]): Label[] {
  const labels = templates.flatMap((template) =>
    template.split('\n').flatMap((line, at, lines) => labelOf(line, lines[at + 1]) ?? []),
  );
  // A heading may have a hole where another label has a field, so the fields come first.
  return labels.sort((a, b) => b.fields.length - a.fields.length).slice(0, MOST_LABELS);
}

const withFields = (labels: readonly Label[]): Label[] => labels.filter(({ fields }) => fields.length > 0);

/** What the labels show. A field that the result lacked is there as "undefined", or as the script's stand-in. */
export type Shown = Partial<Record<Field, string>>;

function shownBy(line: string, labels: readonly Label[]): Shown | undefined {
  for (const { pattern, fields } of line.length > LONGEST_LINE ? [] : labels) {
    const match = new RegExp(pattern).exec(line);
    if (match) return Object.fromEntries(fields.map((field, at) => [field, match[at + 1]]));
  }
  return undefined;
}

/** Takes the script's own lines off the two ends of a command's output. A field's second line is the command's. */
export function takeLabels(text: string, labels: readonly Label[]): { text: string; shown: Shown } {
  const shown: Shown = {};
  const takes = (line: string, among: readonly Label[]): boolean => {
    const found = shownBy(line, among);
    if (!found || Object.keys(found).some((field) => field in shown)) return false;
    Object.assign(shown, found);
    return true;
  };
  if (labels.length === 0) return { text, shown };
  const closing = withFields(labels);
  let rest = text;
  for (let end = rest.lastIndexOf('\n'); takes(rest.slice(end + 1), closing); end = rest.lastIndexOf('\n'))
    rest = rest.slice(0, Math.max(end, 0));
  const start = rest.indexOf('\n');
  return { text: start >= 0 && takes(rest.slice(0, start), labels) ? rest.slice(start + 1) : rest, shown };
}

/** Joins each block that is only a label to the output that it follows, or heads. */
export function joinLabels(blocks: readonly string[], labels: readonly Label[]): string[] {
  const showing = withFields(labels);
  const isLabel = blocks.map((block) => shownBy(block, showing) !== undefined);
  const joined: string[] = [];
  blocks.forEach((block, at) => {
    const joins = isLabel[0] ? isLabel[at - 1] : isLabel[at];
    joined.push(joins ? `${joined.pop()}\n${block}` : block);
  });
  return joined;
}
