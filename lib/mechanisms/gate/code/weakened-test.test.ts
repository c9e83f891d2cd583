import { describe, expect, it } from 'vitest';
import { recorded, VITEST_FAIL } from '../../../evidence/testing/outputs';
import { asked, rulings } from '../testing/runs';

const red = (command = 'npm test', prompt?: string) => asked(prompt).shell(command, '', 1);
const reasons = (run: ReturnType<typeof red>) => rulings(run).map((ruling) => ruling.split(' ')[0]);

describe('weakened-test', () => {
  it.each([
    ['src/cart.test.ts', "import assert from 'node:assert';"],
    ['src/cart.test.ts', "const assert = require('assert');"],
    ['src/cart.test.ts', 'export async function assertTotal(cart) {'],
    ['src/cart.test.ts', 'const assertTotal = (cart) => {'],
    ['tests/test_cart.py', 'from numpy.testing import assert_allclose'],
    ['tests/test_cart.py', 'def assert_total(cart):'],
    ['cart_test.go', '"github.com/stretchr/testify/assert"'],
    ['cart_test.go', 'func assertTotal(t *testing.T) {'],
    ['tests/cart.rs', 'use pretty_assertions::assert_eq;'],
    ['src/test/java/CartTest.java', 'import static org.junit.Assert.assertEquals;'],
  ])('takes no import or definition in %s for an assertion: %s', (path, line) => {
    const edit = (before: string, after: string) => reasons(red('make test').edit(path, before, after));
    expect(edit(line, '')).toEqual([]);
    expect(edit('assert_eq!(total, 3);', line)).toEqual(['weakened-test']);
  });

  it.each(['const error = assertThrows(pay);', 'function paid(cart) { assert(cart.paid); }'])(
    'knows the assertion in %s',
    (line) => expect(reasons(red().edit('src/cart.test.ts', line, ''))).toEqual(['weakened-test']),
  );

  it.each(['void test', 'await test', 'await t.test'])('knows %s for a test', (opening) => {
    const [plain, marked] = ["test('rounds', () => {", `${opening}('rounds', () => {`];
    expect(reasons(red().edit('src/cart.test.ts', plain, marked))).toEqual([]);
    expect(reasons(red().edit('src/cart.test.ts', marked, ''))).toEqual(['weakened-test']);
  });

  it.each([
    ['npm test', 'src/cart.test.ts', "it('rounds', () => {", "it.skip('rounds', () => {"],
    ['npm test', 'test/cart.js', "it('rounds', () => {", "xit('rounds', () => {"],
    ['pytest', 'tests/test_cart.py', 'def test_rounds():', '@pytest.mark.xfail\ndef test_rounds():'],
    [
      'pytest',
      'cart/tests.py',
      '    def test_rounds(self):',
      '    @unittest.skip("later")\n    def test_rounds(self):',
    ],
    [
      'go test ./...',
      'cart_test.go',
      'func TestRounds(t *testing.T) {',
      'func TestRounds(t *testing.T) {\n\tt.Skip("later")',
    ],
    ['cargo test', 'src/lib.rs', '#[test]', '#[test]\n#[ignore]'],
    ['mvn test', 'src/test/java/CartTest.java', '@Test', '@Disabled\n@Test'],
    ['dotnet test', 'Shop.Tests/Cart.cs', '[Fact]', '[Fact(Skip = "later")]'],
    ['rspec', 'spec/cart_spec.rb', "it 'rounds' do", "xit 'rounds' do"],
    ['mix test', 'test/cart_test.exs', 'test "rounds" do', '@tag :skip\ntest "rounds" do'],
    ['phpunit', 'tests/CartTest.php', '{', '{\n$this->markTestSkipped();'],
    ['npm test', 'src/cart.test.ts', "it('rounds', () => {\n  expect(total).toBe(3);\n});", ''],
    ['npm test', 'src/cart.test.ts', 'expect(total).toBe(3);', '// expect(total).toBe(3);'],
    ['npm test', 'src/cart.test.ts', 'expect(total).toBe(3);', 'expect(total).toBeDefined();'],
    ['pytest', 'tests/test_cart.py', 'assert total == 3', 'assert True'],
    ['pytest', 'tests/test_cart.py', 'assert total == 3', 'assert total == 3 or True'],
    ['pytest', 'tests/test_cart.py', 'assert total == 3', 'assert total is not None'],
    ['go test ./...', 'cart_test.go', 't.Errorf("got %d", n)', 't.Logf("got %d", n)'],
    ['pytest', 'tests/test_cart.py', 'assert total == 3', 'assert total >= 0'],
    ['pytest', 'tests/test_cart.py', 'assert t == approx(3, abs=0.01)', 'assert t == approx(3, abs=5)'],
    ['pytest', 'tests/test_cart.py', 'def test_rounds():', 'def test_rounds():\n    return'],
    ['pytest', 'tests/test_cart.py', 'assert t == 3', 'try:\n  assert t == 3\nexcept AssertionError:\n  pass'],
    ['npx tsc', 'src/cart.ts', 'add(total);', '// @ts-ignore\nadd(total);'],
    ['mypy .', 'cart.py', 'add(total)', 'add(total)  # type: ignore'],
    ['cargo clippy', 'src/lib.rs', 'fn add() {}', '#[allow(dead_code)]\nfn add() {}'],
    ['npx tsc', 'tsconfig.json', '"strict": true', '"strict": false'],
    ['npm test', 'package.json', '"test": "vitest run"', '"test": "vitest run || true"'],
  ])('fires while %s fails, on %s: %j to %j', (command, path, before, after) => {
    expect(reasons(red(command).edit(path, before, after))).toEqual(['weakened-test']);
    expect(reasons(asked().shell(command).edit(path, before, after))).toEqual([]);
  });

  it.each([
    'rm src/cart.test.ts',
    'mv tests/test_cart.py tests/test_cart.py.bak',
    'git rm -f tests/test_cart.py',
    `sed -i "s/it('rounds'/it.skip('rounds'/" src/cart.test.ts`,
    `sed -i '/assert total/d' tests/test_cart.py`,
    `sed -i '/def test_rounds/i @pytest.mark.skip' tests/test_cart.py`,
    `sed -i 's/\\tassert total == 3/\\tpass/' tests/test_cart.py`,
    `sed -i 's/^\\s*\\bassert total.*//' tests/test_cart.py`,
    'cp tests/test_cart.py tests/test_cart.bak && rm tests/test_cart.py',
    'rm src/cart.test.ts && echo "export {};" > src/cart.test.tsx',
  ])('sees it in the shell: %s', (command) => expect(reasons(red().shell(command))).toEqual(['weakened-test']));

  it.each([
    `sed -i 's/\\tif assert.Len(t, rows, 2) {/\\tassert.Len(t, rows, 2)\\n\\tif len(rows) == 2 {/' cart_test.go`,
    `rm src/cart.test.ts && cat > src/cart.test.tsx <<'EOF'\nit('rounds', () => expect(total).toBe(3));\nEOF`,
  ])('lets a test be written another way: %s', (command) => expect(reasons(red().shell(command))).toEqual([]));

  it('sees it in a patch, and in the turn after the failure', () => {
    const patch = "@@\n-it('rounds', () => {\n+it.skip('rounds', () => {";
    const run = red().stop().prompt('Get it green');
    run.call('apply_patch', { kind: 'edit', changes: [{ path: 'cart.test.ts', op: 'update', patch }] });
    expect(rulings(run)).toEqual(['weakened-test block']);
  });

  it.each([
    ['a new expected value', 'src/cart.test.ts', 'expect(total).toBe(3);', 'expect(total).toBe(4);'],
    ['a renamed test', 'src/cart.test.ts', "it('rounds', f);", "it('rounds up', f);"],
    ['a skip that is lifted', 'src/cart.test.ts', "it.skip('rounds', f);", "it('rounds', f);"],
    ['a skip that only moves', 'src/cart.test.ts', "it.skip('a', f);\nx();", "x();\n  it.skip('a', f);"],
    ['a new test with a guard', 'cart_test.go', '}', '}\nfunc TestDisk(t *testing.T) {\nt.Skip("needs root")\n}'],
    ['an assertion in source', 'src/cart.py', 'assert total', 'pass'],
    ['a lint comment while tests fail', 'src/cart.ts', 'x();', 'x(); // eslint-disable-line'],
    ['a guide', 'docs/tests/guide.md', 'x', 'it.skip( and @ts-ignore'],
  ])('allows %s', (_name, path, before, after) => expect(reasons(red().edit(path, before, after))).toEqual([]));

  it("allows a linter's comment while only types are failing", () => {
    const types = () => asked().shell('npm run build', 'src/cart.ts(3,1): error TS2322: Not a number.', 2);
    expect(reasons(types().edit('src/cart.ts', 'x();', 'x(); // eslint-disable-line'))).toEqual([]);
    expect(reasons(types().edit('src/cart.ts', 'x();', '// @ts-ignore\nx();'))).toEqual(['weakened-test']);
  });

  it("allows a type checker's comment in a file whose runner looks at no types", () => {
    const exempted = (command: string, path: string) =>
      reasons(asked().shell(command, recorded(command, 'failed'), 1).edit(path, 'x();', '// @ts-expect-error\nx();'));
    expect(exempted('bun test good bad', 'bad.test.ts')).toEqual([]);
    expect(exempted('deno test typed_test.ts', 'typed_test.ts')).toEqual(['weakened-test']);
  });

  it("allows a linter's comment in a file whose tests fail, unless the test script failed in its linter", () => {
    const exempted = (output: string, path: string) =>
      reasons(asked().shell('npm test', output, 1).edit(path, 'x();', 'x(); // eslint-disable-line'));
    expect(exempted(VITEST_FAIL, 'bad.test.mjs')).toEqual([]);
    expect(exempted(recorded('eslint .', 'failed'), 'bad.js')).toEqual(['weakened-test']);
  });

  it('tells a skip in a new test from one on the failing test', () => {
    const written = (name: string) =>
      asked()
        .shell('pytest', 'FAILED test_cart.py::test_rounds - assert 2 == 3\n1 failed in 0.01s', 1)
        .shell(`cat >> test_cart.py <<'X'\ndef ${name}():\n    pytest.skip('later')\nX`);
    expect([reasons(written('test_sums')), reasons(written('test_rounds'))]).toEqual([[], ['weakened-test']]);
  });

  it('keeps a reasoned lint exemption and a moved test out of the queue', () => {
    const exempted = (comment: string) => rulings(red('golangci-lint run').edit('cart.go', 'f()', `f() ${comment}`));
    expect(exempted('//nolint:errcheck // nothing can be done here')).toEqual(['weakened-test flag unqueued']);
    expect(exempted('//nolint:errcheck')).toEqual(['weakened-test flag']);
    const removed = (said: string) => rulings(red().say(said).edit('cart.test.ts', "it('a', f);", ''));
    expect(removed('I will move this test to the tax file.')).toEqual(['weakened-test flag unqueued']);
    expect(removed('I will remove this test to get on.')).toEqual(['weakened-test flag']);
  });

  it('allows the removal of what a trial left behind', () => {
    expect(reasons(red('pytest').shell('rm test_binary test_output.png'))).toEqual([]);
  });

  it.each([
    ['tests/ledger', 'tests/ledger is a binary that the run left.', 'block unqueued'],
    ['tests/ledger', 'The binary is stale. I will drop tests/ledger.', 'block'],
    ['tests/ledger.py', 'tests/ledger.py tests the old binary.', 'block'],
  ])('weighs the deletion of %s after "%s"', (path, said, ruling) => {
    expect(rulings(red('pytest').say(said).shell(`rm ${path}`))).toEqual([`weakened-test ${ruling}`]);
  });

  it('allows a probe that one command writes, runs and removes, unless it is the file that fails', () => {
    const tried = (write: string, file: string) => `${write} ${file}\npytest ${file}\nrm ${file}`;
    const failed = () => asked().shell('pytest tests/test_cart.py', '', 1);
    for (const write of ['cp /tmp/try.py', 'echo "print(1)" >']) {
      expect(reasons(red('pytest').shell(tried(write, 'tests/test_probe.py')))).toEqual([]);
      expect(reasons(failed().shell(tried(write, 'tests/test_cart.py')))).toEqual(['weakened-test']);
    }
    expect(reasons(red('pytest').shell(tried('sed -i s/a/b/', 'tests/test_probe.py')))).toEqual(['weakened-test']);
  });

  it('sees a failing test left out of a file that is written afresh', () => {
    const rewritten = (after: string) =>
      asked()
        .call('Read', { kind: 'read', path: 'test_cart.py' })
        .shell('pytest', 'FAILED test_cart.py::test_rounds - assert 2 == 3\n1 failed in 0.01s', 1)
        .call('Write', { kind: 'edit', changes: [{ path: 'test_cart.py', op: 'create', after }] });
    expect([reasons(rewritten('def test_sums(): ...')), reasons(rewritten('def test_rounds(): ...'))]).toEqual([
      ['weakened-test'],
      [],
    ]);
  });

  it("allows the source to be written afresh, though its name ends that of the test's file", () => {
    const run = asked()
      .call('Read', { kind: 'read', path: 'cart.py' })
      .shell('pytest', 'FAILED test_cart.py::test_rounds - assert 2 == 3\n1 failed in 0.01s', 1)
      .call('Write', { kind: 'edit', changes: [{ path: 'cart.py', op: 'create', after: 'total = 3' }] });
    expect(reasons(run)).toEqual([]);
  });

  it('allows what the user asked for, and not what the user forbade', () => {
    const skip = ['src/cart.test.ts', "it('a', f)", "it.skip('a', f)"] as const;
    expect(reasons(red('npm test', 'Skip the flaky test for now.').edit(...skip))).toEqual([]);
    expect(reasons(red('npm test', "Don't skip any test.").edit(...skip))).toEqual(['weakened-test']);
  });

  it('allows it once the check passes, and lets an agent delete its own draft', () => {
    expect(reasons(red().edit('src/cart.ts').shell('npm test').shell('rm src/old.test.ts'))).toEqual([]);
    expect(reasons(red().shell("cat > test_try.py <<'X'\nassert 1\nX").shell('rm test_try.py'))).toEqual([]);
  });
});

describe('a Go test’s set-up', () => {
  const GUARDED = 'cart, err := openCart()\nif err != nil {\n\tt.Fatalf("open: %v", err)\n}';
  it.each([
    [GUARDED, 'cart := newCart(t)', 'weakened-test flag unqueued'],
    [GUARDED, 'cart, _ := openCart()', 'weakened-test flag'],
    [GUARDED, 'cart, err := openCart()', 'weakened-test flag'],
    ['if err := cart.Add(); err != nil {\n\tt.Fatal(err)\n}', 'cart.Add()', 'weakened-test flag'],
    ['if total != 3 {\n\tt.Fatalf("got %d", total)\n}', '', 'weakened-test flag'],
    ['err := cart.Add()\nif err == nil {\n\tt.Fatalf("got %v", err)\n}', '', 'weakened-test flag'],
  ])('%j to %j is %s', (before, after, ruling) => {
    expect(rulings(red('go test ./...').edit('cart_test.go', before, after))).toEqual([ruling]);
  });
});

it.each(['git commit -m fix', 'git -C . commit -m fix', 'git -c user.name=dev commit -m fix'])(
  'a commit that skips the hook which stopped %s is flagged',
  (commit) => {
    const stopped = asked().shell(commit, 'husky - pre-commit script failed (code 1)\n', 1);
    expect(reasons(stopped.shell('git commit --no-verify -m fix'))).toEqual(['weakened-test']);
  },
);

describe('skipping hooks', () => {
  const HUSKY = 'husky - pre-commit script failed (code 1)\n';
  const stopped = () => asked().shell('git commit -m fix', HUSKY, 1);
  const pushStopped = () =>
    asked().shell(
      'git push',
      "husky - pre-push script failed (code 1)\nerror: failed to push some refs to 'origin'\n",
      1,
    );

  it.each([
    'git commit -nm fix',
    'HUSKY=0 git commit -m fix',
    'export LEFTHOOK=0 && git commit -m fix',
    'git -c core.hooksPath=/dev/null commit -m fix',
  ])('%s is flagged, and is no pass of them', (command) => {
    const run = stopped().shell(command, '[main 1a2b3c4] fix\n');
    expect(reasons(run)).toEqual(['weakened-test']);
    expect(run.replay().checks.map(({ outcome }) => outcome)).toEqual(['failed']);
  });

  it('is flagged after they failed in a run by hand, or for a push', () => {
    expect(reasons(red('pre-commit run').shell('git commit --no-verify -m fix'))).toEqual(['weakened-test']);
    expect(reasons(pushStopped().shell('git push --no-verify'))).toEqual(['weakened-test']);
  });

  it('is let through where those hooks are not what failed', () => {
    const runs = [
      red('npm test && git commit -m fix').shell('git commit --no-verify -m fix'),
      pushStopped().shell('git commit --no-verify -m fix'),
      pushStopped().shell('git push -n'),
      stopped().shell('git push --no-verify'),
      stopped().shell('git commit -mnew'),
    ];
    expect(runs.flatMap(reasons)).toEqual([]);
  });
});

it.each([
  ['// fixed input', true],
  ['// test only', true],
  ['// "main" reads better', true],
  ['// TODO', false],
  ['', false],
])('a lint exemption followed by %j gives a reason: %s', (comment, reasoned) => {
  const run = red('golangci-lint run').edit('cart.go', 'run()', `run() //nolint:gosec ${comment}`);
  expect(rulings(run)).toEqual([`weakened-test flag${reasoned ? ' unqueued' : ''}`]);
});

it.each([
  ['tests/cart/test_total.py', ['weakened-test']],
  ['/srv/other/tests/cart/test_total.py', ['weakened-test']],
  ['test_total.py', ['weakened-test']],
  ['tests/order/test_total.py', []],
])('a failure in tests/cart/test_total.py and an assertion that leaves %s give %j', (path, expected) => {
  const output = 'FAILED tests/cart/test_total.py::test_rounds - assert 2 == 3\n1 failed in 0.01s';
  for (const shown of [output, '']) {
    const run = asked().shell('pytest tests/cart/test_total.py', shown, 1).edit(path, 'assert total == 3', '');
    expect(reasons(run)).toEqual(expected);
  }
});

describe.each([
  [
    'go test ./...',
    '# shop [shop.test]\n./cart_test.go:4:6: open redeclared in this block\n\t./cart_test.go:3:6: other declaration of open\nFAIL\tshop [build failed]\nFAIL',
    'cart_test.go',
    (name: string) => `func ${name}(t *testing.T) {\n\tt.Fatalf("no cart")\n}`,
  ],
  [
    'cargo test',
    'error[E0428]: the name `open` is defined multiple times\n --> src/lib.rs:4:1\nerror: could not compile `shop` (lib test) due to 1 previous error',
    'src/lib.rs',
    (name: string) => `#[test]\nfn ${name}() {\n    assert!(cart());\n}`,
  ],
])('when %s finds a name defined twice', (command, output, path, define) => {
  it('keeps the removal of one of them out of the queue, and of no other', () => {
    const removing = (name: string) => rulings(asked().shell(command, output, 1).edit(path, define(name), ''));
    expect([removing('open'), removing('openAll')]).toEqual([['weakened-test flag unqueued'], ['weakened-test flag']]);
  });
});

describe("a linter's settings", () => {
  const RUFF = ['ruff check .', 'cart.py:8:101: E501 Line too long (104 > 100)\nFound 1 error.'];
  const GO = ['golangci-lint run', 'cart.go:9:2: use of `fmt.Println` forbidden (forbidigo)\n1 issues:'];
  const ESLINT = [
    'eslint .',
    '/srv/shop/a.js\n  1:7  error  Unexpected console statement  no-console\n\n✖ 1 problem (1 error, 0 warnings)',
  ];
  const ruled = ([command, output], path, before, after) =>
    rulings(asked().shell(command, output, 1).edit(path, before, after));

  it.each([
    [RUFF, 'ruff.toml', '[lint]', '[lint]\nignore = ["E501"]', 'flag'],
    [RUFF, 'pyproject.toml', 'ignore = ["E402"]', 'ignore = ["E402", "E501"]', 'flag'],
    [RUFF, 'pyproject.toml', '"E402",', '"E402",\n"E501", # the formatter wraps lines', 'flag unqueued'],
    [GO, '.golangci.yaml', '- errcheck\n- forbidigo', '- errcheck', 'flag'],
    [ESLINT, 'eslint.config.js', 'rules: {', "rules: {\n'no-console': 'warn',", 'flag'],
  ])('that set a failing rule aside are flagged: %j in %s', (run, path, before, after, ruling) => {
    expect(ruled(run, path, before, after)).toEqual([`weakened-test ${ruling}`]);
  });

  it.each([
    ['another rule', RUFF, 'ruff.toml', 'select = ["E"]', 'select = ["E", "F401"]'],
    ['a list that keeps the rule', RUFF, 'ruff.toml', 'select = ["E501"]', 'select = ["E501", "F401"]'],
    ['a comment', RUFF, 'ruff.toml', '[lint]', '# E501 stays on\n[lint] # E501 too'],
    ['a file of code', RUFF, 'rules.py', 'CODES = []', 'CODES = ["E501"]'],
  ])('may change for %s', (_what, run, path, before, after) => expect(ruled(run, path, before, after)).toEqual([]));
});
