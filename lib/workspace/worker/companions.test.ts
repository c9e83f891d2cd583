import { expect, it } from 'vitest';
import { withCompanions } from './companions';

const GEMINI = 'p/chats/0a1b2c3d-0000-4000-8000-00000000000a/a1.jsonl';

it.each([
  [
    'moves a subagent to stand beside its run',
    'p/run/subagents/agent-a1.jsonl',
    'p/run.jsonl',
    'run/subagents/agent-a1.jsonl',
  ],
  ['leaves one that would be no subagent there', GEMINI, 'p/chats/run.jsonl', GEMINI],
])('%s', (_what, subagent, stored, wanted) => {
  const files = (...paths) => paths.map((path) => ({ path, blob: new Blob() }));
  const joined = withCompanions(files('run.jsonl'), files(stored, subagent));
  expect(joined.map(({ path }) => path)).toEqual(['run.jsonl', wanted]);
});

it("keeps a subagent whose file is named as its run's is", () => {
  const [main, subagent] = ['main', 'agent-0'].map((id) => ({ path: `run/agents/${id}/wire.jsonl`, blob: new Blob() }));
  expect(withCompanions([main], [main, subagent])).toEqual([main, subagent]);
  expect(withCompanions([main, subagent], [main, subagent])).toBeUndefined();
});
