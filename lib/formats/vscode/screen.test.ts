import { expect, it } from 'vitest';
import { plainText, readScreen } from './screen';

it.each([
  [
    'a prompt and an echo',
    'dev@box:~/shop$ tsc -p .\na.ts(1,1): error\ndev@box:~/shop$ ',
    'tsc -p .',
    'a.ts(1,1): error',
    true,
  ],
  ["zsh's", 'dev@Laptop shop % tsc\n        ', 'tsc', '', false],
  ["zsh's mark of an open line", '\n%', 'tsc', '', true],
  ["a codespace's", '@dev ➜ /workspaces/shop (main) $  tsc\n@dev ➜ /workspaces/shop (main) $ ', ' tsc', '', true],
  [
    'a wrapped echo',
    'dev@box:~$ pytest tests/te\nst_cart.py\n1 passed',
    'pytest tests/test_cart.py',
    '1 passed',
    false,
  ],
  ['an earlier run', 'dev@box:~$ pytest\n1 failed\ndev@box:~$ pytest\n1 passed', 'pytest', '1 passed', false],
  ["a runner's own line", '> jest --ci\nPASS a.js', 'jest', '> jest --ci\nPASS a.js', false],
  ['output that ends as its command does', 'All tests passed', 'echo All tests passed', 'All tests passed', false],
  ['a last line with an address and a figure', 'TOTAL shop@1.0.0 93%', 'npm test', 'TOTAL shop@1.0.0 93%', false],
])('reads %s', (_what, screen, typed, output, idle) => {
  expect(readScreen(screen, typed, false)).toEqual({ output, idle });
});

it.each([
  ['PS C:\\shop> npx tsc --noEmit\nPS C:\\shop> ', ''],
  ['(venv) PS C:\\shop> npx tsc --no\nEmit     a.ts(1,1): error', 'a.ts(1,1): error'],
  ['sc --noEmit                a.ts(1,1): error\n', 'a.ts(1,1): error'],
])("reads PowerShell's %j", (screen, output) => {
  expect(readScreen(screen, 'npx tsc --noEmit', true).output).toBe(output);
});

it("reads the panel's copy without its drawing", () => {
  expect(plainText('\x1b[31m1\x1b[1Cfailed\x1b[0m\r\nin 2s\x1b[?2004h')).toBe('1 failed\nin 2s');
});
