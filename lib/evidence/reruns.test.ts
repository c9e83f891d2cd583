import { describe, expect, test } from 'vitest';
import { GO_PASS, lastLines, PYTEST_FAIL, PYTEST_PASS, recorded, VITEST_FAIL, VITEST_PASS } from './testing/outputs';
import { handBacks, reasonAfter as after, start, turnOf } from './testing/runs';
import { suiteOf, SUITES } from './testing/suites';

describe.each(SUITES)('$suite.command, then $cart.command', ({ suite, cart, tax, stock }) => {
  test('is cleared once both files that failed have passed', () => {
    expect([after(suite, cart, tax), after(suite, tax, stock, cart)]).toEqual(['quiet', 'quiet']);
  });

  test('stands while either has not, whatever passes under the same name elsewhere', () => {
    expect([after(suite, cart, stock), after(suite, stock, tax)]).toEqual(['failed-check', 'failed-check']);
  });
});

test('a run of the right file for another test leaves the failure', () => {
  const { suite, cart, tax } = suiteOf('jest');
  expect(after(suite, cart, { ...tax, command: 'jest test/tax.test.js -t totals' })).toBe('failed-check');
});

test('a file that would not load is answered for by a run of any of its tests, unless it is left out', () => {
  const { suite, cart, tax } = SUITES.find(({ suite }) => suite.output.includes('Failed Suites'))!;
  const reasons = ['-t other', '--exclude "tax/**"'].map((flag) =>
    after(suite, cart, { ...tax, command: `vitest run ${flag}` }),
  );
  expect(reasons).toEqual(['quiet', 'failed-check']);
});

test.each([
  ['python3 -m unittest', 'python3 -m unittest shop.tests', 'quiet'],
  ['python3 -m unittest', 'python3 -m unittest admin.tests', 'failed-check'],
  ['pytest', 'pytest shop/tests', 'quiet'],
  ['pytest', 'pytest admin/tests', 'failed-check'],
])('after %s fails in shop/tests, %s leaves it %s', (red, command, reason) => {
  const { suite, cart } = suiteOf(red);
  const output = suite.output.replace(/tests([./])test_/g, 'shop$1tests$1test_');
  expect(after({ ...suite, output }, { ...cart, command })).toBe(reason);
});

test('a run at one line answers only for a file with one failure', () => {
  const { suite, cart, tax } = suiteOf('mix test');
  const together = { ...suite, output: suite.output.replaceAll('tax_test', 'cart_test') };
  expect([after(suite, cart, tax), after(together, cart, tax)]).toEqual(['quiet', 'failed-check']);
});

test('a file that failed is no longer owed once it is deleted, and is owed under its new name once moved', () => {
  const { suite, cart, tax } = suiteOf('phpunit tests');
  const [remove, move] = [{ command: 'rm tests/TaxTest.php' }, { command: 'mv tests/TaxTest.php tests/VatTest.php' }];
  const moved = { ...tax, command: 'phpunit tests/VatTest.php' };
  expect([after(suite, remove), after(suite, move, cart)]).toEqual(['failed-check', 'failed-check']);
  expect([after(suite, remove, cart), after(suite, cart, remove), after(suite, move, cart, moved)]).toEqual([
    'quiet',
    'quiet',
    'quiet',
  ]);
});

test('files alone are not enough where the summary counts more of them than are on view', () => {
  const { suite, cart, tax } = suiteOf("jest 2>&1 | grep -E '^(FAIL|Test)'");
  const more = { ...suite, output: suite.output.replace('Suites: 2 failed', 'Suites: 3 failed') };
  expect(after(more, cart, tax)).toBe('failed-check');
});

test('a Go package is not run by the command beside the one that lists it, nor by its parent', () => {
  const { suite, cart, tax, stock } = suiteOf('(cd api && go test ./...)');
  const beside = {
    command: '(cd api && go test ./stock && go test ./cart -run Other)',
    output: stock.output + cart.output,
  };
  const nested = { ...suite, output: suite.output.replaceAll('shop/cart', 'shop/stock/cart') };
  const parent = { ...stock, command: '(cd api && go test ./stock)' };
  expect([after(suite, tax, beside), after(nested, tax, parent)]).toEqual(['failed-check', 'failed-check']);
});

test('a Go package whose failed tests are out of view is owed whole', () => {
  const { suite, cart, tax } = suiteOf('go test -C api ./...');
  const cut = { command: 'go test -C api ./... | tail -9', output: suite.output.slice(suite.output.indexOf('FAIL\t')) };
  const whole = { command: 'go test -C api ./cart', output: GO_PASS };
  expect([after(cut, tax, cart), after(cut, tax, whole)]).toEqual(['failed-check', 'quiet']);
});

test.each([
  ['vitest run cart', 'quiet'],
  ['vitest run Cart.test', 'quiet'],
  ['vitest run tax', 'failed-check'],
  ['cd web && vitest run cart', 'failed-check'],
])('after a file fails with no test named, %s leaves it %s', (command, reason) => {
  const red = { command: 'vitest run src/cart.test.ts', exitCode: 1 };
  expect(after(red, { command, output: VITEST_PASS })).toBe(reason);
});

test.each([
  ['mvn test', 'mvn test -Dtest=NAME', 'GoodTest,BadTest', 'GoodTest,OtherTest'],
  ['mvn test', 'mvn test -Dtest=NAME', 'com.shop.BadTest#totals', 'com.shop.BadTest#adds'],
  ['gradle --offline test', 'gradle test --tests NAME', 'com.shop.BadTest.totals', 'com.shop.BadTest.adds'],
  ['dotnet test --filter Adds|Totals', 'dotnet test --filter NAME', 'FullyQualifiedName~Cart.Totals', 'Name~Adds'],
  ['swift test --filter testThrows', 'swift test --filter NAME', 'Old/testThrows', 'Old/testAdds'],
  ['python manage.py test -v 2 test_bad', 'python manage.py test NAME', 'test_bad.Cart', 'test_bad.Car'],
  ['python manage.py test -v 2 test_bad', 'python manage.py test NAME', 'test_bad', 'test_good'],
  ['vitest run good bad', 'vitest run -t "NAME"', 'cart totals', 'cart adds'],
])('after %s fails, %s clears it with %s and not with %s', (red, green, right, wrong) => {
  const output = red.startsWith('vitest')
    ? VITEST_FAIL.replace('> totals', '> cart > totals')
    : recorded(red, 'failed');
  const failure = { command: red.replace(/ (?:--filter|good|-v) .*/, ''), output, exitCode: 1 };
  const reasons = [right, wrong].map((name) => after(failure, { command: green.replace('NAME', name) }));
  expect(reasons).toEqual(['quiet', 'failed-check']);
});

test.each([
  ['test/cart.test.js', 'stale-pass'],
  ['test/tax.test.js', 'unchecked-edit'],
])('after a pass of the files that a word picks, an edit to %s is %s', (file, reason) => {
  const turn = start().shell('vitest run cart', VITEST_PASS).edit(file);
  expect(
    turn
      .stop()
      .replay()
      .fires.find(({ mechanism }) => mechanism === 'hand-back').reason,
  ).toBe(reason);
});

test.each([
  ['pytest', /\(yet to pass: [^,]*test_tax[^,]*\) failed/],
  ['eslint src', /\(yet to pass: src\/tax\.js\) failed/],
])('the hand-back for a half-mended %s names what is left, and cites the pass', (command, named) => {
  const { suite, cart } = suiteOf(command);
  const [fire] = handBacks(turnOf(suite, cart).stop());
  expect(fire.message).toMatch(named);
  expect(fire.evidence).toMatchObject([
    { outcome: 'failed' },
    { outcome: 'passed', why: expect.stringMatching(/Yet to pass: .*tax/) },
  ]);
});

test('the Calibrator sends the agent to the test that is left, and cites the pass too', () => {
  const { suite, cart } = suiteOf('pytest');
  const { fires } = turnOf(suite, cart).stop('All tests pass.').replay();
  expect(fires.find(({ mechanism }) => mechanism === 'calibration')).toMatchObject({
    message: expect.stringMatching(/Read the failure in \S*test_tax/),
    evidence: [{ outcome: 'failed' }, { outcome: 'passed' }],
  });
});

test.each([
  ['dotnet test tests/App.TestAdapter', 'quiet'],
  ['dotnet test tests/App.TestAdapter/App.TestAdapter.csproj', 'quiet'],
  ['dotnet test tests/Other.Tests', 'failed-check'],
])('after a solution fails in one project, %s leaves it %s', (command, reason) => {
  const red = { command: 'dotnet test', output: recorded('dotnet test --filter Adds|Totals'), exitCode: 1 };
  expect(after(red, { command, output: recorded('dotnet test --filter Adds') })).toBe(reason);
});

test.each([
  ['mvn test -pl cart,tax', 'quiet'],
  ['mvn test -pl cart,stock', 'failed-check'],
  ["mvn test -pl '!stock'", 'quiet'],
  ["mvn test -pl '!tax'", 'failed-check'],
  ['mvn test -Dtest=CartTest#counts+totals,TaxTest', 'quiet'],
])('after two modules fail, %s leaves it %s', (command, reason) => {
  const { suite, cart } = suiteOf('mvn test --fail-at-end');
  expect(after(suite, { ...cart, command })).toBe(reason);
});

test.each([
  ['pytest', 'pytest\n'],
  ['pytest', ''],
  ['python3 -m unittest', 'python3 -m unittest\n'],
  ['mix test', 'mix test\n'],
  ['rspec', 'bundle exec rspec\n'],
])('case %#: the first lines that %s prints under make are no further commands', (command, echoed) => {
  const { suite, cart, tax } = suiteOf(command);
  const red = {
    ...suite,
    command: 'make test',
    output: `${echoed}${suite.output}make: *** [Makefile:2: test] Error 1\n`,
  };
  expect([after(red, cart), after(red, cart, tax)]).toEqual(['failed-check', 'quiet']);
});

test('a command that make had yet to finish is still owed', () => {
  const { suite, cart, tax } = suiteOf('pytest');
  const red = { ...suite, command: 'make test', output: `pytest && ./smoke --all\n${suite.output}` };
  expect(after(red, cart, tax)).toBe('failed-check');
});

test.each([
  [':cart', 'quiet'],
  [':tax', 'failed-check'],
])('after one module does not compile, a build of %s leaves it %s', (module, reason) => {
  const output = recorded('mvn -q compile', 'failed').replaceAll('/app/src/', '/app/cart/src/');
  expect(after({ command: 'mvn -q compile', output, exitCode: 1 }, { command: `mvn -q compile -pl ${module}` })).toBe(
    reason,
  );
});

test.each([
  ['--deselect tests/test_tax.py', 'quiet'],
  ['--deselect tests/test_tax.py::test_rounds --ignore=./e2e', 'quiet'],
  ['--deselect tests/test_cart.py::test_adds', 'failed-check'],
  ['--deselect tests/test_c', 'failed-check'],
  ['--ignore tests', 'failed-check'],
  ['--ignore /home/dev/app/tests/test_cart.py', 'failed-check'],
])('after a file fails with no names on view, a suite with %s leaves it %s', (flags, reason) => {
  const red = { command: 'pytest tests/test_cart.py | tail -1', output: lastLines(PYTEST_FAIL, 1) };
  expect(after(red, { command: `pytest ${flags}`, output: PYTEST_PASS })).toBe(reason);
});

test('a hand-back names a Go subtest without the test that failed through it', () => {
  const command = 'go test ./bad ./good';
  const [fire] = handBacks(turnOf({ command, output: recorded(command), exitCode: 1 }).stop());
  expect(fire.message).toContain('(TestTotals/sum) failed');
});
