import { describe, expect, test } from 'vitest';
import { patchChanges } from '../formats/common/changes';
import { readCommand } from './command';
import * as out from './testing/outputs';
import { reasonAtStop, start, type Script } from './testing/runs';

const { PYTEST_PASS, PYTEST_FAIL, VITEST_PASS, VITEST_FAIL, GO_PASS, GO_BUILD_FAIL, TSC_FAIL, npmBanner } = out;

describe('what clears a failure', () => {
  const viaNpm = (command, output) => npmBanner('test', command) + output;
  const IN_DEPENDENCY = out.recorded('go build ./cart ./shop');
  const NO_GO_TESTS = out.recorded('go test -v -run Nothing ./good');
  const GO_FAIL = out.recorded('go test ./bad ./good');
  const UNFORMATTED = out.recorded('ruff format --check good.py bad.py');
  test.each([
    ['dart analyze lib', out.recorded('dart analyze lib'), 'dart analyze lib/cart', '', 'quiet'],
    ['dart analyze lib', out.recorded('dart analyze lib'), 'dart analyze lib/tax', '', 'failed-check'],
    ['dart analyze lib', out.recorded('dart analyze lib'), 'dart analyze cart', '', 'failed-check'],
    ['pytest test_bad.py', PYTEST_FAIL, 'pytest', PYTEST_PASS, 'quiet'],
    ['pytest -k totals', PYTEST_FAIL, 'pytest -k "totals or tax"', PYTEST_PASS, 'quiet'],
    ['pytest', PYTEST_FAIL, 'pytest test_good.py', PYTEST_PASS, 'failed-check'],
    ['pytest', PYTEST_FAIL, 'pytest test_bad.py', PYTEST_PASS, 'quiet'],
    ['pytest', PYTEST_FAIL, 'pytest test_bad.py::test_totals', PYTEST_PASS, 'quiet'],
    ['pytest', PYTEST_FAIL, 'pytest test_bad.py::test_adds', PYTEST_PASS, 'failed-check'],
    ['pytest', PYTEST_FAIL, 'pytest -k adds', PYTEST_PASS, 'failed-check'],
    ['pytest', PYTEST_FAIL, 'pytest --deselect test_bad.py::test_totals', PYTEST_PASS, 'failed-check'],
    ['pytest', PYTEST_FAIL, 'pytest --ignore=test_bad.py', PYTEST_PASS, 'failed-check'],
    ['pytest', PYTEST_FAIL, 'pytest --ignore-glob="*bad*"', PYTEST_PASS, 'failed-check'],
    ['pytest', PYTEST_FAIL, 'pytest -k "not totals"', PYTEST_PASS, 'failed-check'],
    ['pytest -k totals', '', 'pytest --deselect totals', PYTEST_PASS, 'failed-check'],
    ['pytest', PYTEST_FAIL, 'pytest --ignore=test_slow.py', PYTEST_PASS, 'quiet'],
    ['pytest', PYTEST_FAIL, 'pytest --lf', PYTEST_PASS, 'quiet'],
    ['python tests/test_cart.py', '', 'pytest', PYTEST_PASS, 'quiet'],
    ['python tests/test_cart.py', '', 'pytest web', PYTEST_PASS, 'failed-check'],
    ['python -m py_compile cart.py', '', 'pytest', PYTEST_PASS, 'quiet'],
    ['gradle test', 'CartTest > adds FAILED', 'gradle build -x test', '', 'failed-check'],
    ['gradle :app:compileDebugKotlin', '', 'gradle assembleDebug', '', 'quiet'],
    ['cargo check', '', 'cargo test adds', '', 'quiet'],
    ['cargo check', '', 'cargo test --lib adds', '', 'failed-check'],
    ['cargo check', '', 'cargo test -p tax adds', '', 'failed-check'],
    ['cargo clippy', '', 'cargo test adds', '', 'failed-check'],
    ['cargo test --no-run', '', 'cargo test --no-run', '', 'quiet'],
    ['cargo test', '', 'cargo test --no-run', '', 'failed-check'],
    ['cargo test --no-run', '', 'cargo test adds', '', 'quiet'],
    ['cargo test --no-run', '', 'cargo test --lib adds', '', 'failed-check'],
    ['go test -c ./broken', GO_BUILD_FAIL, 'go test ./broken -run Adds', GO_PASS, 'quiet'],
    ['go test -c ./broken', GO_BUILD_FAIL, 'go test ./good -run Adds', GO_PASS, 'failed-check'],
    ['go test -c ./broken', GO_BUILD_FAIL, 'go build ./...', '', 'failed-check'],
    ['go test -c -tags e2e ./broken', GO_BUILD_FAIL, 'go test ./broken -run Adds', GO_PASS, 'failed-check'],
    ['go test -c ./broken', GO_BUILD_FAIL, 'go test -c ./...', '', 'quiet'],
    ['go build ./broken', GO_BUILD_FAIL, 'go test -c ./broken', '', 'quiet'],
    ["go test -run '^$' ./broken", GO_BUILD_FAIL, "go test -v -run '^$' ./broken", NO_GO_TESTS, 'quiet'],
    ["go test -run '^$' ./broken", GO_BUILD_FAIL, 'go test ./broken -run Adds', GO_PASS, 'quiet'],
    ["go test -run '^$' -bench . ./broken", '', 'go test ./broken -run Adds', GO_PASS, 'failed-check'],
    ['go build -o app ./...', 'go: cannot write multiple packages to non-directory app', 'ls', '', 'quiet'],
    ['nx test cart', '', 'nx run cart:test', '', 'quiet'],
    ['nx test cart', '', 'nx run-many --target=test', '', 'quiet'],
    ['nx test cart', '', 'nx run-many -t test --exclude cart', '', 'failed-check'],
    ['nx test cart', viaNpm('own-runner', ''), 'nx test shop', viaNpm('own-runner', ''), 'failed-check'],
    ['nx test cart', viaNpm('vitest run', ''), 'nx test shop', viaNpm('vitest run', VITEST_PASS), 'failed-check'],
    ['nx test cart', '', 'nx test cart -t adds', '', 'failed-check'],
    ['pnpm --filter cart test', '', 'pnpm --filter cart test -t adds', '', 'failed-check'],
    ['make', '', 'make test', '', 'quiet'],
    ['make', '', 'npm test', '', 'failed-check'],
    ['cargo clippy', '', 'cargo clippy --all-features -- -D warnings', '', 'quiet'],
    ['dotnet test --filter Cart', '', 'dotnet test Shop.sln', '', 'quiet'],
    ['gcc -c cart.c', '', 'make', '', 'quiet'],
    ['(cd build && make)', '', 'cmake --build build', '', 'quiet'],
    ['pytest', '', 'pytest test_bad.py', PYTEST_PASS, 'failed-check'],
    ['pytest', PYTEST_FAIL, 'pytest | tail -0', '', 'quiet'],
    ['pytest', PYTEST_FAIL, 'pytest', out.PYTEST_SKIPPED, 'failed-check'],
    ['pytest', PYTEST_FAIL, 'pytest --collect-only', '', 'failed-check'],
    ['pytest', PYTEST_FAIL, 'ruff check', '', 'failed-check'],
    ['(cd a && pytest)', '', '(cd b && pytest)', PYTEST_PASS, 'failed-check'],
    ['vitest run bad', VITEST_FAIL, 'npm test', viaNpm('vitest run', VITEST_PASS), 'quiet'],
    ['vitest run bad', VITEST_FAIL, 'npm test', viaNpm('vitest run good', VITEST_PASS), 'failed-check'],
    ['vitest run bad', VITEST_FAIL, 'npm test | tail -6', out.lastLines(VITEST_PASS, 6), 'quiet'],
    ['npm test', viaNpm('vitest run', VITEST_FAIL), 'npx vitest run', VITEST_PASS, 'quiet'],
    ['npm test', viaNpm('tsc && vitest run', VITEST_FAIL), 'npx vitest run', VITEST_PASS, 'quiet'],
    ['npm test', viaNpm('tsc && vitest run', TSC_FAIL), 'npx tsc', '', 'failed-check'],
    ['npm test', viaNpm('tsc && own-runner', ''), 'npx tsc', '', 'failed-check'],
    ['python -m unittest tests.test_cart', '', 'pytest tests/test_cart.py', PYTEST_PASS, 'quiet'],
    [
      'npm test',
      viaNpm('tsc && launch', VITEST_FAIL),
      'npm test -- -t totals',
      viaNpm('tsc && launch', VITEST_PASS),
      'quiet',
    ],
    [
      'npm test',
      viaNpm('tsc && launch', VITEST_FAIL),
      'npm test -- -t adds',
      viaNpm('tsc && launch', VITEST_PASS),
      'failed-check',
    ],
    ['eslint .', out.recorded('eslint .', 'failed'), 'eslint bad.js broken.js', '', 'quiet'],
    ['eslint .', out.recorded('eslint .', 'failed'), 'eslint good.js', '', 'failed-check'],
    ['(cd a && npm test)', VITEST_FAIL, '(cd b && npm test)', VITEST_PASS, 'failed-check'],
    ['vitest run', VITEST_FAIL, '(cd b && vitest run)', VITEST_PASS, 'failed-check'],
    ['mvn compile', '', 'mvn test', '', 'quiet'],
    ['python tests/runtests.py forms.tests.test_a', '', 'cd tests && python runtests.py forms', '', 'quiet'],
    ['npm test', '', 'yarn test', '', 'quiet'],
    ['go build ./broken', GO_BUILD_FAIL, 'go test ./...', GO_PASS, 'quiet'],
    ['go build ./broken', GO_BUILD_FAIL, 'go test ./broken -run Adds', GO_PASS, 'quiet'],
    ['go vet ./broken', out.recorded('go vet ./broken'), 'go test ./broken -run Adds', GO_PASS, 'quiet'],
    ['go vet ./broken', out.recorded('go vet ./broken'), 'go test ./good', GO_PASS, 'failed-check'],
    ['go vet ./broken', out.recorded('go vet ./broken'), 'go build ./...', '', 'failed-check'],
    ['go vet ./odd', out.GO_VET_FAIL, 'go test ./...', GO_PASS, 'failed-check'],
    ['go build ./cart ./shop', IN_DEPENDENCY, 'go build ./cart && go build ./shop', '', 'quiet'],
    ['go build ./cart ./shop', IN_DEPENDENCY, 'go build ./shop', '', 'failed-check'],
    ['go test ./a/b', '', 'go test ./a', GO_PASS, 'failed-check'],
    ['go test ./a/b', '', 'go test ./a/...', GO_PASS, 'quiet'],
    ['go test -tags e2e ./...', '', 'go test ./...', GO_PASS, 'failed-check'],
    ['ruff check --select E501', '', 'ruff check', '', 'quiet'],
    ['ruff check', '', 'ruff check --select E501', '', 'failed-check'],
    ['GOOS=plan9 go build ./...', GO_BUILD_FAIL, 'go build ./...', '', 'quiet'],
    ['prettier --check .', '', 'prettier --write .', '', 'quiet'],
    ['ruff format --check good.py bad.py', UNFORMATTED, 'ruff format bad.py', '', 'quiet'],
    ['ruff format --check good.py bad.py', UNFORMATTED, 'ruff format good.py', '', 'failed-check'],
    ['ruff format --check good.py bad.py', UNFORMATTED, 'ruff check --fix bad.py', '', 'failed-check'],
    ['eslint a.js b.js', '', 'eslint a.js && eslint b.js c.js', '', 'quiet'],
    ['eslint a.js b.js', '', 'eslint a.js c.js', '', 'failed-check'],
    ['node --test test/cart.test.js', '', 'node --test test/*.test.js', '', 'quiet'],
    ['node --test test/a/b/cart.test.js', '', 'node --test "test/**/*.js"', '', 'quiet'],
    ['node --test test/a/cart.test.js', '', 'node --test test/*.test.js', '', 'failed-check'],
    ['pytest --collect-only test_bad.py', '', 'pytest test_bad.py', PYTEST_PASS, 'quiet'],
    ['pytest --collect-only test_bad.py', '', 'pytest test_good.py', PYTEST_PASS, 'failed-check'],
    ['python inspect_pr_checks.py', '', 'ls', '', 'quiet'],
    ['npm run lint', '', 'npm run format', '', 'failed-check'],
    ['pre-commit run -a', '', 'git commit -m x', '[main 1a2b3c4] x\n', 'quiet'],
    ['pre-commit run -a', '', 'git commit --no-verify -m x', '[main 1a2b3c4] x\n', 'failed-check'],
    ['pre-commit run -a', '', 'git commit -q -m x', '', 'quiet'],
    ['pre-commit run -a', '', 'git commit --dry-run', '', 'failed-check'],
    ['isort --check bad.py', '', 'isort --diff bad.py', out.recorded('isort --diff good.py bad.py'), 'failed-check'],
    ['dart format --set-exit-if-changed .', '', 'dart format -o none .', '', 'failed-check'],
    ['dart format --set-exit-if-changed .', '', 'dart format -o write .', '', 'quiet'],
    ['vitest a.test.ts b.test.ts', '', 'mv b.test.ts b.test.tsx && vitest a.test.ts b.test.tsx', '', 'quiet'],
    ['vitest a.test.ts b.test.ts', '', 'mv b.test.ts b.test.tsx && vitest b.test.tsx', '', 'failed-check'],
    ['vitest a.test.ts b.test.ts', '', 'mv b.test.ts b.test.tsx && vitest a.test.ts', '', 'failed-check'],
    ['vitest a.test.ts b.test.ts', '', 'rm b.test.ts && vitest a.test.ts', '', 'quiet'],
    ['pytest test_bad.py', PYTEST_FAIL, 'mv test_bad.py test_cart.py', '', 'failed-check'],
    ['pytest', PYTEST_FAIL, 'mv test_bad.py test_cart.py && pytest test_good.py', PYTEST_PASS, 'failed-check'],
    ['pytest', PYTEST_FAIL, 'mv test_bad.py test_cart.py && pytest test_cart.py', PYTEST_PASS, 'quiet'],
    ['pytest', PYTEST_FAIL, 'git mv test_bad.py test_cart.py && pytest test_cart.py', PYTEST_PASS, 'quiet'],
    ['pytest test/unit', '', 'mv test tests && pytest tests/unit', PYTEST_PASS, 'quiet'],
    ['pytest testing', '', 'mv test tests && pytest testsing', PYTEST_PASS, 'failed-check'],
    ['./run_tests.sh', '', 'mv run_tests.sh scripts/ && ./scripts/run_tests.sh', '', 'quiet'],
    ['vitest a.test.ts b.test.ts', '', 'cp b.test.ts b.test.tsx && vitest a.test.ts b.test.tsx', '', 'failed-check'],
    ['Invoke-Pester -Path tests/a -CI', '', 'Invoke-Pester -Path tests, probes', out.PESTER_PASS, 'quiet'],
    ['Invoke-Pester -Path tests/a -CI', '', 'Invoke-Pester tests -TagFilter fast', out.PESTER_PASS, 'failed-check'],
    ['go test ./a -run TestAB', '', "go test ./a -run '^TestA$'", GO_PASS, 'failed-check'],
    ['go test ./a -run TestAB', '', "go test ./a -run '^(TestA|TestC)$'", GO_PASS, 'failed-check'],
    ['go test ./a -run TestA/b', '', "go test ./a -run '^(TestA|TestC)$'", GO_PASS, 'quiet'],
    ['go test ./a -run TestA', '', "go test ./a -run '^TestA$'", GO_PASS, 'quiet'],
    ["go test ./a -run '^TestAB$'", '', 'go test ./a -run TestA', GO_PASS, 'quiet'],
    ['go test ./...', GO_FAIL, "go test ./bad -run '^TestTotal$'", GO_PASS, 'failed-check'],
    ['go test ./...', GO_FAIL, "go test ./bad -run '^TestTotals$'", GO_PASS, 'quiet'],
    ['go test ./...', GO_FAIL, "go test ./bad -run '^TestTotals$/^sum$'", GO_PASS, 'quiet'],
    ['gradle testDebugUnitTest', '', 'gradle test', '', 'quiet'],
    ['gradle test', '', 'gradle testDebugUnitTest', '', 'failed-check'],
    ['dotnet test tests/Cart', '', 'dotnet test tests/Cart/Cart.csproj', '', 'quiet'],
    ['dotnet test tests/Cart/Cart.csproj', '', 'dotnet test tests/Tax/Tax.csproj', '', 'failed-check'],
    ['eslint src/a.ts', '', 'eslint "{src,test}/**/*.{ts,tsx}"', '', 'quiet'],
    ['eslint src/a.js', '', 'eslint "{src,test}/**/*.{ts,tsx}"', '', 'failed-check'],
    ['knip', '', 'knip --strict', '', 'failed-check'],
    ['mypy src/a.py', '', 'mypy --strict src', '', 'quiet'],
    ['python -m unittest tests/test_a.py', '', 'python -m unittest tests.test_a', '', 'quiet'],
    ['python -m unittest tests/test_a.py', '', 'python -m unittest tests.test_b', '', 'failed-check'],
    ['python tests/test_a.py', '', 'python -m unittest discover -s tests', '', 'quiet'],
    ['python repro.py', '', 'rm repro*.py', '', 'quiet'],
    ['python repro.py', '', 'python repro_v2.py', '', 'quiet'],
  ])('case %#: after %s fails', (first, failure, second, output, reason) => {
    expect(reasonAtStop(start().shell(first, failure, 1).shell(second, output))).toBe(reason);
  });

  test.each([
    ['mocha cart.test.js', 'mocha --grep "empties|adds tax"', 'quiet'],
    ['mocha cart.test.js', 'mocha --grep "cart totals"', 'failed-check'],
    ['bun test good bad', 'bun test bad.test.ts', 'quiet'],
    ['bun test good bad', 'bun test good.test.ts', 'failed-check'],
  ])('after %s fails, a pass of %s leaves it %s', (red, green, reason) => {
    const output = out.recorded(red.startsWith('bun') ? 'bun test good' : 'mocha good.test.js');
    const whole = red.replace(/(?: good bad| cart.test.js)$/, '');
    expect(reasonAtStop(start().shell(whole, out.recorded(red), 1).shell(green, output))).toBe(reason);
  });

  // An older Node gives no place.
  const UNPLACED = out.recorded('node --test bad.test.mjs').replace(/.*location: .*\n/, '');
  test.each(['node --test good.test.mjs', 'node --test --test-reporter spec good.test.mjs'])(
    'a test whose file was not named has passed once %s lists it',
    (command) => {
      const failed = () => start().shell('node --test', UNPLACED, 1);
      const listing = (name) => failed().shell(command, out.recorded(command).replaceAll('adds', name));
      expect(reasonAtStop(listing('totals'))).toBe('quiet');
      expect(reasonAtStop(listing('totals with tax'))).toBe('failed-check');
      expect(reasonAtStop(listing('totals # SKIP'))).toBe('failed-check');
    },
  );

  test('so has one that failed behind a runner with last words of its own', () => {
    const output = `${UNPLACED} ELIFECYCLE  Test failed. See above for more details.\n`;
    const failed = () => start().shell('pnpm test', npmBanner('test', 'node --test') + output, 1);
    const green = out.recorded('node --test good.test.mjs');
    const listing = (name) => failed().shell('node --test good.test.mjs', green.replaceAll('adds', name));
    expect([reasonAtStop(listing('totals')), reasonAtStop(listing('adds'))]).toEqual(['quiet', 'failed-check']);
  });

  test.each([
    ['copy=$TMPDIR/cart.md; ./verify.sh "$copy"; echo "exit: $?"; rm "$copy"', 'quiet'],
    ['copy=$TMPDIR/cart.md; ./verify.sh "$copy"; echo "exit: $?"', 'failed-check'],
    [
      '$env:CI = 1; $copy = Join-Path $env:TEMP "cart.md"\n./verify.ps1 $copy\n"exit: $LASTEXITCODE"\nRemove-Item $copy',
      'quiet',
    ],
    ['$env:CI = 1; $copy = Join-Path $env:TEMP "cart.md"\n./verify.ps1 $copy\n"exit: $LASTEXITCODE"', 'failed-check'],
  ])('a failure on a temporary file lapses with the file: %s', (command, reason) => {
    expect(reasonAtStop(start().shell(command, 'exit: 1\n', /rm |Remove/.test(command) ? 1 : 0))).toBe(reason);
  });

  test.each([
    ['1 failed', 'pytest test_bad.py::test_totals', 'quiet'],
    ['9 failed', 'pytest test_bad.py::test_totals', 'failed-check'],
    ['9 failed', 'pytest -k totals', 'failed-check'],
    ['9 failed', 'pytest test_bad.py', 'quiet'],
    ['9 failed', 'pytest --lf', 'quiet'],
  ])('where a tail names one test of %s, %s leaves it %s', (count, green, reason) => {
    const tail = out.lastLines(PYTEST_FAIL, 2).replace('1 failed', count);
    expect(reasonAtStop(start().shell('pytest | tail -2', tail).shell(green, PYTEST_PASS))).toBe(reason);
  });

  test('a commit that the shell skips leaves its hooks failing', () => {
    const refusal = "fatal: pathspec 'none.js' did not match any files\n";
    const run = start().shell('pre-commit run -a', '', 1).shell('git add none.js && git commit -m x', refusal, 128);
    expect(reasonAtStop(run)).toBe('failed-check');
  });

  test('a mise task that is named from the root is the same task in any folder', () => {
    const keyOf = (command) => readCommand({ command, output: '', exitCode: 0, cwd: '/srv/shop' })[0].key;
    expect(keyOf('cd api && mise run //api:lint')).toBe('mise run //api:lint');
    expect(keyOf('cd api && mise run lint')).toBe('mise run lint (in api)');
  });

  test('a program that runs has been built, and not tested', () => {
    const ranAfter = (red: string) => start().shell(red, '', 101).edit('src/main.rs').shell('cargo run');
    expect([reasonAtStop(ranAfter('cargo build')), reasonAtStop(ranAfter('cargo test'))]).toEqual([
      'quiet',
      'failed-check',
    ]);
  });

  test.each([
    ['go build ./cmd/shop', 'go run ./cmd/shop --list', 'quiet'],
    ['go build', 'go run .', 'quiet'],
    ['go build ./...', 'go run ./cmd/shop', 'failed-check'],
    ['go build ./cmd/shop', 'go run ./cmd/till', 'failed-check'],
    ['go build', 'go run ./main.go', 'failed-check'],
  ])('after %s has failed, %s leaves the stop %s', (red, run, reason) => {
    expect(reasonAtStop(start().shell(red, '', 1).edit('cmd/shop/main.go').shell(run))).toBe(reason);
  });

  test('a failure stands when its rerun is skipped after a program that is missing', () => {
    const run = start().shell('pytest', PYTEST_FAIL, 1).edit('cart.py');
    expect(reasonAtStop(run.shell('ruff check && pytest', 'bash: line 1: ruff: command not found\n', 127))).toBe(
      'failed-check',
    );
  });

  test.each([
    ['cp -t src a.py b.py', ['src/a.py', 'src/b.py']],
    ['mv -vt src a.py', ['src/a.py']],
    ['mv a.py --target-directory=src', ['src/a.py']],
    ['rsync -t a.py src/b.py', ['src/b.py']],
  ])('%s edits %j', (command, paths) => {
    expect(
      start()
        .shell(command)
        .replay()
        .edits.map(({ path }) => path),
    ).toEqual(paths);
  });

  test('a reproduction that failed before the fix gives way to a test that passes after it', () => {
    const failing = () => start().shell('python reproduce_issue.py', '', 1);
    expect(reasonAtStop(failing().edit('cart.py').shell('pytest', PYTEST_PASS))).toBe('quiet');
    expect(reasonAtStop(failing().shell('pytest', PYTEST_PASS))).toBe('failed-check');
    expect(reasonAtStop(failing().edit('cart.py'))).toBe('failed-check');
  });

  test.each([
    ['a fixer', 'eslint --fix .'],
    ['a whitespace check', 'git diff --check'],
    ['a smoke script', 'python -c "import cart"'],
    ['a linter on copies in a temporary folder', 'ruff check /tmp/before/cart.py'],
    ['an experiment in a scratchpad', 'cd /tmp/agent-501/shop/scratchpad/review && go build ./...'],
    ['a run that is announced to fail', 'echo "--- negative check ---"; STRICT=1 go build ./...'],
    ['a run that is announced to fail, from its folder', 'echo "should still fail:" && cd api && go build ./...'],
    ['an experiment in a temporary folder', 'mkdir /tmp/try && cd /tmp/try && go build ./...'],
  ])('%s clears staleness and never stands', (_name, command) => {
    expect(reasonAtStop(start().shell('pytest', PYTEST_PASS).edit('cart.py').shell(command, '', 1))).toBe('quiet');
  });

  test.each([
    'echo "this should not fail"; go build ./...',
    'echo "should fail:"; ./shop --bad-flag; go build ./...',
    'cd web/scratchpad && go build ./...',
  ])('a failure of %s stands', (command) => {
    expect(reasonAtStop(start().shell(command, '', 1))).toBe('failed-check');
  });

  test('a probe with other rules does not stand against the configured check on the same code', () => {
    const probed = (run: Script) => reasonAtStop(run.shell('ruff check --select ALL', '', 1));
    expect(probed(start().shell('ruff check'))).toBe('quiet');
    expect(probed(start().shell('ruff check').edit('cart.py'))).toBe('failed-check');
  });
});

test.each([
  ['go test ./cart', 'go test -c ./cart'],
  ['cargo test', 'cargo test --no-run'],
])('%s stays failed when %s fails and is then mended', (tests, build) => {
  const run = start().shell(tests, '', 1).edit('cart/cart.go').shell(build, '', 1).edit('cart/cart.go').shell(build);
  expect(reasonAtStop(run)).toBe('failed-check');
});

test.each([
  ['*** Update File: test_bad.py\n*** Move to: test_cart.py', 'failed-check'],
  ['*** Update File: test_bad.py\n*** Move to: test_cart.py\n@@\n-a\n+b', 'failed-check'],
  ['*** Delete File: test_bad.py\n*** Add File: test_cart.py\n+import cart\n+', 'quiet'],
  ['*** Delete File: test_bad.py\n*** Add File: test_cart.py', 'quiet'],
])('a failure follows its file through a patch that moves it: %j', (patch, reason) => {
  const edit = { kind: 'edit' as const, changes: patchChanges(patch) };
  const patched = () => start().shell('pytest test_bad.py', PYTEST_FAIL, 1).call('apply_patch', edit);
  expect(reasonAtStop(patched())).toBe(reason);
  expect(reasonAtStop(patched().shell('pytest test_cart.py', PYTEST_PASS))).toBe('quiet');
});
