import { expect, test } from 'vitest';
import { withoutFolders } from './condense';

test.each([
  ['/srv/shop/Sources/App/Cart.swift:17:49: error: no total', '…/Cart.swift:17:49: error: no total'],
  ['error - features/cart/data/store.dart:3:6 - No total', 'error - …/store.dart:3:6 - No total'],
  ['packages/shop/src/cart/total.ts(8,27): error TS2307', '…/total.ts(8,27): error TS2307'],
  ['internal\\shop\\cart\\total.go:2:1: no total', '…\\total.go:2:1: no total'],
  ['FAILED tests/shop/test_cart.py::test_path[a/b]', 'FAILED …/test_cart.py::test_path[a/b]'],
  ['at sum (/srv/shop/source/cart/total.js:4:9)', 'at sum (…/total.js:4:9)'],
])('%j is cut to %j', (line, shown) => expect(withoutFolders(line)).toBe(shown));

test.each([
  'tests/test_cart_and_totals.py::test_sum',
  'FAIL example.com/shop/internal/cart/totals 0.5s',
  "Cannot find module '@shop/cart/source/totals.js'",
  'no answer from https://packages.example.com:8443',
])('%j stays', (line) => expect(withoutFolders(line)).toBe(line));
