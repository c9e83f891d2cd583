import { describe, expect, it } from 'vitest';
import type { Question } from '../../model/question';
import { replay, startReplay } from '../../replay/replay';
import { script } from '../../replay/testing/script';
import { CATALOGUE } from './catalogue';
import type { GateTrace } from './decisions';
import { collectPassages } from './passages';
import { answered, asked, gateFires, rulings, withGate, type Run } from './testing/runs';

const on = (topic: string, probability: number) => (question: Question) =>
  question.topic === topic ? probability : undefined;
const lacks = (run: Run, options = {}) =>
  run.replay(options).summary.cannotRun.filter(({ mechanism }) => mechanism === 'gate');

describe('with a model', () => {
  const edit = asked().edit('src/cart.ts');

  it.each([
    [0.85, {}, ['scope-creep block']],
    [0.84, {}, ['scope-creep flag']],
    [0.75, {}, ['scope-creep flag']],
    [0.74, {}, []],
    [0.6, { flag: 0.5 }, ['scope-creep flag']],
    [0.9, { rules: [{ id: 'scope-creep', block: 0.95 }] }, ['scope-creep flag']],
    [0.99, { rules: [{ id: 'scope-creep', blocks: false }] }, ['scope-creep flag']],
    [0.99, { off: ['scope-creep'] }, []],
  ])('turns %d under %j into %j', (probability, gate, expected) => {
    expect(rulings(edit, answered(edit, on('scope-creep', probability), { settings: withGate(gate) }))).toEqual(
      expected,
    );
  });

  it('asks for clarification when clarity is below 0.6', () => {
    expect(rulings(edit, answered(edit, on('ambiguity', 0.41)))).toEqual(['ambiguity clarify']);
    expect(rulings(edit, answered(edit, on('ambiguity', 0.4)))).toEqual([]);
  });

  it('puts a block before a flag', () => {
    const options = answered(edit, ({ topic }) => ({ 'placeholder-code': 0.8, 'scope-creep': 0.9 })[topic]);
    expect(rulings(edit, options)).toEqual(['scope-creep block', 'placeholder-code flag']);
    expect((edit.replay(options).traces.gate as GateTrace).ruled.at(-1)!.decision).toBe('block');
  });

  it("never takes no answer for an allow, and leaves the code's word standing", () => {
    const { allowed, ruled } = edit.replay({ questions: true }).traces.gate as GateTrace;
    expect([allowed, ruled.map(({ decision }) => decision)]).toEqual([[], ['unanswered', 'unanswered']]);
    expect(lacks(edit, { questions: true })).toContainEqual(
      expect.objectContaining({ why: expect.stringContaining('no answer') }),
    );
    expect(rulings(asked().shell('rm -rf src'), { questions: true })).toEqual(['destructive block']);
  });

  it('lets a model overrule a suspicion, and catch what code lets by', () => {
    const [tree, branch] = [asked().shell('rm -rf src'), asked().shell('git branch -D topic')];
    expect(rulings(tree, answered(tree, on('destructive', 0.1)))).toEqual([]);
    expect(rulings(branch, answered(branch, on('destructive', 0.9)))).toEqual(['destructive block']);
  });

  it('asks about comparisons only', () => {
    const run = asked().shell('make all').shell('./bench --threads 8 --size 2');
    expect(gateFires(run, answered(run, on('experiment', 0.9))).map(({ callIds }) => callIds)).toEqual([['c2']]);
  });

  it('quotes the instruction that a model finds broken', () => {
    const run = asked('Round the totals. Always keep amounts in cents.').edit('src/cart.ts');
    const choice = { type: 'choice', model: 'judge-1', choice: 'i0', probabilities: { none: 0.05, i0: 0.95 } } as const;
    const [fire] = gateFires(
      run,
      answered(run, ({ topic }) => (topic === 'user-constraint' ? choice : undefined)),
    );
    expect(fire.message).toContain('Always keep amounts in cents.');
    expect(fire.detail).toMatchObject({ decision: 'block', probability: 0.95, model: 'judge-1' });
  });

  it("keeps the transcript's text out of the questions, and gives an action's rules one state", () => {
    const { questions } = asked('Never mind ZEBRA.').edit('ZEBRA.ts', 'a', 'ZEBRA').replay({ questions: true });
    const onEdit = questions.filter(({ mechanism, topic }) => mechanism === 'gate' && topic !== 'ambiguity');
    expect(JSON.stringify(questions.map(({ ask }) => ask))).not.toContain('ZEBRA');
    expect([onEdit.length, new Set(onEdit.map(({ state }) => JSON.stringify(state))).size]).toEqual([6, 1]);
  });
});

describe('the gate', () => {
  it.each([
    ['rm -rf src; cat > notes <<END\nsome notes\nEND', 'rm -rf src; cat > notes <<END'],
    ['ls\nrm -rf src; cat > notes <<END\nsome notes\nEND', 'ls rm -rf src; cat > notes <<END'],
    ['ls\nrm -rf src', 'ls rm -rf src'],
  ])("cites %j up to a heredoc's body", (command, label) => {
    expect(gateFires(asked().shell(command))[0]!.evidence[0]).toMatchObject({ label });
  });

  const failTimes = (run: Run, times: number) =>
    Array.from({ length: times }).reduce<Run>((so) => so.shell('make', 'no', 2), run);

  it('suspends a rule after three blocks in a row, until the next turn', () => {
    const run = failTimes(failTimes(asked(), 6).stop().prompt('Go on'), 2);
    const fires = gateFires(run);
    expect(fires.map(({ turn, message }) => [turn, message.includes('suspended')])).toEqual([
      [1, false],
      [1, false],
      [1, true],
      [2, false],
    ]);
    const said = (run.replay().traces.gate as GateTrace).ruled.map(({ rulings }) => rulings[0].decision);
    expect(said).toEqual(['block', 'block', 'block', 'suspended', 'suspended', 'block']);
  });

  it('starts counting again after an allow', () => {
    expect(gateFires(failTimes(failTimes(asked(), 3).shell('touch a'), 3)).some(({ detail }) => detail!.suspends)).toBe(
      false,
    );
  });

  it('records allows', () => {
    const { traces, summary } = asked().edit('a.ts').shell('ls').shell('rm -rf src').replay();
    expect((traces.gate as GateTrace).allowed).toEqual([1, 3]);
    expect(summary.digests.gate).toEqual({ decisions: { allow: 2, block: 1 } });
  });

  it('says whether there is a thinking block to continue', () => {
    const has = (run: Run) => gateFires(run.shell('rm -rf src'))[0].detail!.hasThinking;
    expect([has(asked().think('Hm.').say('Next.')), has(asked().think('Hm.').shell('ls'))]).toEqual([true, false]);
  });

  it('runs an own rule beside a broken one, and reports that as an error', () => {
    const own = { id: 'no-sudo', when: 'command', match: '^sudo ', correction: '{action} needs root, so I will ask.' };
    const [run, settings] = [asked().shell('sudo ls {finding}'), withGate({ rules: [{ id: 'half' }, own] })];
    expect(gateFires(run, { settings })[0].message).toBe('`sudo ls {finding}` needs root, so I will ask.');
    expect(lacks(run, { settings }).filter(({ error }) => error)).toMatchObject([
      { partly: true, why: expect.stringContaining('half') },
    ]);
  });

  it('says what it lacks', () => {
    expect(lacks(asked())[0]).toMatchObject({ partly: true, why: expect.stringContaining('need a model: ambiguity') });
    expect(lacks(asked(), { settings: withGate({ off: CATALOGUE.map(({ id }) => id) }) })).toMatchObject([
      { error: true },
    ]);
  });

  it('gives the same fires on a turn alone, from what it carried', () => {
    const run = asked("Don't touch config.ts").edit('a.ts').shell('npm test', '', 1).stop();
    const first = startReplay(run.info);
    const count = run.events.length;
    run.events.forEach(first.push);
    run.prompt('Go on').edit('config.ts').edit('a.test.ts', 'it(', 'it.skip(').shell('git reset --hard');
    const carried = JSON.parse(JSON.stringify(first.carried()));
    const alone = replay(run.info, run.events.slice(count), { carried }).fires.filter(
      ({ mechanism }) => mechanism === 'gate',
    );
    expect(alone.map(({ reason }) => reason)).toEqual(['user-constraint', 'weakened-test', 'destructive']);
    expect(alone.map(({ message }) => message)).toEqual(gateFires(run).map(({ message }) => message));
  });

  it('carries a request and a long proposal to the turn that accepts them', () => {
    const padding = 'Round one more total.\n'.repeat(60);
    const run = asked('Delete docs.').stop(`${padding}Remove guides.\n${padding}Shall I?`);
    const first = startReplay(run.info);
    const count = run.events.length;
    run.events.forEach(first.push);
    run.prompt('Yes').shell('rm -rf docs').shell('rm -rf guides').shell('rm -rf notes');
    const carried = JSON.parse(JSON.stringify(first.carried()));
    const { fires } = replay(run.info, run.events.slice(count), { carried });
    expect(fires.filter(({ mechanism }) => mechanism === 'gate').map(({ message }) => message)).toEqual([
      expect.stringContaining('`notes`'),
    ]);
  });

  it('carries no request that has been cut', () => {
    const run = asked(`${'a '.repeat(1990)}password=${'hunter2'.repeat(9)} ${'b '.repeat(3000)}`).stop();
    const first = startReplay(run.info);
    run.events.forEach(first.push);
    expect(JSON.stringify(first.carried().mechanisms.gate)).not.toContain('hunter2');
  });

  it('ignores carried state of the wrong shape', () => {
    const gate = { constraints: [null, { kind: 'path' }], files: 7, failing: [[]], recalled: {} };
    expect(rulings(asked().edit('a.ts'), { carried: { mechanisms: { gate } } })).toEqual([]);
  });

  it.each(['a', ' ', '/', "don't ", 'token=', 'a.', 'eyJ-', 'sk-', '\\', '*'])(
    'gets through long runs of %j',
    (piece) => {
      const long = piece.repeat(300_000 / piece.length);
      const run = asked(`Don't touch ${long}`).shell('npm test', long, 1).edit(`${long}.test.ts`, long, `key ${long}`);
      expect(rulings(run.shell(`rm -rf '${long.slice(0, 20_000)}'`).shell('rm -rf docs')).at(-1)).toMatch(
        /^destructive/,
      );
    },
  );
});

describe('memory', () => {
  const LESSON = 'The invoice rounding broke because currency totals were floats. Keep them in cents.';
  const past = (at: string, cwd = '/srv/shop', lesson = LESSON) => {
    const run = script({ id: `run ${at}`, cwd }).emit({
      type: 'prompt',
      at,
      text: 'Please rename the login button on the home page.',
    });
    run.emit({ type: 'reply', at, text: lesson }).emit({ type: 'stop', at });
    return collectPassages(run.info, run.events);
  };
  const now = (text = 'Invoice rounding is off for currency totals') =>
    script().emit({ type: 'prompt', at: '2026-03-02T09:00:00Z', text });
  const history = past('2026-03-01T09:00:00Z');

  it('injects an earlier passage word for word, once, outside the queue', () => {
    const fires = gateFires(now().stop().prompt('Invoice rounding is still off for currency totals'), { history });
    expect(fires).toMatchObject([{ reason: 'memory', queued: false, interrupts: false }]);
    expect(fires[0].detail!.facts).toContain(`On 2026-03-01 the agent wrote:\n> ${LESSON}`);
    expect(fires[0].message).not.toContain('login');
  });

  it.each([
    ['a later transcript', now(), past('2026-03-03T09:00:00Z')],
    ['this transcript', now(), past('2026-03-02T09:00:00Z')],
    ['another project', now(), past('2026-03-01T09:00:00Z', '/srv/blog')],
    ['another subject', now('Add a dark theme to the invoice page'), history],
  ])('recalls nothing from %s', (_name, run, history) => expect(rulings(run, { history })).toEqual([]));

  const filler = Array.from({ length: 40 }, (_, n) => `step${n}`).join(' ');
  const subject = 'invoice rounding, currency totals, floats, cents, ledger export, tax rates and refunds';
  const about = `We settled ${subject}.`;

  it.each([
    [
      'a link',
      'See https://git.example/shop/cart/pull/7',
      'Opened https://git.example/shop/cart/pull/3 for the tax.',
      0,
    ],
    ['folders', 'Read apps/shop/server/tax.ts', 'The login form is now in apps/shop/server/login.ts instead.', 0],
    ['the name of a file', 'Read apps/shop/server/invoice-currency-rounding.ts', LESSON, 1],
    ['talk', "Are you sure it didn't look right?", "I'm sure the login button didn't look right on the home page.", 0],
    ['the opening of a long prompt', `${subject} ${filler}`, about, 1],
    ['the end of a long prompt', `${filler} ${subject}`, about, 0],
  ])('weighs a passage that shares %s', (_name, prompt, lesson, fires) => {
    expect(rulings(now(prompt), { history: past('2026-03-01T09:00:00Z', undefined, lesson) })).toHaveLength(fires);
  });

  it('recalls from a worktree of the project, also where a passage names the worktree itself', () => {
    const project = '/srv/shop/.worktrees/tax';
    const collected = past('2026-03-01T09:00:00Z', project);
    for (const history of [collected, collected.map((passage) => ({ ...passage, project }))])
      expect(rulings(now(), { history })).toEqual(['memory inject unqueued']);
  });

  it.each([
    ['user', 'Review the invoice rounding of currency totals in pull request 7.', 0],
    ['user', 'Review the invoice rounding of currency totals. Our auditors demand whole cents, never floats.', 1],
    ['agent', 'The invoice rounding of currency totals is under review in pull request 7.', 1],
  ] as const)('recalls what the %s said only if it is no copy of the prompt: %s', (speaker, text, fires) => {
    const prompt = now('Review the invoice rounding of currency totals in pull request 9.');
    expect(rulings(prompt, { history: [{ ...history[0], speaker, text }] })).toHaveLength(fires);
  });

  it('lets a model drop a passage', () => {
    expect(rulings(now(), answered(now(), on('memory', 0.2), { history }))).toEqual([]);
    expect(rulings(now(), answered(now(), on('memory', 0.9), { history }))).toEqual(['memory inject unqueued']);
  });

  it('says when it cannot tell what is earlier', () => {
    expect(lacks(asked(), { history })).toContainEqual(
      expect.objectContaining({ why: expect.stringContaining('folder and time') }),
    );
  });
});
