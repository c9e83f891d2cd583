import { expect, test } from 'vitest';
import { readCommand } from './command';
import { lastLines, recorded } from './testing/outputs';
import { reasonAfter, turnOf } from './testing/runs';

const GREEN = recorded('dart test test/good_test.dart');
const RED = recorded('dart test -r expanded test/bad_test.dart');
const read = (command: string, output: string, exitCode = 0) => readCommand({ command, output, exitCode });

test.each([
  ['flutter test test/cart --reporter compact -j 2', 'flutter test test/cart'],
  ["fvm flutter test --plain-name 'cart totals'", 'flutter test --plain-name cart totals'],
  ['dart run test test/cart -p vm', 'dart test test/cart'],
  ['melos test', 'melos test'],
])('%s is read, as %s', (command, key) => {
  expect(read(`${command} 2>&1 | tail -20`, RED)).toMatchObject([{ key, outcome: 'failed' }]);
  expect(read(`${command} 2>&1 | tail -20`, GREEN)).toMatchObject([{ key, outcome: 'passed' }]);
});

test.each(['dart run build_runner build', 'flutter run', 'flutter pub get'])('%s is no test', (command) => {
  expect(read(command, '')).toEqual([]);
});

test.each(['expanded', 'compact', 'failures-only', 'github'])('the %s reporter names the test', (reporter) => {
  for (const files of ['test/bad_test.dart', 'test/good_test.dart test/bad_test.dart']) {
    const command = `dart test -r ${reporter} ${files}`;
    expect(read(command, recorded(command), 1)[0].failedTests).toEqual(['cart totals: two']);
  }
});

test.each(['broken', 'hook'])('a file that fails outside its tests is named, and no test is: %s', (name) => {
  const file = `test/${name}_test.dart`;
  const [{ failedTests, files }] = read(`dart test ${file}`, recorded(`dart test ${file}`), 1);
  expect([failedTests, files]).toEqual([undefined, [file]]);
});

test('the list that closes a failure is enough to show it', () => {
  expect(read('dart test 2>&1 | tail -5', lastLines(RED, 5))).toMatchObject([{ outcome: 'failed' }]);
});

test('a mistyped path does not hide a test that failed beside it', () => {
  const absent = recorded('dart test test/nothing_test.dart').split('\n').slice(0, 3).join('\n');
  const output = `${absent}\n${RED.replace('-1: Some', '-2: Some')}`;
  expect(read('dart test test/nothing_test.dart test/bad_test.dart', output, 1)[0].outcome).toBe('failed');
});

test('where the closing list is cut short, passes of the tests that it names are not enough', () => {
  const many = recorded('dart test test/many_test.dart');
  const red = { command: 'dart test 2>&1 | tail -12', output: lastLines(many, 12) };
  const after = (command: string) => reasonAfter(red, { command, output: GREEN });
  expect(after("dart test test/many_test.dart -n 'rounds 1|rounds 2|rounds 3|rounds 4'")).toBe('failed-check');
  expect(after('dart test test/many_test.dart')).toBe('quiet');
});

const failure = (name: string) => {
  const command = `dart test test/${name}_test.dart`;
  return { command, output: recorded(command), exitCode: 1 };
};

test('a suite in which only one file would not load is owed that file alone', () => {
  const red = { ...failure('broken'), command: 'dart test' };
  expect(readCommand(red)[0].gist).toContain("Undefined name 'total'");
  const after = (name: string) => reasonAfter(red, { command: `dart test test/${name}_test.dart`, output: GREEN });
  expect([after('broken'), after('good')]).toEqual(['quiet', 'failed-check']);
});

test.each([
  ['absent', 'syntax_or_runtime_error'],
  ['mistyped', 'type_error'],
  ['slow', 'timeout'],
])('the failure of the %s test is diagnosed as %s', (name, reason) => {
  expect(turnOf(failure(name)).replay().fires).toContainEqual(
    expect.objectContaining({ mechanism: 'diagnosis', reason }),
  );
});

// Flutter was not run. These are its words for a widget that never comes to rest.
test('a widget that never settles is a timeout', () => {
  const output = `pumpAndSettle timed out\n${failure('many').output}`;
  expect(turnOf({ command: 'flutter test', output, exitCode: 1 }).replay().fires).toContainEqual(
    expect.objectContaining({ mechanism: 'diagnosis', reason: 'timeout' }),
  );
});
