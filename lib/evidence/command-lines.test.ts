import { expect, it } from 'vitest';
import { script } from '../replay/testing/script';

function keys(calls: [cwd: string, command: string][], persistentShell = true) {
  const run = script({ persistentShell }).prompt('Fix it.');
  for (const [cwd, command] of calls) run.call('shell', { kind: 'shell', command, cwd }, { exitCode: 0 });
  return run.replay().checks.map(({ key }) => key);
}

it.each(['cd web && npm test', 'cd ./web/; npm test', 'cd "web" && npm test'])(
  'a folder that was noted after %j has run is not entered twice',
  (command) => {
    expect(
      keys([
        ['/srv/shop/web', command],
        ['/srv/shop/web', 'npm test'],
      ]),
    ).toEqual(['npm test (in web)', 'npm test (in web)']);
  },
);

it.each(['cd "my web" && npm test', 'cd my\\ web && npm test', 'git status && cd "my web" && npm test'])(
  'nor after %j',
  (command) => expect(keys([['/srv/shop/my web', command]])).toEqual(['npm test (in my web)']),
);

it('a check before a move to the noted folder ran in that folder, if the move holds from anywhere', () => {
  expect(keys([['/srv/shop/web', 'npm test; cd /srv/shop/web']])).toEqual(['npm test (in web)']);
});

it('a folder inside one of the same name is entered', () => {
  const nested: [string, string] = ['/srv/shop/web', 'cd web && npm test'];
  expect(keys([['/srv/shop', 'cd web'], nested])).toEqual(['npm test (in web/web)']);
  expect(keys([nested], false)).toEqual(['npm test (in web/web)']);
});
