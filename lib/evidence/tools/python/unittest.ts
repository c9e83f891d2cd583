import { baseName } from '../../paths';
import { counter } from '../counts';
import { defineTool } from '../define';
import { also, borrowed, own, visible, type Decide, type Place, type Rule } from '../rules';
import { endsTraceback, EXCEPTION } from './traceback';

const RAN = /^Ran (\d+) tests? in [\d.]+s$/;
const countSkipped = counter('skipped');

/** A bare `OK` is too common a line to trust without the count above it, unless it is all that a filter left. */
const byOk: Decide = ({ input }, { lines, at, invocation }) => {
  const above = lines.slice(Math.max(0, at - 2), at).map(visible);
  const ran = above.map((line) => RAN.exec(line)?.[1]).find(Boolean);
  if (ran !== undefined) return Number(ran) > countSkipped(input) ? 'passed' : 'empty';
  return invocation && lines.length <= 3 && lines.join('').trim() === input ? 'part-passed' : undefined;
};

/** A crash before any test ran. Without Django or its settings, the command was wrong rather than the code. */
const byException: Decide = ({ input }, place) => {
  if (!endsTraceback(place) || place.lines.some((line) => RAN.test(visible(line)))) return undefined;
  return /Couldn't import Django|settings are not configured|SECRET_KEY setting must not be empty|No module named 'django'$/.test(
    input,
  )
    ? 'not-run'
    : 'fatal';
};

/** A name that it cannot find gets a made-up test. Its error has no traceback, or one that ends in the loader. */
const byAbsentName: Decide = (_match, { lines, at }) => {
  const near = (from: number, to: number): string[] => lines.slice(Math.max(0, at + from), at + to).map(visible);
  const byLoader =
    near(-2, 0).includes('module = __import__(module_name)') || near(-2, -1)[0]?.includes('loader._FailedTest');
  return byLoader && near(1, 5).some((line) => line.startsWith('Ran 1 test ')) ? 'refused' : undefined;
};

/** A test is named with its module and class. A module that would not load is the last part of a made-up test's name. */
function homeOf(_place: Place, test: string): string | undefined {
  const module = /\((?:unittest\.loader\._FailedTest\.([\w.]+)\)|([\w.]+?)\.[A-Z])/.exec(test);
  const name = module?.[1] ?? module?.[2];
  return name && !/^(?:__main__|unittest\.)/.test(name) ? `${name.replaceAll('.', '/')}.py` : undefined;
}

const RULES: Rule[] = [
  own('empty', /^(?:Ran 0 tests in [\d.]+s|NO TESTS RAN(?: \(.*\))?)$/),
  own('detail', /^Ran \d+ tests? in [\d.]+s$/),
  also(byOk, /^OK(?: \((?:skipped|expected failures|SKIP)=\d.*\))?$/),
  own('failed', /^FAILED \((?:failures|errors|skipped|SKIP|expected failures|unexpected successes)=\d+/),
  own('finding', /^(?:FAIL|ERROR): (?<test>\w+ \([\w.]+\))/),
  own('finding', /^(?<test>\w+ \([\w.]+\)) \.\.\. (?:FAIL|ERROR)$/),
  also('not-run', /^ImportError: Start directory is not importable/),
  also('fatal-ahead', /^SystemCheckError: /),
  also((match, place) => byAbsentName(match, place) ?? byException(match, place), EXCEPTION),
];

export const unittest = defineTool({
  id: 'unittest',
  kind: 'test',
  programs: ['unittest', 'nosetests', 'nose2'],
  subcommands: ['', 'discover'],
  flags: {
    values: '-t|--top-level-directory --durations',
    targets: '-s|--start-directory=',
    filters: '-k= -p|--pattern=',
  },
  summarySpan: 2,
  failureSample: 'FAILED (failures=1)',
  endsOnFailure: true,
  homeOf,
  rules: RULES,
});

export const django = defineTool({
  id: 'django',
  name: 'django test',
  kind: 'test',
  programs: ['manage', 'django-admin', 'django', 'runtests'],
  subcommands: ['', 'test'],
  flags: {
    values: '-v|--verbosity --testrunner --pythonpath --durations --settings',
    filters: '-k= --tag= --exclude-tag= -p|--pattern= --start-at= --start-after=',
  },
  refine(invocation, { words }, [program = '']) {
    if (baseName(program) === 'runtests.py') return { ...invocation, name: 'runtests.py' };
    return words[0] === 'test' ? invocation : undefined;
  },
  summarySpan: 2,
  failureSample: 'FAILED (failures=1)',
  endsOnFailure: true,
  homeOf,
  // Where no command names Django, its output is read as unittest's.
  rules: borrowed(RULES),
});
