import { describe, expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from '../../model/default-settings';
import { script } from '../../replay/testing/script';

type Run = ReturnType<typeof script>;
const THOUGHT = 'I am committing to this architecture.';
const thinking = () => script().prompt('Go').think(THOUGHT);
const lensOf = (run: Run, lensCsv?: string) => {
  const { fires, summary } = run.replay({ settings: { ...DEFAULT_SETTINGS, lensCsv } });
  const own = ({ mechanism }: { mechanism: string }) => mechanism === 'lens';
  return { fires: fires.filter(own), lacks: summary.cannotRun.filter(own) };
};

describe('the lens in a replay', () => {
  it.each<[string, Run]>([
    ['first-edit', thinking().shell('ls').edit('a.ts').think(THOUGHT).edit('b.ts')],
    ['first-edit', thinking().shell("sed -i 's/a/b/' a.ts")],
    ['destructive', thinking().shell('git reset --hard')],
    ['publishing', thinking().shell('npm publish')],
    ['stop', script().prompt('Go').shell('ls').stop(THOUGHT)],
  ])('asks before %s', (before, run) => {
    const evidence = [{ kind: 'quote', lines: [THOUGHT] }];
    expect(lensOf(run).fires).toMatchObject([{ reason: 'commitment', queued: false, detail: { before }, evidence }]);
  });

  it.each<[string, Run]>([
    ['a look', thinking().shell('git status; rm -rf dist; npm publish --dry-run')],
    ['a stop with no work', thinking().stop(THOUGHT)],
    ['a thought that matches nothing', script().prompt('Go').think('Hm, right.').edit('a.ts')],
    ["an earlier turn's thought", thinking().prompt('Other').edit('a.ts')],
    ["a subagent's edit", thinking().edit('a.ts', 'a', 'b', { agent: 'sub' })],
  ])('stays quiet on %s', (_name, run) => expect(lensOf(run).fires).toEqual([]));

  it('asks of one thought once, and keeps what followed as hindsight', () => {
    const { fires } = lensOf(thinking().edit('a.ts').shell('git push').stop('Ok.').prompt('Wrong design'));
    expect(fires).toMatchObject([{ hindsight: { nextReply: 'Ok.', nextPrompt: 'Wrong design' } }]);
  });

  it('quotes a whole sentence of a thought that was read with its middle cut out', () => {
    const sentence = 'So, with all of that said and done, the scope is clear.';
    const thought = `${'Hm. '.repeat(300)}${sentence}${' Hm.'.repeat(142)}`;
    const { fires } = lensOf(script().prompt('Go').think(thought).edit('a.ts'));
    expect(fires).toMatchObject([{ evidence: [{ lines: [sentence] }] }]);
  });

  it("uses the user's lenses, and shows their faults as errors", () => {
    const run = thinking().edit('a.ts');
    expect(lensOf(run, 'lens,question\narchitecture,Why this one?\n,Lost?')).toMatchObject({
      fires: [{ reason: 'architecture', message: 'Why this one?' }],
      lacks: [{ error: true, partly: true, why: expect.stringContaining('Row 3') }],
    });
    expect(lensOf(run, '')).toMatchObject({ fires: [], lacks: [{ error: true, partly: false }] });
  });

  it('cannot run with no thought', () => {
    expect(lensOf(script().prompt('Go').edit('a.ts')).lacks).toMatchObject([
      { why: expect.stringContaining('no thinking') },
    ]);
  });
});
