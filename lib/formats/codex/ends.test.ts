import { expect, it } from 'vitest';
import { completed, ran, read, script } from '../testing/codex';

const LOOP = 'for (const part of parts) await tools.exec_command({cmd: `make ${part}`});';

it('puts the commands that a script worked out in their place among its others', async () => {
  const source = `${LOOP} await tools.exec_command({cmd: "make all"});`;
  const ends = [ran('exec-1', 'make a', { cwd: 'file:///srv/my%20shop' }), ran('exec-2', 'make all')];
  const { trace, events } = await read(script('c', source, ends));
  expect(trace).toEqual(['other', '$ make all', 'ok:', '$ make a', 'error 1:', 'error 1:']);
  expect(events[3].action.cwd).toBe('/srv/my shop');
});

it('moves no other moment by them', async () => {
  const momentsOf = async (...ends) =>
    (await read(script('c', LOOP, ends), script('d', 'await tools.exec_command({cmd: "ls"})'))).events.map(
      ({ moment }) => moment,
    );
  const [without, withRuns] = [await momentsOf(), await momentsOf(ran('exec-1', 'make a'), ran('exec-2', 'make a'))];
  expect(withRuns.toSpliced(2, 4)).toEqual(without);
  expect(new Set(withRuns).size).toBe(withRuns.length);
});

it('takes no command from a record that no open script can have made', async () => {
  const { trace } = await read(script('c', LOOP, [ran('call_9', 'make old')]), ran('exec-1', 'make late'));
  expect(trace).toEqual(['other', 'ok:']);
});

it('reads what a patch that was worked out did to each file', async () => {
  const changes = {
    'a.py': { type: 'add', content: 'x' },
    'b.py': { type: 'delete' },
    'c.py': { type: 'update', unified_diff: '-x', move_path: 'd.py' },
  };
  const end = completed({ type: 'FileChange', id: 'exec-1', status: 'completed', changes });
  const { trace } = await read(script('c', 'await tools.apply_patch(patchFor(files))', [end]));
  expect(trace.slice(2)).toEqual(['create a.py, delete b.py, delete c.py, create d.py', 'ok:']);
});
