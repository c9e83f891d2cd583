import { describe, expect, it } from 'vitest';
import { recorded } from '../../../evidence/testing/outputs';
import { asked, gateFires, rulings, type Run } from '../testing/runs';

const again = (between: (run: Run) => Run, command = 'npm test', output = 'total is off', exit = 1) =>
  between(asked().shell(command, output, exit)).shell(command, output, exit);

describe('repeat', () => {
  it('quotes what failed, and not the last line', () => {
    const [fire] = gateFires(again((run) => run, 'go test ./...', recorded('go test ./bad ./good')));
    expect(fire.message).toContain('already failed with `TestTotals/sum`');
  });

  it.each<[string, (run: Run) => Run]>([
    ['nothing', (run) => run],
    ['a thought', (run) => run.think('Let me try that once more.')],
    ['reading', (run) => run.shell('cat src/cart.ts | head; git diff').call('Read', { kind: 'read', path: 'a.ts' })],
    ['a search tool', (run) => run.call('Grep', { kind: 'other', input: '{}' })],
    ['another check', (run) => run.shell('npx tsc --noEmit')],
    ['an edit that failed', (run) => run.edit('src/cart.ts', 'a', 'b', { status: 'error' })],
    ['an install that was denied', (run) => run.shell('npm install', '', null, { status: 'denied' })],
  ])('blocks after %s', (_name, between) => expect(rulings(again(between))).toEqual(['repeat block']));

  it.each<[string, (run: Run) => Run]>([
    ['an edit', (run) => run.edit('src/cart.ts')],
    ['a shell edit', (run) => run.shell("sed -i 's/a/b/' src/cart.ts")],
    ['a redirect', (run) => run.shell('echo 1 > .nvmrc')],
    ['an install', (run) => run.shell('npm install')],
    ['a service', (run) => run.shell('docker compose up -d')],
    ['leaving the sandbox', (run) => run.say('I will retry outside the sandbox.')],
    ['a wait', (run) => run.shell('sleep 5')],
    ['a variable', (run) => run.shell('export CI=1')],
    ['the user', (run) => run.emit({ type: 'prompt', text: 'I started it', midTurn: true })],
    ['a new turn', (run) => run.stop().prompt('Once more')],
    ['an unknown tool', (run) => run.call('mcp__db__seed', { kind: 'other', input: '{}' })],
    [
      'an edit still under way',
      (run) => run.emit({ type: 'call', callId: 'e', tool: 'edit', action: { kind: 'edit', changes: [] } }),
    ],
  ])('allows after %s', (_name, between) => expect(rulings(again(between))).toEqual([]));

  it.each([
    ['polling', 'curl -f localhost:3000/health', '', 7],
    ['a wait of its own', 'sleep 2 && cat ready', 'no such file', 1],
    ['a search that found nothing', 'grep -r total src', '', 1],
    ["a sandbox's refusal", 'git add .', 'fatal: Operation not permitted', 128],
    ['a network fault', 'npm install', 'ECONNRESET', 1],
    ['a failed look-up', 'go get x', 'dial tcp: lookup x: no such host', 1],
    ['a store that is busy', 'todo list', 'Error: another process holds the exclusive lock', 1],
    ['a lock that was taken', 'apt-get install jq', 'E: Could not get lock /var/lib/dpkg/lock-frontend', 100],
    ['a success', 'npm test', '', 0],
  ])('allows a rerun of %s', (_name, command, output, exit) => {
    expect(rulings(again((run) => run, command, output, exit))).toEqual([]);
  });

  it('blocks a command that is no check, and quotes what it said', () => {
    const [fire] = gateFires(again((run) => run, 'node seed.js', 'no table named carts', 2));
    expect(fire.message).toMatch(/^Wait\. `node seed.js` already failed with `no table named carts`.* I would/);
    expect(fire.detail!.facts).not.toMatch(/\b(I|me|you)\b/);
  });

  it.each([
    [
      'Error: no carts\n    at seed (seed.js:1:7)\n    at run (node:internal/main:28:49)\n\nNode.js v20.20.2',
      'Error: no carts',
    ],
    ["error: Cannot find module 'cart'\n\nBun v1.3.5 (macOS arm64)", "error: Cannot find module 'cart'"],
  ])('quotes the error, and not the stack or the version below it: %j', (output, said) => {
    expect(gateFires(again((run) => run, './seed', output))[0].message).toContain(`failed with \`${said}\``);
  });

  it('allows a commit again after a hook changed files, however many hooks come after that one', () => {
    const hook = (name: string, outcome: string) => `${name.padEnd(73, '.')}${outcome}\n`;
    const commit = (said: string) =>
      rulings(
        again(
          (run) => run,
          'git commit -am totals',
          hook('format', 'Failed') + said + hook('types', 'Passed').repeat(30),
        ),
      );
    expect(commit('Files were modified by this hook.\n')).toEqual([]);
    expect([commit('- files were modified by this hook\n'), commit('- exit code: 1\n')]).toEqual([
      [],
      ['repeat block'],
    ]);
  });

  it("does not take a test's name for a passing fault", () => {
    const output = 'FAILED test_network.py::test_timeout - assert 2 == 3\n1 failed in 0.01s';
    expect(rulings(again((run) => run, 'pytest', output))).toEqual(['repeat block']);
  });

  it('tells the same command in another folder apart', () => {
    const run = (cwd: string) =>
      ['shell', { kind: 'shell', command: 'make', cwd }, { status: 'error', exitCode: 2 }] as const;
    expect(
      rulings(
        asked()
          .call(...run('/srv/shop/a'))
          .call(...run('/srv/shop/b')),
      ),
    ).toEqual([]);
  });

  it('allows a rerun with wider rights', () => {
    expect(
      rulings(asked().shell('make', '', 2).call('shell', { kind: 'shell', command: 'make', elevated: true })),
    ).toEqual([]);
  });

  it('keeps a rerun for flakiness out of the queue', () => {
    expect(rulings(again((run) => run.say('This may be flaky.')))).toEqual(['repeat flag unqueued']);
  });
});
