import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accountFinder, EMAIL_FINDERS, HOME_FINDERS } from './people';
import { CLUES } from './secretlint';
import { SECRET_FINDERS } from './secrets';

const looksBehind = ({ source }: RegExp) => /\(\?<[!=]/.test(source);

/** Without what it asks of its surroundings, a pattern matches all that it did, and texts can be made from it. */
function loosened({ source }: RegExp): RegExp {
  const kept = [''];
  for (const [token] of source.matchAll(/\\p\{\w+\}|\\.|\[(?:\\.|[^\]\\])*\]|\(\?<?[!=]|\(\?<\w+>|./gs)) {
    if (token.startsWith('(')) kept.push(/[!=]$/.test(token) ? '!' : '(');
    else if (token === ')') {
      const group = kept.pop()!;
      if (group.startsWith('(')) kept[kept.length - 1] += `${group})`;
    } else if (token !== '\\b') kept[kept.length - 1] += token;
  }
  const plain = kept[0]!.replaceAll('\\p{L}{', '[a-zé]{').replaceAll('\\p{L}', 'a-zé').replaceAll('\\p{N}', '0-9');
  return new RegExp(`^(?:${plain.replaceAll('}?', '}')})$`);
}

function expectInEveryMatch(clue: RegExp | undefined, pattern: RegExp): void {
  expect(clue && !looksBehind(clue), `a clue for ${pattern}`).toBe(true);
  const cased = (text: string) => (pattern.ignoreCase ? [text, text.toUpperCase()] : [text]);
  fc.assert(
    fc.property(fc.stringMatching(loosened(pattern)), (text) => cased(text).every((one) => clue!.test(one))),
    { seed: 1, numRuns: 200 },
  );
}

const finders = [...SECRET_FINDERS, ...EMAIL_FINDERS, ...HOME_FINDERS, accountFinder('ana.ruiz')];

test.each(finders.filter(({ pattern, clue }) => clue || looksBehind(pattern)))(
  'the clue of $rule hides no match',
  ({ clue, pattern }) => expectInEveryMatch(clue, pattern),
);

test.each(Object.keys(CLUES))("the clue of secretlint's %s rule hides no match of any pattern that it runs", (name) => {
  const patterns: RegExp[] = [];
  const content = { matchAll: (pattern: RegExp) => (patterns.push(pattern), []) };
  const rule = rules.find(({ meta }) => meta.id.endsWith(`-${name}`));
  rule.create({ sharedOptions: {}, createTranslator: () => {} }, {}).file({ content, ext: '.txt' });
  expect(patterns).not.toEqual([]);
  for (const pattern of patterns) expectInEveryMatch(CLUES[name], pattern);
});
