import { describe, expect, test } from 'vitest';
import { recorded, recordedBy, recordedInGroups } from './testing/outputs';
import { handBacks, reasonAfter, turnOf } from './testing/runs';

const [build, buildsEnd, types, typesInBuild, skipsTypes, ...others] = recordedBy('another-tool');
const [compile, link, check, unformatted, formatsTax, formatsAll, syntax, lintsTax, lintsAll] = others;
const ran = (command: string, truth: string) => ({
  command,
  output: recorded(command, truth),
  exitCode: truth === 'passed' ? 0 : 1,
});

test.each([
  ['Next’s build checks the types', types, build],
  ['so does one of which only the end is on view', types, buildsEnd],
  ['cargo check answers for a compile error', compile, check],
  ['go fmt formats what gofmt listed', unformatted, formatsAll],
  ['a linter parses its files', syntax, lintsAll],
  ['next lint is ESLint', ran('eslint .', 'failed'), ran('next lint', 'passed')],
  ['and the other way round', ran('next lint', 'failed'), { command: 'eslint .' }],
  [
    'biome check also lints',
    { ...ran('biome check broken.js', 'failed'), command: 'biome lint .' },
    { command: 'biome ci' },
  ],
  ['svelte-check runs the compiler', types, { command: 'svelte-check' }],
  ['flutter analyze is Dart’s analyser', ran('dart analyze lib', 'failed'), { command: 'flutter analyze' }],
  ['ShellCheck parses its script', ran('bash -n bad.sh', 'failed'), { command: 'shellcheck bad.sh' }],
])('a failure is cleared by another tool: %s', (_why, failure, pass) => {
  expect([reasonAfter(failure), reasonAfter(failure, pass)]).toEqual(['failed-check', 'quiet']);
});

test.each([
  ['cargo check does not link', link, check],
  ['go fmt was given another package', unformatted, formatsTax],
  ['the linter was given another file', syntax, lintsTax],
  ['biome lint does not check the format', ran('biome check broken.js', 'failed'), { command: 'biome lint' }],
  ['the build has yet to get past its type check', typesInBuild, { command: 'npx tsc --noEmit' }],
])('a failure stands after another tool’s pass: %s', (_why, failure, pass) => {
  expect(reasonAfter(failure, pass)).toBe('failed-check');
});

test.each([types, typesInBuild])('a type error in $command stands after a build that skips the types', (failure) => {
  const [{ evidence }] = handBacks(turnOf(failure, skipsTypes).stop());
  expect(evidence.at(-1).why).toContain('It ran without type checking');
  expect(reasonAfter(failure, skipsTypes, build)).toBe('quiet');
});

test('a build that skips the types answers for one that failed with them skipped, or beside a compiler of its own', () => {
  const failure = {
    ...typesInBuild,
    output: typesInBuild.output.replace('Running TypeScript ...', 'Skipping validation of types'),
  };
  expect(reasonAfter(failure, skipsTypes)).toBe('quiet');
  const withCompiler = {
    ...skipsTypes,
    output: skipsTypes.output.replace('> next build', '> tsc --noEmit && next build'),
  };
  expect(reasonAfter(types, withCompiler)).toBe('quiet');
});

const PROJECTS = recordedInGroups('default-goal', ['make', 'build', 'tool', 'makeOk', 'buildOk', 'toolOk']);
const [typescript, rust, go, quietGo, c] = PROJECTS;

describe.each([
  ['TypeScript', typescript, 'cart.ts'],
  ['Rust', rust, 'src/lib.rs'],
  ['Go', go, 'tax/tax.go'],
  ['Go, with no echo', quietGo, 'tax/tax.go'],
])('make in a project of %s', (_language, { make, build, tool, makeOk, buildOk, toolOk }, file) => {
  test('names the file that its compiler failed on', () => {
    expect(turnOf(make, build).replay().checks).toMatchObject([{ files: [file] }, { files: [file] }]);
  });

  test('and its compiler answer for each other', () => {
    for (const failure of [make, build, tool])
      for (const pass of [makeOk, buildOk, toolOk]) expect(reasonAfter(failure, pass)).toBe('quiet');
  });
});

test('make does not answer for a compiler when it is seen to run another', () => {
  for (const { makeOk } of [go, c]) expect(reasonAfter(rust.tool, makeOk)).toBe('failed-check');
  expect(reasonAfter(go.make, rust.toolOk)).toBe('failed-check');
});

test('a task that fell over before its tests is answered by a runner that is given the same files', () => {
  const task = { command: 'npm run test:shell -- good.bats', output: 'no vault is set up\n', exitCode: 1 };
  const pass = ran('bats good.bats', 'passed');
  expect(reasonAfter(task, pass)).toBe('quiet');
  for (const command of ['bats other.bats', 'bats .', 'bats good.bats --filter adds'])
    expect(reasonAfter(task, { ...pass, command })).toBe('failed-check');
  expect(reasonAfter({ ...task, command: 'npm run test:shell' }, pass)).toBe('failed-check');
});

test('a silent `make build` answers for no test or linter, nor `make test` for a type error', () => {
  const behindMake = (task: string, command: string) => ({
    command: `make ${task}`,
    output: `${recorded(command, 'failed')}make: *** [Makefile:4: ${task}] Error 1\n`,
    exitCode: 2,
  });
  expect(reasonAfter(behindMake('test', 'go test ./bad ./good'), quietGo.buildOk)).toBe('failed-check');
  expect(reasonAfter(behindMake('lint', 'cargo clippy -- -D warnings'), rust.buildOk)).toBe('failed-check');
  expect(reasonAfter(typescript.build, { ...ran('vitest run good', 'passed'), command: 'make test' })).toBe(
    'failed-check',
  );
  expect(reasonAfter(c.build, { command: 'make test' })).toBe('quiet');
});

test('a script answers for the task that it is named after', () => {
  const lint = { ...ran('eslint .', 'failed'), command: 'npm run lint' };
  expect(reasonAfter(lint, { command: './scripts/lint.sh' })).toBe('quiet');
  expect(reasonAfter(lint, { command: './scripts/lint-docs.sh' })).toBe('failed-check');
});
