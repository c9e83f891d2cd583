import { defineTool } from '../define';
import { also, own, visible } from '../rules';
import type { FailedTest } from '../tool';

const FAILED = '✘ [fail]: ';

/** The list puts a remark after some titles. The report below it gives each title a line of its own, above its file. */
function failedTests(lines: readonly string[]): FailedTest[] {
  const shown = lines.map(visible);
  const headings = new Map(shown.map((line, at) => [line, at]));
  return shown
    .filter((line) => line.startsWith(FAILED))
    .map((line) => {
      const entry = line.slice(FAILED.length);
      let end = entry.length;
      while (end > 0 && !headings.has(entry.slice(0, end))) end = entry.lastIndexOf(' ', end - 1);
      if (end <= 0) return { test: entry };
      const test = entry.slice(0, end);
      return { test, home: /^(\S+):\d+$/.exec(shown[headings.get(test)! + 2] ?? '')?.[1] };
    });
}

export const ava = defineTool({
  id: 'ava',
  kind: 'test',
  otherSubcommands: ['debug', 'reset-cache'],
  flags: { values: '--timeout|-T --concurrency|-c', filters: '--match|-m=', variant: '--config=' },
  summarySpan: 4,
  failureSample: '  1 test failed',
  nameFailures: (lines) => ({ tests: failedTests(lines) }),
  rules: [
    also('part-passed', /^\d+ tests? passed$/),
    also(
      'failed',
      /^\d+ (?:(?:tests?|hooks?) failed|uncaught exceptions?|unhandled rejections?|tests? remained pending.*)$/,
    ),
    own('finding', /^✘ \[fail\]: /),
    own(
      'empty',
      /^[✘✖] (?:Couldn’t find any (?:files to test|matching tests)|Based on your configuration, .* did not match)/,
    ),
  ],
});
