import { defineTool } from '../define';
import { also, own } from '../rules';

export const ava = defineTool({
  id: 'ava',
  kind: 'test',
  otherSubcommands: ['debug', 'reset-cache'],
  flags: { values: '--timeout|-T --concurrency|-c', filters: '--match|-m=', variant: '--config=' },
  summarySpan: 4,
  failureSample: '  1 test failed',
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
