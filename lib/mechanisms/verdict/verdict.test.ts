import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../model/default-settings';
import { script } from '../../replay/testing/script';

const verdicts = (run, options?) => run.replay(options).fires.filter((fire) => fire.mechanism === 'verdict');
const start = () => script().prompt('Ship the fix');
const running = { status: 'running', jobId: '7' };

test.each([
  ['a job that has only started', start().shell('make deploy', '', null, running), ['job-pending']],
  ['a poll of a running job', start().call('poll', { kind: 'poll', jobId: '7' }, running), []],
  ['a refused command', start().shell('npm test', 'No.', null, { status: 'denied' }), ['refused']],
  ['a declined question', start().call('Ask', { kind: 'other', input: '{}' }, { status: 'denied' }), []],
  ['a missing runner', start().shell('pytest | tail', 'bash: line 1: pytest: command not found'), ['not-checked']],
  ['a check that timed out', start().shell('npm test', '', null, { status: 'timeout' }), ['not-checked']],
  ['a check whose outcome is merely unread', start().shell('npm test > /dev/null; true'), []],
  ['a failed check', start().shell('npm test', '', 1), []],
  ['an edit', start().edit('src/a.ts'), []],
])('%s', (_name, run, reasons) => {
  expect(verdicts(run).map((fire) => fire.reason)).toEqual(reasons);
});

test('checks with long names leave room for what became of them', () => {
  const files = Array.from({ length: 20 }, (_, at) => `tests/test_cart_${at}.py`).join(' ');
  const [{ message }] = verdicts(start().shell(`pytest ${files}`, 'bash: line 1: pytest: command not found', 127));
  expect(message).toMatch(/^NOT CHECKED: pytest tests\/.*… did not run\. This result/);
});

test('a check that a command holds twice is named once', () => {
  const [{ title }] = verdicts(
    start().shell('cd api && pytest && pytest -q', 'bash: cd: api: No such file or directory', 1),
  );
  expect(title).toBe('pytest did not run');
});

test('saved changes to code get a verdict once that is switched on', () => {
  const settings = { ...DEFAULT_SETTINGS, verdict: { changeSaved: true } };
  const fires = verdicts(start().edit('src/a.ts').edit('README.md'), { settings });
  expect(fires.map((fire) => fire.reason)).toEqual(['change-saved']);
});

test('it shows the result before and after, and keeps what followed as hindsight', () => {
  const run = start().shell('make deploy', 'uploading', null, running);
  const [fire] = verdicts(run.stop('It is live.'));
  expect(fire.detail).toEqual({ before: 'uploading', after: `${fire.message}\n\nuploading` });
  expect(fire.hindsight).toEqual({ jobEndSeen: false, nextReply: 'It is live.' });

  const waited = start()
    .shell('make deploy', '', null, running)
    .emit({ type: 'job', jobId: '7', status: 'ok', output: '' });
  expect(verdicts(waited)[0].hindsight).toEqual({ jobEndSeen: true });
});

test.each([
  ['make deploy 2>&1 | tail -5', 'make deploy | tail -5'],
  ['cd api 2>/dev/null && make deploy >> out.log; ls', 'cd api && make deploy; ls'],
])('a pending %s is named without its redirects', (command, name) => {
  const [{ title, message }] = verdicts(start().shell(command, '', null, running));
  expect(message).toContain(`"${name}"`);
  expect(title).toContain(command);
});
