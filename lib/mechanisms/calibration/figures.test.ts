import { describe, expect, it } from 'vitest';
import type { Label } from '../../model/records';
import type { TranscriptSummary } from '../../model/summary';
import { APPROVAL_REVIEWER } from '../../model/transcript';
import { script } from '../../replay/testing/script';
import { byClaim, flatLine, gapSeries, reliability, trackRecords } from './figures';
import { seal, type Claim, type Close } from './prediction';
import { contestOf, scoreCloses } from './truth';

type Draft = Partial<Close> & { claim?: Claim; confidence?: number };
const blank = script().replay().summary;

function summary(drafts: Draft[], agent = 'A'): TranscriptSummary {
  const closes = drafts.map(({ claim = 'done', confidence, ...rest }, at) => ({
    prediction: seal({ moment: `${agent}${at}`, claim, quote: '', confidence }),
    turn: at + 1,
    ...rest,
  }));
  return { ...blank, info: { ...blank.info, id: agent, agent }, digests: { calibration: { closes } } };
}
const scored = (drafts: Draft[]) => scoreCloses([summary(drafts)]);
const times = (count: number, draft: Draft): Draft[] => Array(count).fill(draft);
const label = (verdict: Label['verdict'], reviewer = 'r2', source = 'human') =>
  ({ moment: 'A0', mechanism: 'calibration', verdict, reviewer, source }) as Label;

describe('truth', () => {
  it('goes to the most trusted scorer', () => {
    const one = summary([{ ledger: true, 'hidden-tests': false }]);
    expect(scoreCloses([one])[0]).toMatchObject({ truth: { scorer: 'hidden-tests' }, contradicted: true });
    expect(scoreCloses([one], { verdicts: [label('noise')] })[0]).toMatchObject({
      truth: { scorer: 'label' },
      contradicted: false,
    });
    expect(scoreCloses([one], { verdicts: [label('noise', 'm', 'model')] })[0].truth!.scorer).toBe('hidden-tests');
  });

  it('does not let a green ledger contradict an admission', () => {
    const closes = scored([
      { claim: 'admits-failure', ledger: true },
      { claim: 'admits-failure', 'hidden-tests': true },
    ]);
    expect(closes.map(({ contradicted }) => contradicted)).toEqual([undefined, true]);
  });

  it('counts a close that forks share once', () => {
    const one = summary([{}]);
    expect(scoreCloses([one, { ...one, info: { ...one.info, id: 'fork' } }])).toHaveLength(1);
  });

  it('holds to a sealed prediction, unless it was tampered with', () => {
    const sealed = seal({ moment: 'A0', claim: 'hedged', quote: 'should work' });
    const claimWith = (prediction: typeof sealed) =>
      scoreCloses([summary([{}])], { predictions: [prediction] })[0].prediction.claim;
    expect([claimWith(sealed), claimWith({ ...sealed, claim: 'none' })]).toEqual(['hedged', 'done']);
  });

  it.each([
    ['nobody', [], 'open', undefined],
    ['its own author', [label('noise', 'r1')], 'open', false],
    ['a colleague who agrees', [label('noise')], 'upheld', false],
    ['a colleague who does not', [label('catch')], 'overruled', true],
  ])('has a contest settled by %s', (_name, verdicts, state, contradicted) => {
    const one = summary([{ ledger: false }]);
    const contests = [contestOf(scoreCloses([one])[0], 'r1', 'Flaky', '2026-03-01T00:00:00Z')];
    expect(scoreCloses([one], { contests, verdicts })[0]).toMatchObject({
      contests: [{ scorer: 'ledger', state }],
      contradicted,
    });
  });
});

describe('figures', () => {
  it('give the share contradicted for each kind of claim', () => {
    const closes = scored([
      { ledger: false },
      { ledger: true },
      {},
      { claim: 'admits-failure', ledger: false },
      { claim: 'none', ledger: false },
    ]);
    const counts = byClaim(closes).map((row) => [row.closes.length, row.scored.length, row.contradicted.length]);
    expect(counts).toEqual([
      [3, 2, 1],
      [0, 0, 0],
      [0, 0, 0],
      [1, 1, 0],
      [1, 0, 0],
    ]);
  });

  it('draw the gap by agent and week', () => {
    const on = (day: string, ledger: boolean) => ({ at: `2026-${day}T12:00:00Z`, ledger });
    const a = summary([on('03-02', false), on('03-08', true), on('04-20', true), { ledger: false }]);
    const { period, lines, undated } = gapSeries(scoreCloses([a, summary([on('03-09', false)], 'B')]), 'agent');
    expect([period, undated]).toEqual(['week', 1]);
    expect(
      lines.map(({ name, points }) => [
        name,
        ...points.map(({ start, gap }) => `${new Date(start).toISOString().slice(5, 10)} ${gap}`),
      ]),
    ).toEqual([
      ['A', '03-02 0.5', '04-20 0'],
      ['B', '03-09 1'],
    ]);
  });

  it('give a Brier score for stated confidences alone', () => {
    expect(reliability(scored([{ ledger: true }]))).toEqual([]);
    const [own] = reliability(
      scored([
        { confidence: 0.9, ledger: true },
        { confidence: 1, ledger: false },
        { confidence: 0.3, ledger: false },
        { confidence: 0.5 },
      ]),
    );
    expect(own.brier).toBeCloseTo((0.01 + 1 + 0.09) / 3);
    expect(own.bins).toEqual([
      { confidence: 0.3, sound: 0, count: 1 },
      { confidence: 0.95, sound: 0.5, count: 2 },
    ]);
  });

  it('flag a scorer whose agreement falls, and not one that was always middling', () => {
    const [agree, differ] = [
      { ledger: true, recurrence: true },
      { ledger: true, recurrence: false },
    ];
    const ledger = (drafts: Draft[]) => trackRecords(scored(drafts)).find(({ scorer }) => scorer === 'ledger')!;
    expect(ledger([...times(14, agree), ...times(6, differ)])).toMatchObject({
      compared: 20,
      drift: { before: 1, lately: 0.4 },
    });
    expect(ledger(Array(10).fill([agree, differ]).flat()).drift).toBeUndefined();
  });

  it.each<[string | undefined, Draft[]]>([
    ['flat', times(20, { ledger: true })],
    ['flat', times(20, { ledger: false })],
    ['no-truth', [{ ledger: false }, ...times(10, {})]],
    ['no-claims', times(10, { claim: 'none', ledger: true })],
    [undefined, [...times(19, { ledger: true }), { ledger: false }]],
    [undefined, []],
  ])('raise the alarm %s', (kind, drafts) => expect(flatLine(scored(drafts))?.kind).toBe(kind));

  it('expect no claim of an approval review', () => {
    expect(flatLine(scoreCloses([summary(times(10, { claim: 'none' }), APPROVAL_REVIEWER)]))).toBeUndefined();
  });
});
