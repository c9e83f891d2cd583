import { expect, test } from 'vitest';
import { matchesPattern } from './globs';

test.each([
  ['test/*.js', 'test/cart.js', true],
  ['test/*.js', 'test/unit/cart.js', false],
  ['test/*.js', 'test/cart.jsx', false],
  ['*/cart*.*.js', 'test/cart_tax.test.js', true],
  ['a*a', 'a', false],
  ['*b*a*', 'ab', false],
  ['test/**/*.js', 'test/cart.js', true],
  ['test/**/*.js', 'test/a/b/cart.js', true],
  ['test/**/*.js', 'src/a/cart.js', false],
  ['test/**/a/*.js', 'test/cart.js', false],
  ['cart.js', 'cart.js', false],
  [`${'*a'.repeat(60)}b`, 'a'.repeat(300), false],
])('%s and %s: %s', (pattern, path, matches) => expect(matchesPattern(pattern, path)).toBe(matches));
