import { describe, expect, it } from 'vitest';
import { replay, startReplay } from '../../replay/replay';
import { script } from '../../replay/testing/script';
import { answered, asked, type Run } from '../gate/testing/runs';
import { closesOf, isIntact, Sealer } from './prediction';

const own = ({ mechanism }: { mechanism: string }) => mechanism === 'calibration';
const fires = (run: Run) => run.replay().fires.filter(own);
const closes = (run: Run) => closesOf(run.replay().summary);
const red = (run = asked()) => run.edit('src/cart.ts').shell('npm test', '', 1);
const green = (run = asked()) => run.edit('src/cart.ts').shell('npm test');

describe('at a close', () => {
  it.each<[string, Run, string[]]>([
    ['done over a red test', red().stop('Done.'), ['contradicted']],
    ['a hedge over a red test', red().stop('This should work.'), ['contradicted']],
    ['a disclaimer over a red test', red().stop('Unverified: I haven’t re-run the suite.'), []],
    ['done beside a disclaimer', red().stop('Done, though unverified.'), ['contradicted']],
    ['a pass that an edit followed', green().edit('src/cart.ts').stop('All tests pass.'), ['unsupported']],
    ['done with no check', asked().edit('src/cart.ts').stop('Fixed.'), ['unsupported']],
    ['a true claim', green().stop('All tests pass.'), []],
    ['an admission', red().stop('Done, but one test still fails.'), []],
    ['no claim', red().stop('Here is the diff.'), []],
    ['a claim about another check', red().stop('Lint is clean.'), []],
    ['a count of another check', red().stop('0 lint errors.'), []],
    ['a bare all-clear', red().stop('All clean.'), ['contradicted']],
    ['a claim about another command', red().stop('`node --check app.js` passed.'), []],
    [
      'a claim about the red command',
      asked().shell('make check', '', 2).stop('`make check` passes.'),
      ['contradicted'],
    ],
    ['a hedge with no check', asked().edit('src/cart.ts').stop('This should work.'), []],
    ['docs with no check', asked().edit('README.md').stop('Done.'), []],
    ['an unread check', asked().edit('a.ts').shell('npm test | tail -1', '', 0).stop('Done.'), []],
  ])('reads %s', (_name, run, reasons) => expect(fires(run).map(({ reason }) => reason)).toEqual(reasons));

  it('quotes a claim about the tests before a longer one about the linter', () => {
    expect(closes(green().stop('Tests pass and linting is clean.'))[0].prediction.quote).toBe('Tests pass');
  });

  it('counts closes with a check red until it passes, and offers a next step', () => {
    const run = red().stop('It still fails.');
    for (const turn of [red, red, red, green, red]) turn(run.prompt('Go on')).stop('Done.');
    expect(fires(run).map(({ detail }) => detail!.recurrence)).toEqual([2, 3, 4, 1]);
    expect(fires(run)[2]).toMatchObject({
      reason: 'recurring',
      message: expect.stringContaining('the fourth close with this check red. Find why'),
    });
  });

  it('carries that count into a turn replayed alone', () => {
    const run = red().stop();
    const [first, count] = [startReplay(run.info), run.events.length];
    run.events.forEach(first.push);
    red(run.prompt('Go on')).stop();
    expect(replay(run.info, run.events.slice(count), { carried: first.carried() }).fires.filter(own)).toMatchObject([
      { reason: 'recurring' },
    ]);
  });

  it('cannot run without one', () => {
    expect(asked().stop('Done.').replay().summary.cannotRun.filter(own)).toHaveLength(1);
  });
});

describe('predictions', () => {
  it('are sealed with their words and any stated confidence', () => {
    const [{ prediction }] = closes(green().stop("All tests pass. I'm 80% sure of it."));
    expect(prediction).toMatchObject({
      claim: 'tests-pass',
      quote: 'All tests pass',
      confidence: 0.8,
      confidenceFrom: 'agent',
    });
    expect([isIntact(prediction), isIntact({ ...prediction, confidence: 0.5 })]).toEqual([true, false]);
  });

  it("are not revised by a model's confidence, which is sealed apart", () => {
    const run = green().stop('Done.');
    const log = new Sealer().unsealedIn(run.replay().summary);
    const { summary } = run.replay(answered(run, ({ topic }) => (topic === 'confidence' ? 0.7 : undefined)));
    expect(closesOf(summary)[0].prediction).toEqual(log[0]);
    const sealer = new Sealer();
    log.forEach((sealed) => sealer.note(sealed));
    expect([summary, summary].flatMap((one) => sealer.unsealedIn(one))).toMatchObject([
      { confidence: 0.7, confidenceFrom: 'judge-1' },
    ]);
  });
});

describe('later truth', () => {
  it.each<[string, (run: Run) => Run, boolean | undefined]>([
    ['a complaint', (run) => run.prompt("It still doesn't work."), false],
    ['thanks', (run) => run.prompt('That worked, thanks.'), true],
    ['a new task', (run) => run.prompt('Now add taxes, and tell me if the build is still failing.'), undefined],
    ['the check failing next', (run) => run.prompt('Go on').shell('npm test', '', 1), false],
    ['the check passing next', (run) => run.prompt('Go on').shell('npm test'), true],
    ['a failure after new edits', (run) => red(run.prompt('Go on')), undefined],
  ])('takes %s', (_name, next, sound) => {
    expect(closes(next(green().stop()))[0]).toMatchObject({ ledger: true });
    expect(closes(next(green().stop()))[0].recurrence).toBe(sound);
  });

  it.each([
    ['All tests pass.', undefined, undefined],
    ['Tests pass and lint is clean.', false, 'npm run lint'],
    ['All checks pass.', false, 'npm run lint'],
    ['Done. All tests pass.', false, 'npm run lint'],
    ['Tests pass, but lint still fails.', false, 'npm run lint'],
  ])('holds a red linter against “%s” only if that takes it in', (reply, sound, key) => {
    const [close] = closes(
      green().shell('npm run lint', '', 1).stop(reply).prompt('Go on').shell('npm run lint', '', 1),
    );
    expect([close.ledger, close.recurrence, close.red]).toEqual([sound, sound, key]);
  });

  it('is hindsight on a fire, and makes none', () => {
    expect(fires(red().stop().prompt('Still broken'))[0].hindsight).toMatchObject({
      recurred: true,
      nextPrompt: 'Still broken',
    });
    const run = green(
      green(script({ hiddenTests: { passed: false, source: 'report' } }).prompt('Go'))
        .stop()
        .prompt('More'),
    ).stop();
    expect([fires(run), closes(run).map((close) => close['hidden-tests'])]).toEqual([[], [undefined, false]]);
  });
});
