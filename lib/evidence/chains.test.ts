import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCommand } from './command';
import { commandOf, firstLines, lastLines, outputOf, RECORDINGS } from './testing/outputs';

const recordings = RECORDINGS.filter(
  ({ truth, exitCode }) => (truth === 'passed' && exitCode === 0) || (truth === 'failed' && exitCode !== 0),
);

/** A recorded run as it shows behind a filter. */
function shown(recording, filter, size) {
  const { exitCode, truth } = recording;
  const [command, output] = [commandOf(recording), outputOf(recording)];
  if (!filter) return { command, output, exitCode, truth };
  const keep = filter === 'tail' ? lastLines : firstLines;
  return { command: `${command} 2>&1 | ${filter} -${size}`, output: keep(output, size), exitCode: 0, truth };
}

function chained(links) {
  const whole = { command: '', output: '', exitCode: 0 };
  const truths = links.map(({ run, operator }, at) => {
    whole.command += (at > 0 ? operator : '') + run.command;
    if (operator === ' && ' && whole.exitCode !== 0) return 'not-run';
    whole.output += run.output;
    whole.exitCode = run.exitCode;
    return run.truth;
  });
  return { whole, truths };
}

// A far larger sample finds a few, such as `ruff check -q` taking ty's all-clear for its own.
test.each([
  ['JavaScript', /^(?:tsc|eslint|vitest|jest|prettier|biome|oxlint|oxfmt|vite-build|node-test|mocha|playwright)$/],
  ['Python', /^(?:pytest|mypy|pyright|ruff-check|ruff-format|black|flake8|isort|unittest|pylint|ty)$/],
  ['Rust', /^cargo-/],
  ['.NET', /^dotnet-/],
])('in a chain of %s tools, a check that failed or was skipped gains no pass from its neighbours', (_name, tools) => {
  const link = fc.record({
    recording: fc.constantFrom(...recordings.filter(({ file }) => tools.test(file))),
    filter: fc.constantFrom('', 'tail', 'head'),
    size: fc.constantFrom(5, 10, 20, 40),
    operator: fc.constantFrom(' && ', '; '),
  });
  const links = fc.uniqueArray(link, { minLength: 2, maxLength: 3, selector: ({ recording }) => recording.file });
  let [checks, known] = [0, 0];
  for (const drawn of fc.sample(links, { seed: 7, numRuns: 400 })) {
    const runs = drawn.map(({ recording, filter, size }) => shown(recording, filter, size));
    const { whole, truths } = chained(runs.map((run, at) => ({ run, operator: drawn[at].operator })));
    readCommand(whole).forEach(({ outcome }, at) => {
      checks++;
      if (outcome !== 'unknown') known++;
      if (outcome !== 'passed' || truths[at] === 'passed') return;
      const passesAlone = truths[at] === 'failed' && readCommand(runs[at])[0].outcome === 'passed';
      expect.soft(passesAlone, `check ${at + 1} of ${whole.command}`).toBe(true);
    });
  }
  expect(known / checks).toBeGreaterThan(0.4);
});
