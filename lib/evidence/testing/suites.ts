import { recordedInGroups } from './outputs';

/** A whole run that fails in the cart and the tax, and then a pass of each of its three files. */
export const SUITES = ['file-by-file', 'class-by-class', 'lint-by-file', 'dart-by-file'].flatMap((name) =>
  recordedInGroups(name, ['suite', 'cart', 'tax', 'stock']),
);
export const suiteOf = (command: string) => SUITES.find(({ suite }) => suite.command === command)!;
