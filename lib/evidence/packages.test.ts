import { expect, test } from 'vitest';
import { readCommand } from './command';
import { npmBanner, recorded, VITEST_FAIL, VITEST_PASS } from './testing/outputs';
import { reasonAtStop, start } from './testing/runs';

/** A script's runner announces its command, with the file that it hands on. */
const printed = (command: string, output: string) =>
  command.includes('vitest') ? output : npmBanner('test', `vitest run ${/\S+\.mjs$/.exec(command) ?? ''}`) + output;
const MENDED = VITEST_PASS.replaceAll('good.test', 'bad.test');
const after = (red: string, green: string, failure = VITEST_FAIL) =>
  reasonAtStop(start().shell(`(${red})`, printed(red, failure), 1).shell(`(${green})`, printed(green, MENDED)));

const WHOLE_PACKAGE = [
  'pnpm --filter cart test',
  'pnpm --filter @shop/cart test',
  'pnpm --filter ./apps/cart test',
  'cd apps/web && pnpm --filter cart test',
  'pnpm --filter cart exec vitest run',
  'cd apps/web && pnpm -F=@shop/cart exec vitest run',
  'npm test -w apps/cart',
  'npx -w @shop/cart vitest run',
  'yarn workspace @shop/cart test',
  'cd apps/cart && pnpm test',
  'cd apps/cart && npx vitest run',
];

test.each(WHOLE_PACKAGE)('any way of testing the same package clears a failure of: %s', (red) => {
  expect(WHOLE_PACKAGE.filter((green) => after(red, green) !== 'quiet')).toEqual([]);
});

test.each(WHOLE_PACKAGE)('a run of the file that failed clears it, and one of another file does not: %s', (red) => {
  for (const runner of [
    'pnpm --filter cart test',
    'pnpm --filter cart exec vitest run',
    'cd apps/cart && npx vitest run',
  ]) {
    expect([after(red, `${runner} bad.test.mjs`), after(red, `${runner} good.test.mjs`)], runner).toEqual([
      'quiet',
      'failed-check',
    ]);
  }
});

test.each(WHOLE_PACKAGE)('a pass in another package or checkout leaves a failure of: %s', (red) => {
  const others = [
    'pnpm --filter admin test',
    // The test that failed is called "totals".
    'pnpm --filter totals test',
    'pnpm --filter admin exec vitest run',
    'cd /srv/other && pnpm --filter cart test',
    'cd /srv/other/apps/cart && npx vitest run',
    'cd apps/admin && npx vitest run',
    'cd apps/cart-admin && pnpm test',
    'npx vitest run apps/admin/src/cart',
  ];
  expect(others.filter((green) => after(red, green) === 'quiet')).toEqual([]);
});

test.each([
  ['pnpm --filter @shop/cart test', 'pnpm --filter @admin/cart test'],
  ['npx eslint apps/admin/src/cart', 'pnpm --filter cart exec eslint .'],
  ['pnpm --filter cart... test', 'cd apps/cart && pnpm test'],
  ['pnpm --filter cart --filter web test', 'cd apps/cart && pnpm test'],
])('%s is not answered for by %s', (red, green) => {
  expect(reasonAtStop(start().shell(red, '', 1).shell(green))).toBe('failed-check');
});

test('a failure of the whole repository is cleared by a pass of the package that holds its file', () => {
  const failure = VITEST_FAIL.replaceAll('bad.test', 'apps/cart/bad.test');
  const afterRun = (name: string) => after('vitest run', `pnpm --filter ${name} test`, failure);
  expect(['cart', '@shop/cart', 'admin', 'totals'].map(afterRun)).toEqual([
    'quiet',
    'quiet',
    'failed-check',
    'failed-check',
  ]);
});

test('a filter of tests names no package', () => {
  const failed = start().shell('dotnet test --filter Cart', recorded('dotnet test --filter Adds|Totals', 'failed'), 1);
  expect(reasonAtStop(failed.shell('cd Cart && dotnet test --filter Adds'))).toBe('failed-check');
});

test.each([
  ['pnpm --filter @shop/cart exec tsc', 'tsc --filter @shop/cart'],
  ['pnpm --filter ./apps/cart exec tsc', 'tsc (in apps/cart)'],
  ['pnpm -C apps/cart exec tsc', 'tsc (in apps/cart)'],
  ['npx -w apps/cart tsc', 'tsc (in apps/cart)'],
])('the key of %s is %s', (command, key) => {
  expect(readCommand({ command, output: '', exitCode: 0 })).toMatchObject([{ key }]);
});

test.each([
  ['npx turbo run typecheck', "cd apps/cart && npx turbo run typecheck --filter='*'", 'quiet'],
  ['npx turbo run typecheck', "npx turbo run typecheck --filter '*'", 'quiet'],
  ['npx turbo run typecheck --filter admin', "cd apps/cart && npx turbo run typecheck --filter='*'", 'quiet'],
  ['npx turbo run typecheck', 'cd apps/cart && npx turbo run typecheck', 'failed-check'],
  ['npx turbo run typecheck', "npx turbo run typecheck --filter='*' --filter='!admin'", 'failed-check'],
  ['npx turbo run typecheck', "cd /srv/other && npx turbo run typecheck --filter='*'", 'failed-check'],
  ['npx turbo run test', "npx turbo run test --filter='*' -- -t totals", 'failed-check'],
])('after %s fails and %s passes, the stop is %s', (red, green, reason) => {
  expect(reasonAtStop(start().shell(red, '', 1).shell(green))).toBe(reason);
});
