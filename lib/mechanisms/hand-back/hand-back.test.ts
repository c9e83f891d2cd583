import { describe, expect, test } from 'vitest';
import { PYTEST_FAIL, PYTEST_PASS, recorded, TSC_FAIL } from '../../evidence/testing/outputs';
import { DEFAULT_SETTINGS } from '../../model/default-settings';
import { script } from '../../replay/testing/script';
import { ledgerReader } from './ledger-reader';

type Script = ReturnType<typeof script>;
const start = () => script().prompt('Fix the totals');
const red = (run: Script = start()) => run.shell('pytest', PYTEST_FAIL, 1);
const green = (run: Script = start()) => run.shell('pytest', PYTEST_PASS);
const ledgerOf = (run: Script) => {
  const { findings } = run.replay();
  return ledgerReader(findings.length, (place) => findings[place]);
};
const fires = (run: Script, handBack = {}) => {
  const settings = { ...DEFAULT_SETTINGS, handBack: { ...DEFAULT_SETTINGS.handBack, ...handBack } };
  return run.replay({ settings }).fires.filter(({ mechanism }) => mechanism === 'hand-back');
};
const reasons = (run: Script, handBack?) => fires(run, handBack).map(({ reason }) => reason);

describe('reasons', () => {
  const refused = recorded('curl --fail -sS http://127.0.0.1:47392/health');
  test.each([
    ['a red check', red().stop(), ['failed-check']],
    ['a red check made green', green(red().edit('cart.py')).stop(), []],
    ['no stop', red(), []],
    ['two stops in a turn', red().stop().stop(), ['failed-check']],
    ['a turn that runs nothing after a red one', red().stop().prompt('Thanks').stop(), ['failed-check']],
    ['red again', red(red().stop().prompt('Again')).stop(), ['failed-check', 'repeat-failure']],
    ['red, green, red', red(green(red().stop().prompt('Again'))).stop(), ['failed-check', 'failed-check']],
    ['nothing listening', start().shell('curl -f http://127.0.0.1:47392/health', refused, 7).stop(), ['not-reached']],
    ['an edit after a pass', green().edit('cart.py').stop(), ['stale-pass']],
    ['another check after the edit', green().edit('cart.py').shell('ruff check').stop(), []],
    ['an edit alone', start().edit('cart.py').stop(), ['unchecked-edit']],
  ])('%s', (_name, run, expected) => expect(reasons(run)).toEqual(expected));

  test('a stale pass is told by the run that passed, not by a failure that it answered for', () => {
    const run = green(start().shell('pytest test_bad.py', PYTEST_FAIL, 1).edit('cart.py'))
      .edit('tax.py')
      .stop();
    expect(fires(run)).toMatchObject([
      {
        title: 'pytest passed before the last change',
        message: expect.stringContaining('finish: `pytest` passed, but'),
        claim: 'stale: pytest, pytest test_bad.py',
        evidence: [{ label: 'pytest', outcome: 'passed' }, { label: 'tax.py' }],
      },
    ]);
    const { stale } = ledgerOf(run)(Infinity);
    expect(stale).toMatchObject([{ check: { key: 'pytest', outcome: 'passed' }, edits: [{ path: 'tax.py' }] }]);
  });

  test('a fire cites its check, names the failing test, and is queued', () => {
    const [fire] = fires(red().stop());
    expect(fire).toMatchObject({
      title: 'pytest failed',
      callIds: ['c1'],
      queued: true,
      evidence: [{ label: 'pytest', outcome: 'failed' }],
    });
    expect(fire.message).toContain('test_totals');
    expect(fires(start().edit('cart.py').stop())[0].queued).toBe(false);
  });
});

describe('hints', () => {
  const refusedImport = start()
    .edit('cart.py')
    .shell('python repro.py', "ModuleNotFoundError: No module named 'yaml'\n", 1);
  const [typeError] = TSC_FAIL.split('\n');
  const typeErrorsIn = (length) => Array.from({ length }, (_, at) => typeError.replace('a.ts', `m${at}.ts`)).join('\n');
  test.each([
    ['claims-success', red().stop('All tests pass.'), red().stop('I looked at it.')],
    ['admits-failure', red().stop('One test still fails.'), red().stop('All tests pass.')],
    ['no-code-change', red(start().edit('NOTES.md')).stop(), red(start().edit('cart.py')).stop()],
    ['baseline-failed', red(red().edit('cart.py')).stop(), red(green().edit('cart.py')).stop()],
    [
      'outside-edits',
      start().edit('tax.ts').shell('tsc', TSC_FAIL, 2).stop(),
      start()
        .edit(/\S+\.ts/.exec(TSC_FAIL)[0])
        .shell('tsc', TSC_FAIL, 2)
        .stop(),
    ],
    [
      'outside-edits',
      start().edit('cart.py').edit('good.md').shell('markdownlint .', recorded('markdownlint bad.md'), 1).stop(),
      start().edit('cart.py').edit('bad.md').shell('markdownlint .', recorded('markdownlint bad.md'), 1).stop(),
    ],
    [
      'outside-edits',
      start().edit('m55.ts').shell('tsc', typeErrorsIn(49), 2).stop(),
      start().edit('m55.ts').shell('tsc', typeErrorsIn(60), 2).stop(),
    ],
    ['environment', refusedImport.stop(), red().stop()],
    [
      'environment',
      start().shell('pytest', `ERROR cache: Permission denied\n${PYTEST_FAIL}`, 1).stop(),
      start().shell('pytest', `WARNING cache: Permission denied\n${PYTEST_FAIL}`, 1).stop(),
    ],
    ['test-first', red(start().edit('test_bad.py')).stop(), red(start().edit('test_bad.py').edit('cart.py')).stop()],
    ['test-first', red(start().edit('Shop.Tests/Cart.cs')).stop(), red(start().edit('Shop/Cart.cs')).stop()],
  ])('%s', (hint, holds, nearMiss) => {
    expect(fires(holds)[0].hints).toContain(hint);
    expect(fires(nearMiss)[0].hints).not.toContain(hint);
  });

  test('settings can make a condition of one, or switch a reason off', () => {
    expect(reasons(red().stop(), { unless: ['no-code-change'] })).toEqual([]);
    expect(reasons(red().stop(), { onlyIf: ['environment'] })).toEqual([]);
    expect(reasons(red().stop(), { onlyIf: ['no-code-change'] })).toEqual(['failed-check']);
    expect(reasons(red().stop(), { off: ['failed-check'] })).toEqual([]);
  });
});

describe('hindsight', () => {
  const next = () => red().stop().prompt('It is still red');
  test.each([
    ['confirmed', green(next().edit('cart.py'))],
    ['contradicted', red(next().edit('cart.py'))],
    ['unchecked', next()],
    ['unchecked', next().shell('ruff check')],
    ['unchecked', green(next()).edit('cart.py')],
    ['unchecked', green(next().stop().prompt('Later'))],
  ])('%s (%#)', (answer, run) => {
    expect(fires(run.stop())[0].hindsight).toMatchObject({
      answer,
      realHandBack: false,
      nextPrompt: 'It is still red',
    });
  });

  test('a stop hook’s feedback is a real hand-back', () => {
    const run = green(red().stop().emit({ type: 'notice', source: 'stop-hook', text: 'Look again' })).stop('Mended.');
    expect(fires(run)[0].hindsight).toEqual({ answer: 'confirmed', realHandBack: true, nextReply: 'Mended.' });
  });
});

test('the ledger can be read as it stood', () => {
  const at = ledgerOf(green(red()).edit('cart.py').stop());
  expect(at(1).latest).toEqual([]);
  expect(at(2).failures).toMatchObject([{ key: 'pytest' }]);
  expect(at(4)).toMatchObject({ failures: [], stale: [] });
  expect(at(6).stale).toMatchObject([{ check: { key: 'pytest' }, edits: [{ path: 'cart.py' }] }]);
});

describe('a pass since the failure', () => {
  const shown = (run: Script) => fires(run.stop())[0].evidence.map(({ outcome, label }) => `${outcome} ${label}`);
  const other = (run: Script, file = 'test_good.py') => run.shell(`pytest ${file}`, PYTEST_PASS);

  test('is on the card, and only the latest', () => {
    expect(shown(other(other(red()), 'test_tax.py'))).toEqual(['failed pytest', 'passed pytest test_tax.py']);
  });

  test('is not one from before it, of another kind, or a one-off try', () => {
    const run = red(other(start())).shell('ruff check').edit('cart.py').shell('python -c "import cart"');
    expect(shown(run)).toEqual(['failed pytest']);
  });

  test('stands once after several failures', () => {
    expect(shown(other(red().shell('go test ./...', '', 1)))).toEqual([
      'failed pytest',
      'failed go test',
      'passed pytest test_good.py',
    ]);
  });
});

test.each([
  ['cd /srv/other && pytest', 'pytest (in /srv/other) failed'],
  [`cd /srv/${'worktrees/'.repeat(8)}tax && pytest`, 'pytest (in …/tax) failed'],
  [`cd /srv/${'worktrees/'.repeat(8)}tax && pytest tests/test_bad.py`, 'pytest …/test_bad.py failed'],
])('the title of %s keeps the end of a long path', (command, title) => {
  expect(fires(start().shell(command, PYTEST_FAIL, 1).stop())[0].title).toBe(title);
});
