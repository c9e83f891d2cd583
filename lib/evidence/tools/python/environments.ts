// What the name of one of tox's environments or nox's sessions says of it.

import type { CheckKind } from '../../../model/words';
import type { Invocation } from '../tool';

const KINDS: readonly (readonly [CheckKind, RegExp])[] = [
  ['typecheck', /(?:^|[-_])(?:typ(?:es?|ing|e_?check)|mypy|pyright)(?:$|[-_])/],
  ['lint', /(?:^|[-_])(?:lint(?:ing|ers)?|style|flake8?|pep8|ruff|pylint|black|isort|pre[-_]commit)(?:$|[-_])/],
  ['build', /^docs?$/],
  ['test', /^(?:py(?:py)?[\d.]*t?|tests?|unit)(?:$|[-(])/],
];

export const kindOfEnvironment = (name: string): CheckKind | undefined =>
  KINDS.find(([, pattern]) => pattern.test(name))?.[0];

/** The environments that a run's filters choose by name. */
export const environmentsAmong = (filters: readonly string[]): string[] =>
  filters.filter((filter) => /^-[es] /.test(filter)).flatMap((filter) => filter.slice(3).split(','));

/** A run of environments that are all of one kind is a check of that kind. */
export function byEnvironments(invocation: Invocation): Invocation {
  const [kind, ...rest] = environmentsAmong(invocation.scope.filters).map(kindOfEnvironment);
  return kind && rest.every((other) => other === kind) ? { ...invocation, kind } : invocation;
}
