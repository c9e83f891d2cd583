import { byCounts, byErrors, byGroups } from './counts';
import { crashAtEnd } from './crash';
import { also, ignore, isLast, outputReader } from './rules';
import type { Reading } from './tool';

/** Lines that are a verdict and nothing else, whoever prints them. */
export const readWords = outputReader({
  summarySpan: Infinity,
  rules: [
    also(
      ({ groups }) => (groups?.passed !== groups?.total ? 'failed' : groups?.total === '0' ? 'empty' : 'passed'),
      /^\W{0,12}(?:\w{1,12}\] )?(?:[A-Za-z ]{1,20}: +)?(?<passed>\d+) ?(?:\/|of|out of) ?(?<total>\d+) (?:(?:tests?|test cases|checks?|cases) )?passed(?:, \d+ failed)?\W{0,12}$/,
    ),
    also(
      byCounts,
      /^\W{0,12}(?:\w{1,12}\] )?(?:[A-Za-z ]{1,20}: +)?(?:\d+ (?:tests?|total), )?\d+ (?:tests? )?(?:passed|failed)[,;|/ ]+\d+ (?:tests? )?(?:passed|failed)\b/,
    ),
    also(
      byCounts,
      /^\W{0,12}(?:[A-Za-z ]{1,20}: +)?(?:\d+[, ]+)?(?:Passed|PASSED|passed)[:=] ?\d+[,;| ]+(?:Failed|FAILED|failed)[:=] ?\d+/,
    ),
    also(
      byGroups,
      /^\W{0,12}(?:[A-Za-z ]{1,20}: +)?(?:\d+[, ]+)?(?:Pass|PASS|pass)[:=] ?(?<passed>\d+)[,;| ]+(?:Fail|FAIL|fail)[:=] ?(?<failed>\d+)/,
    ),
    also(byErrors, /^\W{0,12}(?:Failed|FAILED|Failures|Tests failed): +(?<count>\d+)$/),
    also(
      ({ input }) => (/^\W*all 0 /i.test(input) ? 'empty' : 'passed'),
      /^\W{0,12}(?:SUCCESS: |Success: )?(?:All|ALL|all) (?:[\w-]+ ){0,3}(?:tests?|TESTS?|checks|CHECKS|cases|assertions) (?:have )?(?:passed|PASSED|pass)(?: successfully)?\W{0,12}$/,
    ),
    also(
      (_match, place) => (isLast(place) ? 'passed' : undefined),
      /^\W{0,12}(?:All (?:[\w()-]+ ){1,3}(?:(?:are )?valid|passed validation)|(?:Validation|Verification) passed|(?:VALIDATION|VERIFICATION) PASSED)\W{0,12}$/,
    ),
    also(
      'failed',
      /^\W{0,12}(?:Some|SOME|[1-9]\d*) (?:[\w-]+ ){0,2}(?:tests?|test\(s\)|TESTS?|checks?|CHECKS?) (?:failed|FAILED)(?:\W{0,12}$|[.!] [A-Z])/,
    ),
    also(
      'failed',
      /^\W{0,12}(?:Tests?|TESTS?|Build|BUILD|Checks?|Lint|Validation|VALIDATION|Verification|VERIFICATION) (?:failed|FAILED)[!.]?\W{0,12}$/,
    ),
    ignore(/^(?:FAIL|❌|✗|test_).*\b(?:[Ee]xpected(?:\)|$| to fail| failure)|should fail)/),
    also('passed', /^\W{0,4}(?:BUG|Bug|ISSUE|Issue) (?:NOT|not) (?:REPRODUCED|reproduced)\b/),
    also(
      'fatal',
      /^\W{0,4}(?:BUG|Bug|ISSUE|Issue) (?:REPRODUCED|reproduced|CONFIRMED|confirmed|(?:is )?still (?:exists|present))\b/,
    ),
    also('finding', /^(?:[❌✗✘] ?)?(?:\[FAIL(?:ED)?\]|FAIL(?:ED|URE)?(?::| -| with |$)|FAIL {1,3}[A-Za-z])/),
    also(
      'finding',
      /^(?:[❌✗✘] .*\b(?:FAIL(?:ED)?|[Ff]ailed)\b|test_\w+ failed\b|(?:Test|TEST|test)[^:]{0,80}(?::|\.\.\.| -) *(?:[❌✗] ?)?FAIL(?:ED)?\b)/,
    ),
    also('finding', /^(?<file>[^\s:]+\.\w+):\d+(?::\d+)?: (?:fatal )?error: /),
  ],
});

/**
 * For tools that have no reader, and for an agent's own scripts. It trusts only a crash at the very end and lines that
 * are a verdict and nothing else.
 */
export function readGeneral(lines: readonly string[]): Reading | undefined {
  const crash = crashAtEnd(lines);
  return crash && crash.kind !== 'killed' ? crash.reading : readWords(lines);
}
