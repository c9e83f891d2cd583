import { expect, test } from 'vitest';
import { PYTEST_FAIL, recordedBy } from '../testing/outputs';
import { reasonAtStop, start, type Script } from '../testing/runs';

const ps = (run: Script, command: string, output = '', exitCode = 0) =>
  run.call('shell', { kind: 'shell', command, dialect: 'powershell' }, { output, exitCode });

test.each(recordedBy('powershell-files'))('$command changes $changed', ({ command, changed }) => {
  const { edits } = ps(start(), command).replay();
  expect(edits.map(({ path }) => path).sort()).toEqual(changed);
});

test('a failure lapses with its file, wherever that stands among the parameters', () => {
  const failed = () => ps(start(), 'pytest test_bad.py', PYTEST_FAIL, 1);
  expect(reasonAtStop(ps(failed(), 'Remove-Item -ErrorAction Stop other.py, test_bad.py'))).toBe('quiet');
  expect(reasonAtStop(ps(failed(), 'Remove-Item *.tmp -Exclude test_bad.py'))).toBe('failed-check');
});

test('a copy that is put back undoes the edit in between', () => {
  const command =
    "Copy-Item cart.py cart.py.bak; Set-Content cart.py 'x'; pytest; Move-Item -Force cart.py.bak cart.py";
  expect(ps(start(), command, PYTEST_FAIL).replay()).toMatchObject({ edits: [], checks: [{ outcome: 'discarded' }] });
});

test('a log is found whatever parameters come before its name', () => {
  const logged = ps(start(), 'pytest 2>&1 | Out-File -Encoding utf8 "$env:TEMP\\run.log"; "done"', 'done\n');
  expect(ps(logged, 'Get-Content "$env:TEMP\\run.log"', PYTEST_FAIL).replay().checks).toMatchObject([
    { outcome: 'failed' },
  ]);
});

test('a pipe with a block in it runs its first command when it is assigned, and not that command’s argument', () => {
  const kept = (source: string) =>
    ps(start().edit('cart.py'), `$lines = ${source} | Where-Object { $_ -match 'error' }; "done"`, 'done\n').replay()
      .checks;
  expect(kept('Get-Content "$env:TEMP\\run.txt"')).toEqual([]);
  expect(kept('npm test')).toMatchObject([{ key: 'npm test', outcome: 'unknown' }]);
});

test.each(['if ($ready) { pytest } else { 1 }', 'foreach ($one in $all) { pytest }'])(
  'a check is found in %s, though that is assigned',
  (statement) => {
    const { checks } = ps(start(), `$said = ${statement}; $said`, PYTEST_FAIL).replay();
    expect(checks).toMatchObject([{ key: 'pytest', outcome: 'failed' }]);
  },
);

test.each([
  ['Copy-Item a.py src\\cart.py', 'src/cart.py'],
  ['cd src; Set-Content tax\\rates.py x', 'src/tax/rates.py'],
  ['cat > my\\ cart.py <<EOF\nRemove-Item old\nEOF', 'my cart.py'],
  ['echo "one; Remove-Item two" > my\\ cart.py', 'my cart.py'],
])('where the format names no shell, %j changes %s', (command, path) => {
  expect(start().shell(command).replay().edits).toMatchObject([{ path }]);
});
