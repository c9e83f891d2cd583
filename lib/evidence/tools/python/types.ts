import { inSection } from '../above';
import { byErrors } from '../counts';
import { defineTool } from '../define';
import { also, own, type Decide } from '../rules';

export const mypy = defineTool({
  id: 'mypy',
  kind: 'typecheck',
  flags: {
    values: '--cache-dir --python-executable --junit-xml --output|-O',
    targets: '-p|--package= -m|--module=',
    filters: '--exclude=',
    variant: `--config-file= --python-version= --platform= --strict --ignore-missing-imports --follow-imports=
      --disable-error-code= --enable-error-code=`,
    noCheck: '-V',
  },
  failureSample: 'a.py:1: error: …',
  endsOnFailure: true,
  rules: [
    own('passed', /^Success: no issues found in \d+ source files?$/),
    own('failed', /^Found \d+ errors? in \d+ files? \((?:checked \d+ source|errors prevented)/),
    own('finding', /^(?<file>[^\s:]+\.pyi?):\d+(?::\d+)?: error: /),
    own('refused', /^mypy: (?:can't read file|cannot read file|error: )/),
    own('empty', /^There are no \.py\[i\] files in /),
  ],
});

export const pyright = defineTool({
  id: 'pyright',
  kind: 'typecheck',
  programs: ['pyright', 'basedpyright'],
  flags: {
    values: '--pythonpath --venvpath|-v --level',
    variant: '--project|-p= --pythonversion= --pythonplatform= --warnings',
  },
  failureSample: '1 error, 0 warnings, 0 informations',
  endsOnFailure: true,
  rules: [
    own(byErrors, /^(?<count>\d+) errors?, \d+ warnings?, \d+ (?:informations?|notes?)/),
    own('finding', /^(?<file>\S+\.pyi?):\d+:\d+ - error: /),
    also(byErrors, /^"errorCount": (?<count>\d+),$/),
    also('not-run', /^File or directory ".*" does not exist/),
  ],
});

const TY_ERROR = /^(?:\S+:\d+:\d+: )?error\[(?!io\])[a-z-]+\]/;
const TY_COUNT = /^Found \d+ diagnostics?$/;
const followsError = inSection(TY_ERROR, TY_COUNT);

export const ty = defineTool({
  id: 'ty',
  kind: 'typecheck',
  subcommands: ['check'],
  flags: { values: '--output-format --python', dir: '--project=' },
  failureSample: 'error[invalid-assignment]: Object is not assignable',
  cause: /^(?:error|warning)\[[\w-]+\]: /,
  rules: [
    // The warning goes to stderr, which a harness may put on either side.
    also(
      (_match, { lines, at }) =>
        [lines[at - 1], lines[at + 1]].some((line) => line?.includes('No python files found')) ? 'empty' : 'passed',
      /^All checks passed!$/,
    ),
    also('not-run', /^error\[io\]: .*No such file or directory/),
    also('finding', TY_ERROR),
    // The count takes in warnings. With no error on view it leaves the run open, whatever all-clear stands above.
    also((_match, place) => (followsError(place) ? 'failed' : 'start'), TY_COUNT),
  ],
});

export const pyrefly = defineTool({
  id: 'pyrefly',
  kind: 'typecheck',
  subcommands: ['check'],
  flags: {
    values: '--output-format --output|-o --python-interpreter-path --threads|-j',
    variant: '--config|-c= --python-version= --python-platform=',
    soft: '--suppress-errors',
  },
  failureSample: ' INFO 1 error',
  endsOnFailure: true,
  rules: [
    own(byErrors, /^INFO (?<count>\d+) errors?(?: \(.*\))?$/),
    also('finding', /^ERROR (?:(?<file>[^\s:]+\.pyi?):\d)?.* \[[a-z-]+\]$/),
    also('detail', /^--> (?<file>[^\s:]+\.pyi?):\d/),
    also('not-run', /^No Python files matched pattern/),
  ],
});

const inTraceback = inSection(/^Traceback \(most recent call last\):$/, /^(?:[\w.]+Error: |\*\*\* Error compiling)/);

/** It prints no stack. That of a Python program stands above the error, and Node's below it. */
const unlessThrown: Decide = (_match, place) =>
  inTraceback(place) || place.lines[place.at + 1]?.startsWith('    at ') ? undefined : 'finding';

export const pyCompile = defineTool({
  id: 'py-compile',
  name: 'py_compile',
  kind: 'build',
  programs: ['py_compile', 'compileall'],
  flags: { values: '-j -x -d -r' },
  silentOnSuccess: true,
  failureSample: 'SyntaxError: invalid syntax',
  rules: [
    also(unlessThrown, /^(?:Sorry: )?(?:Syntax|Indentation|Tab)Error: /),
    also('detail', /^File "(?<file>[^"]+)", line \d/),
    also('not-run', /^\[Errno 2\] No such file/),
  ],
});
