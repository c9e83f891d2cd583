import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Span } from './span';

const PREFIX = '@secretlint/secretlint-rule-';

/**
 * Left out: the comment filter, which would let a transcript switch redaction off, and the two rules that report a
 * whole URL, whose passwords our own pattern replaces alone.
 */
const LEFT_OUT = ['filter-comments', 'basicauth', 'database-connection-string'];

/** For the rules whose patterns look behind. See `Finder.clue`. */
export const CLUES: Partial<Record<string, RegExp>> = {
  '1password': /ops_ey/,
  anthropic: /sk-ant-/,
  github: /gh[pousr]_|github_pat_/,
  linear: /lin_api_/,
  npm: /npm_|x-oauth-basic/,
  sendgrid: /SG\./,
  shopify: /shp(?:pa|ca|at|ss)_/,
};

interface Report {
  range: [number, number];
  message: { data?: Record<string, unknown> };
}

let scanned = '';
let found: Span[] = [];

function take(rule: string, { range, message }: Report): void {
  // Some rules give the secret's length with the start of its name, so the reported value has the last word.
  const value = Object.values(message.data ?? {}).findLast((item) => typeof item === 'string' && item.length >= 16);
  const at = typeof value === 'string' ? scanned.slice(range[0], range[1] + 200).indexOf(value) : -1;
  const [start, end] = at < 0 ? range : [range[0] + at, range[0] + at + (value as string).length];
  found.push({ kind: 'secret', start, end, rule: `secretlint: ${rule}` });
}

// The rules are called directly: secretlint's own runner is asynchronous, and keeps a profile of every call for ever.
const scanners = rules
  .map((rule) => ({ rule, name: rule.meta.id.replace(PREFIX, '') }))
  .filter(({ name }) => !LEFT_OUT.includes(name))
  .map(({ rule, name }) => {
    const context = {
      sharedOptions: {},
      createTranslator: () => (_id: string, data: unknown) => ({ data }),
      report: (report: Report) => take(name, report),
    };
    return { scanner: rule.create(context as never, {}), clue: CLUES[name] };
  });

export function findWithSecretlint(text: string): Span[] {
  scanned = text;
  found = [];
  const source = { content: text, ext: '.txt', contentType: 'text' };
  for (const { scanner, clue } of scanners) if (clue?.test(text) !== false) void scanner.file?.(source as never);
  scanned = '';
  return found;
}
