import { inSection } from '../above';
import { byCounts } from '../counts';
import { defineTool } from '../define';
import { also, isLast, own } from '../rules';
import { endsTraceback, EXCEPTION } from './traceback';

/** `--xfail-tb` prints the tracebacks of expected failures, after those of real ones. */
const amongExpected = inSection(/^=+ XFAILURES =+$/, /^=+ (?:test session starts|FAILURES|ERRORS) =+$/);

export const pytest = defineTool({
  id: 'pytest',
  kind: 'test',
  programs: ['pytest', 'py.test'],
  flags: {
    values: `--tb -r -p -n|--numprocesses --dist --maxfail --durations --timeout -W -o|--override-ini --color --capture
      --junitxml|--junit-xml --cov-report --cov-config --cov-fail-under --rootdir --basetemp --log-level --log-cli-level
      --import-mode --reruns --count --html --show-capture --asyncio-mode --ds --cov`,
    filters: '-k= -m= --deselect= --ignore= --ignore-glob= --lf|--last-failed --sw|--stepwise',
    variant: '-c= --doctest-modules',
    runsNoTests: '--collect-only|--co --setup-plan --setup-only',
    noCheck: '-V --fixtures --markers',
  },
  failureSample: 'FAILED tests/test_a.py::test_a',
  endsOnFailure: true,
  rules: [
    own('start', /^=+ test session starts =+$/),
    own(
      byCounts,
      /^(?:=+ )?(?:\d+ (?:subtests? )?(?:passed|failed|errors?|skipped|deselected|xfailed|xpassed|(?:pytest-)?warnings?|rerun),? )+in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/,
    ),
    own('empty', /^(?:=+ )?no tests (?:ran|collected).* in [\d.]+(?:s| seconds)/),
    own(
      (match) => (/\d errors?\b/.test(match.input) ? 'failed' : 'empty'),
      /^(?:=+ )?[\d/]+ tests? collected.* in [\d.]+s/,
    ),
    own('finding', /^(?:FAILED|ERROR) (?<test>(?<file>[^\s:]+\.py)::[^\s[]+(?:\[.*?\](?= - |$))?)/),
    own('finding', /^(?<test>(?<file>[^\s:]+\.py)::\S+) (?:FAILED|ERROR)\b/),
    own('finding', /^(?:ERROR|_+ ERROR collecting) (?<file>\S+\.py)(?: - | _+$|$)/),
    own('finding', /^(?:=+ (?:FAILURES|ERRORS) =+$|!+ Interrupted: \d+ errors? during collection)/),
    own('finding', /^(?<file>\S+\.py) [.sxX]*[FE][.sxXFE]* +\[ *\d+%\]$/),
    also('finding', /^[.sxX]*[FE][.sxXFE]* +\[ *\d+%\]$/),
    // With -qq a pass has no summary.
    also(
      (_match, place) => (isLast(place) && place.at === 0 ? 'part-passed' : undefined),
      /^[sxX]*\.[.sxX]* +\[100%\]$/,
    ),
    also(
      (_match, place) => (amongExpected(place) ? undefined : 'finding'),
      /^E {3,}(?:assert |\w*(?:Error|Exception)\b)/,
    ),
    own('fatal-ahead', /^(?:ImportError while loading conftest|FAIL Required test coverage of)/),
    also('fatal-ahead', /^ERROR: Coverage failure: /),
    own('fatal', /^INTERNALERROR> /),
    also('fatal', /^(?:Fatal Python error: |!+ _pytest\.outcomes\.Exit)/),
    own('refused', /^(?:ERROR: (?:file or directory )?not found: |(?:pytest|__main__\.py|python -m pytest): error: )/),
    // A crash before it could start, in a plugin or in the project's own import hooks.
    also(
      (_match, place) => (endsTraceback(place) && place.lines[0]?.startsWith('Traceback') ? 'finding' : undefined),
      EXCEPTION,
    ),
  ],
});
