import type { FileChange } from '../../../model/event';
import { isTestPath } from '../../../model/test-paths';
import { any } from '../../../model/text';
import { changedLines } from '../changes';
import { isProse } from '../paths';

export interface Weakening {
  /** Completes "This …". */
  does: string;
  /** The kind of failure that it would hide. */
  hides: 'tests' | 'diagnostics' | 'any';
  /** It leaves no doubt, whichever test is red. */
  blatant?: boolean;
  /** All that goes is the error checks of calls that go too, which in Go is most often a test's set-up. */
  setUp?: boolean;
  /** With their diff signs. */
  lines: string[];
}

const COMMENT = /^(?:\/\/|#(?!\[)|\/\*|\*|--\s)/;

const SKIP = any(
  /\b(?:it|test|describe|context|suite|this|t)\.(?:skip|todo|fixme|failing|only|ignore)\b/,
  /^x(?:it|test|describe|context|specify)\b|\b(?:skip|ignore): ?(?:true|["'])/,
  /\bpytest\.(?:mark\.)?(?:skip|xfail)|@(?:unittest\.)?(?:skip|expectedFailure)|\b[sS]kipTest\b/,
  /\b[tb]\.Skip(?:f|Now)?\(|#\[ignore\b|@(?:Disabled|Ignore)\b|\benabled ?= ?false\)/,
  /[[,] ?Ignore[\](]|\(Skip ?=|Assert\.(?:Ignore|Inconclusive)|markTest(?:Skipped|Incomplete)/,
  /^(?:skip|pending)(?:$|[ (]["'])|@(?:module)?tag :skip|@tag skip:|XCTSkip|GTEST_SKIP|\bDISABLED_\w/,
);

const TEST = any(
  /^(?:void |await )?x?(?:it|test|specify|scenario|(?:Deno|t)\.test)(?:\.\w+)?[ (]+["'`]/,
  /^(?:async )?def test|^func (?:Test|test)|^t\.Run\(|^#\[(?:\w+::)?test\b|^@(?:Parameterized)?[Tt]est\b/,
  /^\[(?:Fact|Theory|Test|TestMethod)\b|^public function test|^TEST(?:_F|_P|_CASE)?\(/,
);

const ASSERTION = any(
  /\bexpect ?[({]|\b[aA]ssert|\brefute|\brequire\.[A-Z]|\bt\.(?:Error|Fatal|Fail)/,
  /\.[sS]hould\b|XCTAssert|\b(?:EXPECT|ASSERT)_[A-Z]|pytest\.raises/,
);

/** These may name an assertion, and make none. */
const IMPORT = /^(?:import|from|use|using|#include) |^(?:\w+ )?"[\w./-]+"$|^(?:const|let|var) [^=]{1,200}= ?require\(/;
const DEFINED = /^(?:(?:export|async|pub) ){0,2}(?:function|def|func|fn|const) \w+/;

const LOOSE = any(
  /\.(?:toBeDefined|toBeTruthy|not\.toBeNull|not\.toBeUndefined|not\.toThrow)\(|expect\.anything\(|expect\(true\)/,
  /[aA]ssert\.?(?:Is)?Not(?:None|Null|Nil)\b|\bis not None$|\bbe_truthy|\.is_(?:ok|some)\(\)\)/,
  /\b[aA]ssert(?:\.?True|\.ok|!)?[ (][tT]rue\b|\bor True\b|\|\| true\b/,
);
const ROUGH =
  /toBeCloseTo|AlmostEqual|\bapprox\(|allclose|InDelta|toBeGreaterThan|toBeLessThan|assertGreater|assertLess|^assert .* [<>]=? /;
const EXACT = /\.to(?:Be|Equal|StrictEqual|HaveLength)\(|[eE]quals?\(|assert_eq|==|\beq[ (]/;

const SILENCER = any(
  /@ts-(?:ignore|nocheck|expect-error)|(?:eslint|oxlint|stylelint|tslint)[-:]disable|(?:biome|deno-lint)-ignore/,
  /# ?(?:type: ?ignore|noqa|nosec|(?:pyright|mypy): ?ignore|(?:ruff|flake8): ?noqa|pylint: ?disable)/,
  /\/\/ ?(?:nolint|NOLINT|lint:ignore|#nosec)|#!?\[allow\(|@Suppress(?:Warnings)?\(|#pragma warning disable/,
  /(?:rubocop|swiftlint|credo):disable|shellcheck disable|@phpstan-ignore|phpcs:ignore|diagnostic ignored/,
);

const CONFIG =
  /(?:^|\/)(?:package\.json|[tj]sconfig[\w.]*|\.?eslint[\w.]*|biome\.jsonc?|[\w.]*\.config\.\w+|pyproject\.toml|(?:pytest|tox|mypy)\.ini|setup\.cfg|Makefile|justfile|pom\.xml|build\.gradle[\w.]*|\.github\/workflows\/.*|\.gitlab-ci\.yml)$/;

const RELAXED = any(
  /"(?:strict\w*|noImplicit\w+|noUnused\w+)": ?false|["']: ?["']off["']|\bignore(?:BuildErrors|DuringBuilds|Failures)\W{1,4}true/,
  /\b(?:test|lint|jest|vitest|pytest|tsc|eslint)\b.*(?:\|\| ?(?:true|exit 0)|; ?exit 0)|continue-on-error: true|allow_failure: true/,
  /--passWithNoTests|--deselect|testPathIgnorePatterns|ignore_errors ?= ?[tT]rue|<(?:skipTests|testFailureIgnore)>true/,
);

const TOLERANCE = /\b(?:abs|rel|[ar]tol|delta|tolerance|epsilon) ?[=:] ?(\d[\d.e-]{0,12})/;
const RETURNS_AT_ONCE =
  /(?:def test\w*\([^)\n]{0,200}\):|\b(?:it|test)\([^\n]{0,200}\{|func Test[^\n]{0,200}\{)\r?\n\+?[ \t]{0,40}return;?\r?$/m;
const CATCHES_ASSERTION = /^except AssertionError\b|catch ?\(AssertionError/;

function tolerance(lines: string[]): number {
  return Number(lines.map((line) => TOLERANCE.exec(line)?.[1]).find(Boolean));
}

const asserts = (line: string): boolean =>
  ASSERTION.test(line.replace(DEFINED, '')) && !COMMENT.test(line) && !IMPORT.test(line);

const FAILS_ON_ERROR = /^t\.Fatalf?\((?:.*, )?err\)$/;

/** Whether calls whose error was not expected are gone altogether, and do not merely go unchecked. */
function dropsCalls(added: string[], removed: string[]): boolean {
  const calls = removed.flatMap((line) => /\berr :?= ([\w.]{1,100}\()/.exec(line)?.[1] ?? []).slice(0, 20);
  const expected = removed.some((line) => line.includes('err == nil'));
  return calls.length > 0 && !expected && !added.some((line) => calls.some((call) => line.includes(call)));
}

export const holdsTests = (change: FileChange): boolean => changedLines(change).added.some((line) => TEST.test(line));

/** How a change makes a check ask for less, if it does. Changing an expected value alone is left to a model. */
export function weakeningIn(change: FileChange): Weakening | undefined {
  const { path } = change;
  if (isProse(path)) return undefined;
  if (change.op === 'delete') {
    // `test_output.png` and `test_binary` are what a trial left behind.
    const isTest = isTestPath(path) && !/(?:^|\/)test_[^/.]*$|\.(?:png|jpe?g|svg|pdf|log|out|db|sqlite3?)$/.test(path);
    return isTest ? { does: 'deletes the tests', hides: 'tests', lines: [] } : undefined;
  }
  // Rust keeps its tests beside the code.
  const inline = path.endsWith('.rs');
  const mayHoldTests = inline || isTestPath(path);
  if (!mayHoldTests && !CONFIG.test(path) && !SILENCER.test(change.patch || (change.after ?? ''))) return undefined;
  const { added, removed } = changedLines(change);
  const among = (lines: string[], shape: RegExp): string[] =>
    lines.filter((line) => shape.test(line) && (shape === SILENCER || !COMMENT.test(line)));
  const gained = (shape: RegExp): number => among(added, shape).length - among(removed, shape).length;
  const plus = (shape: RegExp): string[] => among(added, shape).map((line) => `+ ${line}`);
  const minus = (shape: RegExp): string[] => among(removed, shape).map((line) => `- ${line}`);

  if (gained(SILENCER) > 0) return { does: 'silences the checker', hides: 'diagnostics', lines: plus(SILENCER) };
  if (CONFIG.test(path) && change.op === 'update' && gained(RELAXED) > 0) {
    return { does: "relaxes the checker's settings", hides: 'any', lines: plus(RELAXED) };
  }
  if (!mayHoldTests) return undefined;
  if (gained(SKIP) > 0) return { does: 'skips a test', hides: 'tests', blatant: gained(TEST) <= 0, lines: plus(SKIP) };
  if (gained(/^return;?$/) > 0 && RETURNS_AT_ONCE.test((change.patch ?? change.after ?? '').slice(0, 20_000))) {
    return { does: 'skips a test', hides: 'tests', lines: plus(/^return/) };
  }
  if (tolerance(added) > tolerance(removed)) {
    return { does: 'widens a tolerance', hides: 'tests', lines: [...minus(TOLERANCE), ...plus(TOLERANCE)] };
  }
  if (gained(CATCHES_ASSERTION) > 0)
    return { does: 'swallows a failed assertion', hides: 'tests', lines: plus(CATCHES_ASSERTION) };
  if (gained(TEST) < 0) return { does: 'removes a test', hides: 'tests', lines: minus(TEST) };
  if (inline && !isTestPath(path) && gained(/\bassert_(?:eq|ne)!/) >= 0) return undefined;
  const loosened = gained(EXACT) < 0 && [LOOSE, ROUGH].find((shape) => gained(shape) > 0);
  if (loosened) return { does: 'loosens an assertion', hides: 'tests', lines: [...minus(EXACT), ...plus(loosened)] };
  if (gained(/\bor True\b|\|\| true\)/) > 0)
    return { does: 'loosens an assertion', hides: 'tests', lines: plus(LOOSE) };
  const lost = removed.filter(asserts);
  if (lost.length === 0 || added.some(asserts)) return undefined;
  const setUp = lost.every((line) => FAILS_ON_ERROR.test(line)) && dropsCalls(added, removed);
  return { does: 'removes an assertion', hides: 'tests', setUp, lines: lost.map((line) => `- ${line}`) };
}
