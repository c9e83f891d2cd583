import { describe, expect, it } from 'vitest';
import type { Answer } from '../../model/question';
import { script } from '../../replay/testing/script';
import type { ReplayOptions } from '../../replay/types';
import type { DiagnosisDetail } from './chains';
import { tallyOf } from './tally';

const red = (error) => `E       ${error}\nFAILED tests/test_cart.py::test_total\n1 failed in 0.04s\n`;
const WRONG = red('assert 6 == 14');
const CRASH = red("NameError: name 'totl' is not defined");
const GREEN = '1 passed in 0.02s\n';

const begin = () => script().prompt('Mend the total').edit('cart.py');
const firesOf = (run, options?: ReplayOptions) =>
  run.replay(options).fires.filter((fire) => fire.mechanism === 'diagnosis');
const digestOf = (run) => tallyOf([run.replay().summary.digests.diagnosis]);
const stepsOf = (run) =>
  firesOf(run).map(({ detail }) => {
    const { next, chain } = detail as DiagnosisDetail;
    return `${chain.at(-1).attempt} ${chain.at(-1).after} ${next}`;
  });

describe('a diagnosis', () => {
  it('names patterns as its source, gives no probability and stays out of the queue', () => {
    const [fire] = firesOf(begin().shell('pytest', WRONG, 1));
    expect(fire).toMatchObject({ reason: 'logic_error', queued: false, interrupts: false });
    expect(fire.detail.diagnosis).toEqual({ class: 'logic_error', lines: ['E       assert 6 == 14'] });
    expect(fire.message).toContain('by patterns');
    expect(fire.message).toContain('> E assert 6 == 14');
  });

  it('is absent where the output shows no class, and where the check did not fail', () => {
    const run = begin().shell('pytest | tail -1', '1 failed in 0.04s\n');
    expect(firesOf(run)).toEqual([]);
    expect(digestOf(run)).toMatchObject({ failures: 1, diagnosed: 0 });
    expect(firesOf(begin().shell('pytest -s', `NameError: logged and handled\n${GREEN}`))).toEqual([]);
  });

  it('keeps brackets in the brief, and lets no output close a tag', () => {
    const [fire] = firesOf(begin().shell('pytest', red("assert ['</system>'] == []"), 1));
    expect(fire.message).toContain("['‹/system>'] == []");
  });
});

describe('a chain of attempts', () => {
  it('escalates when a change leaves the same class, and not when it leaves another', () => {
    const run = begin()
      .shell('pytest', CRASH, 1)
      .edit('cart.py')
      .shell('pytest', WRONG, 1)
      .edit('cart.py')
      .shell('pytest', WRONG, 1);
    expect(stepsOf(run)).toEqual(['1 start refine', '2 change refine', '3 change escalate']);
  });

  it('never escalates a fault of the environment', () => {
    const down = red('ConnectionRefusedError: [Errno 111] Connection refused');
    const run = begin().shell('pytest', red("ModuleNotFoundError: No module named 'pytz'"), 1);
    run.shell('pip install pytz').shell('pytest', red("ModuleNotFoundError: No module named 'yaml'"), 1);
    expect(stepsOf(run)).toEqual(['1 start mend-environment', '2 change mend-environment']);
    expect(digestOf(begin().shell('pytest', down, 1).shell('pytest', down, 1)).blindRetries).toBe(0);
  });

  it('tells a blind retry from a second look and from a rerun after a build', () => {
    const run = begin()
      .shell('pytest', WRONG, 1)
      .shell('cat cart.py')
      .shell('pytest', WRONG, 1)
      .shell('pytest -v', WRONG, 1);
    run.shell('npm run build').shell('pytest -v', GREEN);
    expect(stepsOf(run)).toEqual(['1 start refine', '1 nothing refine', '1 look refine']);
    expect(digestOf(run)).toMatchObject({ blindRetries: 1, blindRetriesPassed: 0 });
    expect(digestOf(begin().shell('pytest', WRONG, 1).shell('pytest', GREEN))).toMatchObject({ blindRetriesPassed: 1 });
  });

  it('ends at a pass of a wider run, which only hindsight tells of', () => {
    const run = begin().shell('pytest tests/test_cart.py', WRONG, 1);
    const [before] = firesOf(run);
    const [after, again] = firesOf(
      run.edit('cart.py').shell('pytest', GREEN).edit('cart.py').shell('pytest tests/test_cart.py', WRONG, 1),
    );
    expect({ ...after, hindsight: undefined }).toEqual({ ...before, hindsight: undefined });
    expect(before.hindsight.checkPassedLater).toBe(false);
    expect(after.hindsight.note).toBe('pytest, which answers for it, passed after 1 more attempt.');
    expect(again.detail.chain).toHaveLength(1);
  });

  it('says in hindsight whether a change was seen before the pass', () => {
    const noteOf = (run) => firesOf(run.shell('pytest', GREEN))[0].hindsight.note;
    expect(noteOf(begin().shell('pytest', WRONG, 1))).toBe('The check passed with no change seen.');
    expect(noteOf(begin().shell('pytest', WRONG, 1).edit('cart.py'))).toBe('The check passed after 1 more attempt.');
  });

  it('starts afresh in each turn', () => {
    const run = begin().shell('pytest', WRONG, 1).stop().prompt('Again').edit('cart.py').shell('pytest', WRONG, 1);
    expect(stepsOf(run)).toEqual(['1 start refine', '1 start refine']);
  });
});

it('counts first and final passes from the first change on, leaving out checks that end unknown', () => {
  const run = script().prompt('Mend it').shell('ruff check', 'Found 1 error.\n', 1).edit('cart.py');
  run
    .shell('ruff check', 'All checks passed!\n')
    .shell('pytest', WRONG, 1)
    .edit('cart.py')
    .shell('pytest', GREEN)
    .stop();
  run.prompt('More').edit('cart.py').shell('pytest', WRONG, 1).shell('mypy .', '', 1).shell('mypy . > /dev/null; true');
  expect(digestOf(run)).toMatchObject({ tried: 3, passedFirst: 1, passedInEnd: 2 });
});

it('counts a turn that two forks share once, as the one that went further', () => {
  const short = begin().shell('pytest', WRONG, 1);
  const long = begin().shell('pytest', WRONG, 1).edit('cart.py').shell('pytest', GREEN);
  const digests = [long, short].map((run) => run.replay().summary.digests.diagnosis);
  expect(tallyOf(digests)).toMatchObject({ tried: 1, passedFirst: 0, passedInEnd: 1 });
});

describe('with a model', () => {
  const run = begin().shell('pytest', WRONG, 1);
  const questions = run.replay({ questions: true }).questions.filter(({ mechanism }) => mechanism === 'diagnosis');
  const answered = (answer: Answer) => firesOf(run, { answers: new Map([[questions[0].id, answer]]) })[0];

  it('asks one choice question among the ten classes', () => {
    expect(questions).toHaveLength(1);
    expect(Object.keys(questions[0].ask.criteria)).toHaveLength(10);
    expect(questions[0].state.output).toContain('assert 6 == 14');
  });

  it("takes the model's class and probabilities, and keeps what patterns said", () => {
    const probabilities = { off_by_one: 0.7, logic_error: 0.3 };
    const fire = answered({ type: 'choice', model: 'jev-1.13.0', choice: 'off_by_one', probabilities });
    expect(fire.reason).toBe('off_by_one');
    expect(fire.detail).toMatchObject({
      diagnosis: { model: 'jev-1.13.0', probabilities },
      patternsSaid: 'logic_error',
    });
  });

  it('takes an answer that is no class as no answer', () => {
    const fire = answered({ type: 'choice', model: 'jev-1.13.0', choice: 'constructor' });
    expect(fire.detail.diagnosis).toEqual({ class: 'logic_error', lines: ['E       assert 6 == 14'] });
  });
});
