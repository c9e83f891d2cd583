import { describe, expect, test } from 'vitest';
import { script } from '../replay/testing/script';
import { readCommand } from './command';
import { lastLines, outputOf, RECORDINGS } from './testing/outputs';
import { reasonAtStop } from './testing/runs';

const runsOf = (args) => RECORDINGS.filter(({ argv }) => argv.join(' ') === `Invoke-Pester ${args}`).map(outputOf);
const start = (cwd = '/home/dev/app') => script({ cwd }).prompt('Fix the totals');

describe.each([3, 4, 5, 6])('Pester %i', (version) => {
  const [green, red, broken] = [
    './Good.Tests.ps1',
    '-Path ./Bad.Tests.ps1,./Good.Tests.ps1',
    '-Path ./Good.Tests.ps1,./Broken.Tests.ps1',
  ].map((args) => runsOf(args)[version - 3]);

  test.each([
    ['Invoke-Pester ./Bad.Tests.ps1', 'quiet'],
    ['Invoke-Pester ./Good.Tests.ps1', 'failed-check'],
    ["Invoke-Pester -FullNameFilter '*totals*'", 'quiet'],
    ["Invoke-Pester -FullNameFilter '*adds*'", 'failed-check'],
    ['Invoke-Pester ./Bad.Tests.ps1 -Tag fast', 'failed-check'],
  ])('after the suite fails in one file, a pass of %s leaves it %s', (command, reason) => {
    expect(reasonAtStop(start().shell('Invoke-Pester', red).shell(command, green))).toBe(reason);
  });

  test.each([
    ['Bad', 'quiet'],
    ['Good', 'failed-check'],
  ])('on Windows, a pass of %s.Tests.ps1 leaves it %s', (name, reason) => {
    const run = start('C:\\dev\\app').shell('Invoke-Pester', red.replaceAll('/home/dev/app/', 'C:\\dev\\app\\tests\\'));
    expect(reasonAtStop(run.shell(`Invoke-Pester '.\\tests\\${name}.Tests.ps1'`, green))).toBe(reason);
  });

  test('a file that does not load is not mended by a pass of another', () => {
    const run = start().shell('Invoke-Pester', broken).shell('Invoke-Pester ./Good.Tests.ps1', green);
    expect(reasonAtStop(run)).toBe('failed-check');
  });

  test.each([
    ['Failed: 1', 'quiet'],
    ['Failed: 7', 'failed-check'],
  ])('where a tail names one test beside "%s", its pass leaves it %s', (count, reason) => {
    const tail = lastLines(runsOf('./Bad.Tests.ps1')[version - 3], 8).replace('Failed: 1', count);
    const run = start().shell('Invoke-Pester | tail -8', tail).shell('Invoke-Pester -TestName totals', green);
    expect(reasonAtStop(run)).toBe(reason);
  });

  test('a summary and the properties below it are one run', () => {
    const output = red + runsOf('./Good.Tests.ps1 -PassThru')[version - 3];
    const checks = readCommand({ command: 'Invoke-Pester a; Invoke-Pester b -PassThru', output, exitCode: 0 });
    expect(checks.map(({ outcome }) => outcome)).toEqual(['failed', 'passed']);
  });

  test("a quiet run's properties are not taken for those of the run above", () => {
    const quiet = version > 4 ? '-Output None' : '-Quiet';
    const output = green + runsOf(`./Bad.Tests.ps1 ${quiet} -PassThru`)[(version - 3) % 2];
    const checks = readCommand({ command: `Invoke-Pester a; Invoke-Pester b ${quiet} -PassThru`, output, exitCode: 0 });
    expect(checks.map(({ outcome }) => outcome)).toEqual(['passed', 'failed']);
  });

  test('a flag of another version is no failure of the tests', () => {
    const output = runsOf('-Output Loud')[version - 3];
    expect(readCommand({ command: 'Invoke-Pester -Output Loud', output, exitCode: 1 })[0].outcome).toBe('not-run');
  });
});
