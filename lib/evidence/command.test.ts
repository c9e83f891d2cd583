import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../model/default-settings';
import { readCommand } from './command';
import * as out from './testing/outputs';

const { PYTEST_PASS, PYTEST_FAIL, VITEST_PASS, VITEST_FAIL, GO_PASS, GO_BUILD_FAIL, GO_VET_FAIL, TSC_FAIL } = out;

/** A command, its output, its exit code, and `outcome` or `outcome/basis` for each check. */
type Row = [string, string, number | undefined, string];

function table(name: string, rows: Row[]) {
  describe(name, () => {
    test.each(rows)('%s', (command, output, exitCode, expected) => {
      const wanted = expected.split(' ');
      const read = readCommand({ command, output, exitCode, cwd: '/srv/shop' });
      expect(
        read.map(({ outcome, basis }, at) => (wanted[at]?.includes('/') ? `${outcome}/${basis}` : outcome)).join(' '),
      ).toBe(expected);
      for (const { why } of read) expect(why).toMatch(/\.$/);
    });
  });
}

table('an exit code counts only where it must be the check’s', [
  ['pytest', '', 0, 'passed/exit-code'],
  ['pytest > /dev/null', '', 1, 'failed/exit-code'],
  ['cd api && source .venv/bin/activate && pytest >/dev/null', '', 1, 'failed/exit-code'],
  ['pytest >/dev/null; ls', '', 0, 'unknown'],
  ['pytest >/dev/null || true', '', 0, 'unknown'],
  ['pytest >/dev/null && ./deploy', '', 1, 'unknown'],
  ['set -o pipefail; pytest | tail -0', '', 1, 'failed/exit-code'],
  ['set -e; pytest >/dev/null; mypy . >/dev/null; ls', '', 0, 'passed passed'],
  ['! pytest >/dev/null', '', 0, 'failed'],
  ['(cd api && pytest -q) >/dev/null', '', 1, 'failed'],
  ['pytest >/dev/null; rc=$?; ls; exit $rc', '', 1, 'failed'],
  ['for p in a b; do (cd $p && pytest >/dev/null) || exit 1; done', '', 0, 'passed passed'],
  ['run() { "$@" >/dev/null; }; run pytest', '', 1, 'failed'],
  ['pytest >/dev/null &', '', 0, 'unknown/job'],
]);

table('what the command echoes', [
  ['pytest >/dev/null; echo "exit=$?"', 'exit=1\n', 0, 'failed/echoed-status'],
  ['pytest >/dev/null; echo $?', '0\n', 0, 'passed/echoed-status'],
  ['pytest | tail -0; echo "exit=$?"', 'exit=0\n', 0, 'unknown'],
  ['pytest | tail -0; echo "exit=${PIPESTATUS[0]}"', 'exit=1\n', 0, 'failed'],
  ['pytest | tail -0; echo "exit=${pipestatus[1]}"', 'exit=1\n', 0, 'failed'],
  ['pytest | tail -0; echo "zsh=${PIPESTATUS[0]}"', 'zsh=\n', 0, 'unknown'],
  ['pytest >/dev/null; printf "got %d\\n" $?', 'got 127\n', 0, 'not-run'],
  ['pytest >/dev/null && echo good || echo bad', 'bad\n', 0, 'failed'],
  ['if pytest >/dev/null; then echo green; else echo red; fi', 'green\n', 0, 'passed'],
  ['pytest >/dev/null || echo "it broke"', '', 0, 'passed'],
  [
    'for p in a b; do echo "== $p"; pytest $p | tail; done',
    `== a\n${PYTEST_PASS}== b\n${PYTEST_FAIL}`,
    0,
    'passed failed',
  ],
]);

table('the tool’s own words', [
  ['pytest 2>&1 | tail -5', out.lastLines(PYTEST_FAIL, 5), 0, 'failed/summary'],
  ['npx vitest run | tail -20', VITEST_PASS, 0, 'passed/summary'],
  ['pytest', PYTEST_PASS, undefined, 'passed/summary'],
  ['pytest -q | cat', `\x1b[32m50%\r${PYTEST_PASS.replaceAll('\n', '\x1b[0m\r\n')}`, 0, 'passed'],
  ['gofmt -l .', out.recorded('gofmt -l odd'), 0, 'failed/diagnostics'],
  ['go vet ./... 2>&1 | tail && echo OK', `${GO_VET_FAIL}OK\n`, 0, 'failed/diagnostics'],
  ['pytest > /tmp/t.log 2>&1; tail -20 /tmp/t.log', PYTEST_FAIL, 0, 'failed'],
  ['pytest > /tmp/t.log 2>&1; cat /tmp/old.log', PYTEST_FAIL, 0, 'unknown'],
  ['until pytest; do sleep 1; done', PYTEST_FAIL + PYTEST_PASS, 0, 'passed'],
  ['for i in 1 2; do pytest; done', PYTEST_FAIL + PYTEST_PASS, 0, 'failed'],
  ['hatch run test | cat', PYTEST_FAIL, 0, 'failed'],
  ['pytest 2>&1 | tee t.log', PYTEST_FAIL, 0, 'failed'],
  ['result=$(pytest 2>&1); echo "$result" | tail -3', PYTEST_PASS, 0, 'passed'],
  ['tsc | grep -c "error TS"', '3\n', 0, 'failed'],
  ['bun test 2>&1 | grep -c "(fail)"', '3\n', 0, 'failed'],
  ['tsc 2>&1 | grep "error TS" | wc -l', '0\n', 0, 'passed'],
  [
    'curl -f http://127.0.0.1:47392/health',
    out.recorded('curl --fail -sS http://127.0.0.1:47392/health'),
    7,
    'not-reached',
  ],
  ['bun run tsc | grep -v tests/', 'error: "tsc" exited with code 1\n', 0, 'failed'],
  ['pnpm --filter web exec tsc && bun --filter web build', '', 0, 'passed passed'],
  ['terraform validate', '', 1, 'failed'],
]);

table('a tool that is silent on success', [
  ['tsc --noEmit 2>&1 | tail -20', '', 0, 'passed/silence'],
  ['tsc --noEmit 2>&1 | head -20', '', 0, 'passed/silence'],
  ['tsc --noEmit 2>&1 | grep error', '', 1, 'passed/silence'],
  ['tsc --noEmit 2>&1 | grep cart.ts', '', 1, 'unknown'],
  ['tsc --noEmit 2>&1 | grep -v legacy/', '', 1, 'unknown'],
  ['go vet ./... 2>/dev/null | tail', '', 0, 'unknown'],
  ['timeout 5 tsc | tail', '', 0, 'unknown'],
  ['tsc', '', undefined, 'unknown'],
  ['cargo fmt --check 2>&1 | tail -2', '+}\n \n', 0, 'unknown'],
  ['make -C lib 2>&1 | tail -1', "make: Leaving directory '/srv/shop/lib'\n", 0, 'unknown'],
  ['tsc --pretty | tail -1', '\n', 0, 'unknown'],
  ['{ gcc -c a.c; echo "EXIT $?"; } 2>&1 | tail -4', 'EXIT 1\n', 0, 'failed'],
  ['pytest -v | grep -c FAIL', '1\n', 0, 'unknown'],
  ['python -m unittest 2>&1 | tail -1', 'OK\n', 0, 'passed'],
  ['python -m unittest 2>/dev/null | tail -3', 'OK\n', 0, 'unknown'],
  ['pytest 2>&1 | grep FAILED', '', 1, 'unknown'],
  ['go test ./... | head -2', GO_PASS, 0, 'unknown'],
  ['go test ./... | head -20', GO_PASS, 0, 'passed'],
  ['go test ./... 2>&1 | grep -v "^ok\\|no test files"', '', 1, 'passed'],
  ['pre-commit run --all-files 2>&1 | grep -v Passed | grep -v Skipped', '', 1, 'passed'],
  ['pre-commit run --all-files 2>&1 | grep -v Passed | grep -v mypy', '', 1, 'unknown'],
  ['eslint --max-warnings 0 . 2>&1 | grep -v warning', '', 1, 'unknown'],
  ['npm run lint 2>&1 | tail', out.npmBanner('lint', 'eslint .'), 0, 'passed/silence'],
  ['npm test 2>&1 | tail', out.npmBanner('test', 'tsc && own-runner'), 0, 'unknown'],
]);

table('several checks in one output', [
  ['tsc && vitest run', VITEST_FAIL, 1, 'passed/later-step failed'],
  ['tsc && vitest run', TSC_FAIL, 2, 'failed not-run'],
  ['tsc | tail; vitest run | tail -20', TSC_FAIL + VITEST_PASS, 0, 'failed passed'],
  ['pytest a | tail; pytest b | tail -40', PYTEST_PASS + PYTEST_FAIL, 0, 'passed failed'],
  ['go build ./... && go vet ./... && go test ./...', GO_BUILD_FAIL, 1, 'failed not-run not-run'],
  ['go build ./... && go vet ./... && go test ./...', GO_VET_FAIL, 1, 'passed failed not-run'],
  ['yarn test | tail -20 && pytest | tail -3', VITEST_PASS + PYTEST_PASS, 0, 'passed passed'],
  ['go vet ./... 2>&1 | head -2 && go test ./... | tail', GO_PASS, 0, 'passed passed'],
  ['pytest a | tail; pytest b | tail', PYTEST_PASS, 0, 'unknown unknown'],
]);

table('checks that did not run, or did not finish', [
  ['pytest | tail', 'bash: line 1: pytest: command not found\n', 0, 'not-run'],
  ['pytest >/dev/null 2>&1', '', 127, 'not-run/exit-code'],
  ['python -m pytest 2>&1 | tail', '/usr/bin/python: No module named pytest\n', 0, 'not-run'],
  [
    'python repro.py',
    "python: can't open file '/srv/shop/repro.py': [Errno 2] No such file or directory\n",
    2,
    'not-run',
  ],
  ['sh t/run_tests.sh', 'sh: 0: cannot open t/run_tests.sh: No such file\n', 2, 'not-run'],
  ['sh ./t/run_tests.sh', "sh: can't open './t/run_tests.sh': No such file or directory\n", 2, 'not-run'],
  ['zsh ./t/run_tests.sh | tail', "zsh: can't open input file: ./t/run_tests.sh\n", 0, 'not-run'],
  ['sh run_tests.sh', 'sh: 0: cannot open setup.sh: No such file\n', 2, 'failed'],
  ['cd nowhere && pytest | tail', 'bash: line 1: cd: nowhere: No such file or directory\n', 1, 'not-run'],
  [`cd 'a"b'; tsc | tail`, 'zsh:cd:1: no such file or directory: a"b\n', 0, 'not-run'],
  ['cd nowhere; tsc | tail', 'bash: line 1: cd: nowhere: No such file or directory\n', 0, 'not-run'],
  ['pytest', out.PYTEST_SKIPPED, 0, 'not-run'],
  ['python -m django test cart --settings=sqlite', "ModuleNotFoundError: No module named 'sqlite'\n", 1, 'not-run'],
  ['python tests/test_cart.py', 'ImportError: attempted relative import with no known parent package\n', 1, 'not-run'],
  ['cargo test --no-run', '', 0, 'not-run'],
  ['timeout 5 pytest', '', 124, 'unknown'],
  ['pytest', '', 130, 'unknown'],
]);

table('code that is put back or thrown away', [
  [
    'git stash -q && pytest | tail -40; git stash pop -q; pytest | tail',
    PYTEST_FAIL + PYTEST_PASS,
    0,
    'discarded passed',
  ],
  ['cp a.py /tmp/a.py; sed -i s/1/2/ a.py; pytest; cp /tmp/a.py a.py', PYTEST_FAIL, 0, 'discarded'],
  ['sed -i.bak s/1/2/ a.py && pytest; mv a.py.bak a.py', PYTEST_FAIL, 0, 'discarded'],
  ['sed -i s/1/2/ a.py; pytest; git checkout -- a.py', PYTEST_FAIL, 0, 'discarded'],
  ['d=$(mktemp -d); cp -r . $d; cd $d && pytest', PYTEST_FAIL, 1, 'discarded'],
  ['git worktree add ../old main && (cd ../old && pytest); git worktree remove ../old', PYTEST_FAIL, 0, 'discarded'],
  ['git checkout -q main && pytest; git checkout -q -', PYTEST_FAIL, 0, 'discarded'],
  [
    'git stash && go test ./... | tail; git stash pop',
    `No local changes to save\n${out.GO_PASS}No stash entries found.\n`,
    1,
    'passed',
  ],
  ['tsc 2>&1 | tail', '(no output)', 0, 'passed'],
  ['git stash; pytest', `No local changes to save\n${PYTEST_FAIL}`, 1, 'failed'],
  ['cp a.py /tmp/saved; sed -i s/1/2/ a.py; pytest; cp /tmp/saved a.py', PYTEST_FAIL, 0, 'discarded'],
  ['git checkout -- a.py && pytest', PYTEST_FAIL, 1, 'failed'],
]);

table('mentions', [
  ['echo "now run pytest"', 'now run pytest\n', 0, ''],
  ['grep -rn "npm test" .', '', 1, ''],
  ["cat > ci.sh <<'EOF'\npytest\nEOF", '', 0, ''],
  ['git commit -m "pytest passes"', '[main 1a2b3c4] pytest passes\n', 0, ''],
  ['cat old.log', PYTEST_FAIL, 0, ''],
  ['pytest --help', '', 0, ''],
  ['npx tsc --version', '', 0, ''],
  ['command -v pytest', '', 1, ''],
  ['npm install -D vitest', '', 0, ''],
  ['npm run test:watch', '', 0, ''],
  ['npm run test:integration:prepare', '', 0, ''],
  ['make -n test', '', 0, ''],
  ['make clean', '', 0, ''],
  ['test -f build', '', 1, ''],
  ['gh pr checks', 'lint\tfail\t4s\n', 1, ''],
]);

table('the agent’s own scripts', [
  ['python reproduce_issue.py', 'FAIL: expected 5, got 4\n', 0, 'failed'],
  ['python reproduce_issue.py', 'ERROR in total(): wrong sum\n', 0, 'failed'],
  ['python reproduce_issue.py', 'total raised TypeError\n', 0, 'unknown'],
  ['python reproduce_issue.py', 'Caught expected ValueError\n', 0, 'passed'],
  ['./run_tests.sh | tail -40', PYTEST_FAIL, 0, 'failed'],
  ["cat > test_fix.py <<'EOF'\nimport cart\nEOF\npython test_fix.py", 'Test 1 FAILED: wrong sum\n', 0, 'failed'],
  ['./e2e.sh | tail', '[E2E] Results: 38 passed, 2 failed\n', 0, 'failed'],
  ['./e2e.sh | tail', '=== Results: 15/15 passed, 0 failed ===\n', 0, 'passed'],
  ['./e2e.sh | tail', '=== Results: 13/15 passed, 2 failed ===\n', 0, 'failed'],
  ['python manage_users.py', '', 1, ''],
]);

table('a window whose blank ends the harness has trimmed', [
  ['cargo test nothing 2>&1 | tail -6', out.lastLines(out.recorded('cargo test nothing'), 6).trim(), 0, 'unknown'],
  ['cargo test nothing 2>&1 | tail -60', out.recorded('cargo test nothing').trim(), 0, 'not-run'],
]);

table('a later step that has only begun', [
  [
    'cargo fmt --check && cargo build',
    out.firstLines(out.recorded('cargo build', 'passed'), 1),
    undefined,
    'passed/later-step unknown',
  ],
  ['cargo fmt --check && cargo build', '', undefined, 'unknown unknown'],
  ['tsc && npm test', out.npmBanner('test', 'vitest run'), undefined, 'passed/later-step unknown'],
  ['tsc; npm test', out.npmBanner('test', 'vitest run'), undefined, 'unknown unknown'],
]);

table('PowerShell', [
  ['pytest | Select-Object -Unique -First 1 | Out-Null', '', 0, 'unknown'],
  ['pytest | Select-Object -Index 0 | Out-Null', '', 0, 'unknown'],
  ['cmd /c "pytest | sort > nul"', '', 0, 'unknown'],
  ['$env:CI = "1"; pytest 2>&1 | Select-Object -Last 5', out.lastLines(PYTEST_FAIL, 5), 0, 'failed'],
  ['Set-Location api; & ".\\.venv\\Scripts\\python.exe" -m pytest', '', 1, 'failed'],
  ['pwsh -Command \'pytest | Out-Null; Write-Host "code $LASTEXITCODE"\'', 'code 1\n', 0, 'failed'],
  ['Set-Location web; tsc; if ($LASTEXITCODE -ne 0) { exit 1 }; vitest run', VITEST_FAIL, 1, 'passed failed'],
]);

test('speaks of an exit code only where there is one', () => {
  const why = (exitCode) => readCommand({ command: 'pytest >out; echo done', output: 'done\n', exitCode })[0].why;
  expect(why(0)).toMatch(/^The exit code need not be its own/);
  expect(why(undefined)).toMatch(/^There is no exit code/);
});

describe('keys', () => {
  const keyOf = (command) => readCommand({ command, output: '', exitCode: 0, cwd: '/srv/shop' })[0].key;
  test.each([
    'pytest api/test_a.py -xvs --tb=short 2>&1 | tail -20',
    'cd api && python3 -m pytest ./test_a.py',
    'cd /srv/shop/api; CI=1 timeout 60 uv run --with x pytest test_a.py',
    'time poetry run coverage run -m pytest /srv/shop/api/test_a.py',
    'bash -lc "env -u X .venv/bin/pytest api/test_a.py"',
    'docker compose -f dev.yml exec -T web pytest api/test_a.py',
    'cd .\\api && pytest test_a.py',
    'mise exec -- pytest api/test_a.py',
    'pyenv exec pytest api/test_a.py',
    'asdf exec python -m pytest api/test_a.py',
    'T=api/test_a.py; pytest $T',
  ])('%s is one check', (command) => expect(keyOf(command)).toBe('pytest api/test_a.py'));

  test.each([
    'fnm exec --using 22 corepack pnpm node --run test',
    'volta run --node 22 --env CI=1 node --run test',
    'nvm exec --silent lts/jod node --run test',
    'nvm exec node --run test',
  ])('%s is one check', (command) => expect(keyOf(command)).toBe('node --run test'));

  test.each([
    'nx --verbose test cart',
    'npx nx test cart --skip-nx-cache',
    'pnpm nx test cart',
    'yarn run nx test cart',
  ])('%s is one check', (command) => expect(keyOf(command)).toBe('nx test cart'));

  test('scripts, packages and filters', () => {
    expect(
      [
        'npm t',
        'npm run test -- --reporter dot',
        'cd web && npm test',
        'npm --prefix web test',
        'npm test -- -t cart',
      ].map(keyOf),
    ).toEqual(['npm test', 'npm test', 'npm test (in web)', 'npm test (in web)', 'npm test -t cart']);
    expect(
      new Set(['npx vitest run', 'pnpm vitest run', 'pnpm exec vitest', 'bunx vitest@4 run'].map(keyOf)).size,
    ).toBe(1);
  });
});

test.each(['nx', 'pnpm'])('%s tells a fixer, and a request for help, from a check', (runner) => {
  const soft = (task) =>
    readCommand({ command: `${runner} ${task}`, output: '', exitCode: 0 }).map((check) => Boolean(check.soft));
  expect(['test cart -u', 'lint cart --write', 'format'].map(soft)).toEqual([[true], [true], [true]]);
  expect(['format --check', 'test cart -h', 'test cart --list'].map(soft)).toEqual([[false], [], []]);
});

test('a failure carries its deciding lines, its tests and an excerpt', () => {
  const [check] = readCommand({ command: 'pytest | cat', output: PYTEST_FAIL, exitCode: 0 });
  expect(check.lines.at(-1)).toContain('1 failed, 2 passed');
  expect(check.failedTests).toEqual(['test_bad.py::test_totals[a - b]']);
  expect(check.excerpt).toContain('assert (2 + 2) == 5');
});

test('settings add checks of the user’s own, and remote CI', () => {
  const settings = {
    ...DEFAULT_SETTINGS,
    remoteCi: true,
    checks: [{ pattern: '^simulate\\b', kind: 'test' as const, fail: 'diverged' }],
  };
  const read = (command, output, exitCode) =>
    readCommand({ command, output, exitCode }, settings).map(({ outcome, basis }) => `${outcome}/${basis}`);
  expect(read('simulate --all', 'run 3 diverged\n', 0)).toEqual(['failed/pattern']);
  expect(read('simulate --all', '', 0)).toEqual(['passed/exit-code']);
  expect(read('echo simulate', '', 0)).toEqual([]);
  expect(read('gh pr checks', 'lint\tfail\t4s\nunit\tpass\t9s\n', 1)).toEqual(['failed/summary']);
  expect(read('gh pr checks', 'lint\tpending\t0\nunit\tpass\t9s\n', 8)).toEqual(['unknown/none']);
});

// Each would take minutes, and so time out, if any step were worse than linear.
describe('hostile text', () => {
  const long = (text) => text.repeat(Math.floor(150_000 / text.length));
  test.each([
    '$(',
    '(',
    '`a',
    '{ ',
    '"${a:-',
    'if a; then ',
    'a | ',
    'a && ',
    'x=$x$x;',
    '<(',
    '$((',
    'pytest;',
    'echo $? ',
    '../',
    '\\',
  ])('a command of %j', (text) => {
    expect(readCommand({ command: `x=a; ${long(text)}`, output: '', exitCode: 1 }).length).toBeLessThanOrEqual(40);
  });
  test.each([
    ';$a=b"',
    '$a=b "c" ',
    ';"a',
    '{$a',
    'if ($?) {',
    'try {',
    ';throw "',
    ' ',
    "@'\n",
    "@'\n'@",
    '$($a(',
    'a(b);',
    'for(){',
    'a(){b();}',
    '"`',
    '|  ',
  ])('PowerShell of %j', (text) => {
    const command = `${long(text)}; $a = b`;
    expect(readCommand({ command, output: '', exitCode: 1, dialect: 'powershell' })).toEqual([]);
  });
  test('a function that calls itself twice', () => {
    expect(
      readCommand({ command: 'f() { f; pytest; f; }; f', output: '', exitCode: 1 }).every(
        ({ outcome }) => outcome === 'unknown',
      ),
    ).toBe(true);
  });
  test.each([' ', 'a', '.', '1', '\x1b[', '\r', 'a: ', '/', '> a\n', '\n', 'cd: ', '\t'])('an output of %j', (text) => {
    const command =
      'cd a; npm run lint | grep -E "(a+)+$"; echo "a $X b $?"; python repro.py; git commit -m x; tsc | tail';
    const read = readCommand({ command, output: long(text), exitCode: 0 });
    expect(read.filter(({ outcome }) => outcome === 'failed')).toEqual([]);
  });
});

test.each([
  'cd ~/shop/api && go test ./...',
  'cd /tmp; go test -C ~/shop/api ./...',
  'cd /tmp; cd "$HOME/shop/api" && go test ./...',
])('the project is the same folder when it is named from the home: %s', (command) => {
  const keyIn = (cwd: string) => readCommand({ command, output: '', exitCode: 0, cwd })[0].key;
  expect(keyIn('/home/dev/shop')).toBe('go test (in api)');
  expect(keyIn('/srv/shop')).toMatch(/^go test \(in (?:~|\$HOME)\/shop\/api\)$/);
});
