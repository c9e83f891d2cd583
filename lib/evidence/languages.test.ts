// Zig, Meson, Bazel, Haskell, OCaml, Erlang, Lean, Lua and Julia, from a command line to the stop.

import { describe, expect, test } from 'vitest';
import { readCommand } from './command';
import { commandOf, lastLines, outputOf, recorded, RECORDINGS } from './testing/outputs';
import { handBacks, reasonAfter, turnOf } from './testing/runs';

const read = (command, output = '', exitCode = 0) => readCommand({ command, output, exitCode });
const red = (command, typed = command) => ({ command: typed, output: recorded(command, 'failed'), exitCode: 1 });
const green = (command, typed = command) => ({ command: typed, output: recorded(command, 'passed') });
/** The failed run whose output holds these words. */
const failureWith = (words) => RECORDINGS.find((run) => run.truth === 'failed' && outputOf(run).includes(words));

test.each([
  ['zig build test --summary all -Doptimize=Debug', 'zig build test', 'test'],
  ['zig build test -Dtest-filter=totals', 'zig build test -Dtest-filter totals', 'test'],
  ['zig build test-unit -- totals', 'zig build test-unit totals', 'test'],
  ['zig build install', 'zig build', 'build'],
  ['meson test -C build --print-errorlogs', 'meson test', 'test'],
  ['meson setup build -Dtests=true', 'meson setup', 'build'],
  ['bazelisk --batch test //cart:all --test_output errors', 'bazel test cart/...', 'test'],
  ['bazel test -- //... -//slow/...', 'bazel test ... --exclude //slow/...', 'test'],
  ['cabal v2-test app:test:spec --test-show-details direct', 'cabal test spec', 'test'],
  ['cabal build all', 'cabal build', 'build'],
  ['dune build @cart/runtest', 'dune test cart', 'test'],
  ['dune build @fmt', 'dune fmt', 'lint'],
  ['dune build @check', 'dune build', 'build'],
  ["julia --project=. -e 'import Pkg; Pkg.test()'", 'julia test', 'test'],
  ['julia --project cart/test/runtests.jl', 'julia test (in cart)', 'test'],
  ['terraform -chdir=infra fmt -check -recursive', 'terraform fmt (in infra)', 'lint'],
  ['clang-format-18 --dry-run --Werror cart.c', 'clang-format cart.c', 'lint'],
  ['cabal check', 'cabal check', 'other'],
  ['rebar3 fmt --check', 'rebar3 fmt', 'lint'],
  ['bazel test //a:sums //:all', 'bazel test :all a:sums', 'test'],
  ['opam exec --switch 5.1 -- dune test', 'dune test', 'test'],
  ['stack exec -- hlint src', 'hlint src', 'lint'],
  ['cabal exec -- ghc Cart.hs', 'ghc Cart.hs', 'build'],
  ['lake env lean Cart.lean', 'lean Cart.lean', 'typecheck'],
  ['nix-shell -p zig --run "cd cart && zig build test"', 'zig build test (in cart)', 'test'],
  ['devenv shell -- busted', 'busted', 'test'],
  ['guix shell lua -- busted', 'busted', 'test'],
  ['flox activate -- busted', 'busted', 'test'],
  ['stack build --fast --test', 'stack test', 'test'],
  ['sbt clean test', 'sbt test', 'test'],
  ['sbt "testOnly CartSpec"', 'sbt test CartSpec', 'test'],
  ['./mill cart.test', 'mill cart.test', 'test'],
  ['rebar3 ct', 'rebar3 ct', 'test'],
  ['vendor/bin/psalm', 'psalm', 'typecheck'],
  ['luac -p cart.lua', 'luac -p cart.lua', 'build'],
  ['stack test', 'stack test', 'test'],
  ['lake test', 'lake test', 'test'],
])('%s is the check %s', (command, key, kind) => {
  expect(read(command)).toMatchObject([{ key, kind }]);
});

test.each([
  'zig build --watch',
  'zig init',
  'nix-shell',
  'sbt run',
  'gfortran --version',
  'lean --run Cart.lean',
  'meson test --list',
  'bazel query //...',
  'cabal update',
  'ghc --interactive Cart.hs',
  'dune clean',
  'hugo server',
  'hugo new site shop',
  'terraform plan',
  'buf generate',
  'shfmt a.sh',
  'clang-format a.c',
  "julia -e 'println(3)'",
])('%s is no check', (command) => {
  expect(read(command)).toEqual([]);
});

test.each(['zig build run', 'bazel run //tool', 'cabal run shop', 'dune exec ./shop.exe', 'julia shop.jl'])(
  '%s tries an edit, and its failure does not stand',
  (command) => {
    const reasons = (turn) =>
      turn
        .stop()
        .replay()
        .fires.filter(({ mechanism }) => mechanism === 'hand-back')
        .map(({ reason }) => reason);
    expect(reasons(turnOf().edit('shop.c'))).toEqual(['unchecked-edit']);
    expect(reasons(turnOf().edit('shop.c').shell(command, 'No such item\n', 1))).toEqual([]);
  },
);

describe('a failure stands until what failed has passed', () => {
  const zig = (typed) => green('zig test good.zig', typed);
  const bazel = (typed) => green('bazel test //good:adds', typed);
  const meson = (typed) => green('meson test -C build adds', typed);
  const cabal = (typed) => green('cabal test spec --test-show-details=failures', typed);
  const busted = (typed) => green('busted spec/good_spec.lua', typed);
  const BAZEL = red('bazel test //good/... //bad/...');
  const MESON = red('meson test -C build adds totals', 'meson test -C build');
  const BUSTED = red('busted spec/good_spec.lua spec/bad_spec.lua', 'busted');

  test.each([
    [red('zig test bad.zig'), zig, 'zig test bad.zig --test-filter totals', 'zig test bad.zig --test-filter adds'],
    [red('zig build test'), zig, 'zig build test -Dtest-filter=totals', 'zig build'],
    [BAZEL, bazel, 'bazel test //bad:totals', 'bazel test //bad:other'],
    [BAZEL, bazel, 'bazel test //bad/...', 'bazel test //good/...'],
    [BAZEL, bazel, 'bazel test //...', 'bazel build //...'],
    [BAZEL, bazel, 'bazel test //bad:all', 'bazel test -- //... -//bad/...'],
    [red('bazel build -k //broken:all //tool'), bazel, 'bazel test //...', 'bazel test //good:adds'],
    [MESON, meson, 'meson test -C build totals', 'meson test -C build adds'],
    [red('meson compile -C build'), meson, 'meson test -C build', 'meson setup build --reconfigure'],
    [red('cabal test -j1'), cabal, 'cabal test app:test:unit', 'cabal test spec'],
    [red('cabal build'), cabal, 'cabal test all', 'hlint .'],
    [BUSTED, busted, 'busted spec/bad_spec.lua', 'busted spec/good_spec.lua'],
    [BUSTED, busted, 'busted --filter totals', 'busted --filter adds'],
    [BUSTED, busted, 'busted spec', 'busted --filter-out totals'],
    [MESON, meson, 'meson test -C build', 'meson test -C build --no-suite app'],
    [red('luacheck good.lua bad.lua'), (command) => ({ command }), 'luacheck bad.lua', 'luacheck good.lua'],
    [red('zig fmt --check good.zig bad.zig'), (command) => ({ command }), 'zig fmt .', 'zig fmt good.zig'],
    [red('tofu fmt -check -recursive'), (command) => ({ command }), 'tofu fmt -recursive', 'tofu validate'],
  ])('%#: %j', (failure, pass, answers, fallsShort) => {
    expect(reasonAfter(failure, pass(answers))).toBe('quiet');
    expect(reasonAfter(failure, pass(fallsShort))).toBe('failed-check');
  });
});

test.each([
  ['zig build test', ['src/cart.zig', 'src/cart.c'], ['tools/plot.py']],
  ['bazel test //...', ['cart/BUILD', 'cart/sums.py', 'cart/sums.go'], ['.github/workflows/ci.yml']],
  ['meson test -C build', ['meson.build', 'src/cart.c', 'src/cart.rs'], ['site/style.css']],
  ['cabal test', ['src/Cart.hs', 'app.cabal'], ['site/cart.ts']],
  ['dune test', ['lib/cart.ml', 'lib/dune'], ['site/cart.ts']],
  ['busted', ['lua/cart.lua'], ['site/cart.ts']],
  ['julia test/runtests.jl', ['src/App.jl', 'Project.toml'], ['tools/plot.py']],
  ['make test', ['src/cart.zig', 'src/Cart.hs', 'lua/cart.lua'], []],
  ['typos', [], ['src/cart.ts']],
  ['pytest', [], ['lua/cart.lua']],
])('a pass of %s is made stale by %j, and not by %j', (command, seen, unseen) => {
  const stales = (path) => turnOf({ command }).edit(path).replay().edits[0].stales.length > 0;
  expect([...seen, ...unseen].filter(stales)).toEqual(seen);
});

test.each([
  ['tests leaked memory', 'zig test leaks.zig 2>&1 | tail -5', 5],
  ['Unexpected Pass:   1', 'meson test -C build | tail -5', 5],
  ['Timeout:           1', './check.sh 2>&1 | tail -30', 30],
  ['errored during testing', "julia --project -e 'using Pkg; Pkg.test()' 2>&1 | tail -20", 20],
  ['1 fails to build', 'bazel test //... 2>&1 | tail -3', 3],
])('a run that says %j has failed behind %s', (words, command, count) => {
  expect(read(command, lastLines(outputOf(failureWith(words)), count))).toMatchObject([{ outcome: 'failed' }]);
});

test.each([
  ["Couldn't match type", 'type_error', "• Couldn't match type ‘[Char]’ with ‘Bool’"],
  ['Variable not in scope', 'syntax_or_runtime_error', 'Variable not in scope: total'],
  ['-Werror=missing-signatures', 'lint_or_format', 'Top-level binding with no type signature'],
  ['This expression has type', 'type_error', 'Error: This expression has type string'],
  ['Error (warning 26', 'lint_or_format', 'unused variable spare'],
  ['Library "nothing"', 'missing_dependency', 'Library "nothing" not found'],
  ['Dependency "nothing"', 'missing_dependency', 'Dependency "nothing" not found'],
  ['Assert_failure', 'logic_error', 'exit 2'],
  ["expected type 'u8'", 'type_error', "expected type 'u8'"],
  ['expected statement', 'syntax_or_runtime_error', 'expected statement'],
  ['FAIL (TestExpectedEqual)', 'logic_error', 'expected 4, found 3'],
  ["two' failed: expected", 'logic_error', 'expected 4, found 3'],
  ['attempt to use null value', 'syntax_or_runtime_error', 'attempt to use null value'],
  ['Expected objects to be equal', 'logic_error', 'spec/bad_spec.lua'],
  ['attempt to index', 'syntax_or_runtime_error', 'spec/thrown_spec.lua'],
  ['unexpected symbol', 'syntax_or_runtime_error', 'unexpected symbol'],
  ['(E011)', 'syntax_or_runtime_error', 'expected expression'],
  ["'Total' is unbound", 'syntax_or_runtime_error', "'Total' is unbound"],
  ['Test Failed at', 'logic_error', '1 failed'],
  ['TIMEOUT in', 'timeout', '//slow:waits'],
  ['Unclosed configuration block', 'syntax_or_runtime_error', 'Unclosed configuration block'],
  ['FOUND 4 ERRORS', 'lint_or_format', 'after IF keyword'],
])('a failure that says %j is diagnosed as %s, and summed up by %j', (words, reason, gist) => {
  const run = failureWith(words);
  const { checks, fires } = turnOf({ command: commandOf(run), output: outputOf(run), exitCode: 1 }).replay();
  expect(fires.find(({ mechanism }) => mechanism === 'diagnosis').reason).toBe(reason);
  expect(checks[0].gist).toContain(gist);
});

test("a hand-back for Meson's compile errors names the file from the project, not from the build's folder", () => {
  const turn = turnOf(red('meson compile -C build')).stop();
  expect([turn.replay().checks[0].files, handBacks(turn).length]).toEqual([['main.c'], 1]);
});

test.each([
  ['dune build && ghc Mistyped.hs 2>&1 | tail -5', 'ghc Mistyped.hs', 5, 'unknown'],
  ['zig build && zig ast-check bad.zig 2>&1 | tail -2', 'zig ast-check bad.zig', 2, 'unknown'],
  ['typos && bandit -q bad.py 2>&1 | tail -5', 'bandit -q bad.py', 5, 'failed'],
])('the end of an error is no pass beside another check: %s', (command, run, count, outcome) => {
  expect(read(command, lastLines(recorded(run, 'failed'), count))[1].outcome).toBe(outcome);
});

test("a leak is summed up by Zig's count of leaks where its report was cut", () => {
  const output = lastLines(recorded('zig test leaks.zig'), 5);
  expect(read('zig test leaks.zig 2>&1 | tail -5', output)[0].gist).toBe('1 tests leaked memory.');
});

test.each(['Timeout:     30', '12 | ERROR | no such item', 'No tests defined.'])(
  "a script's own line %j is no tool's verdict",
  (line) => {
    expect(read('./run_tests.sh', `${line}\nAll tests passed\n`)).toMatchObject([{ outcome: 'passed' }]);
  },
);

test("clang-format's findings behind a script are not the compiler's", () => {
  const output = recorded('clang-format --dry-run --Werror good.c bad.c');
  expect(read('./ci.sh', output, 1)).toMatchObject([{ tool: 'clang-format' }]);
});
