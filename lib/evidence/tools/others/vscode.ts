import { byGroups } from '../counts';
import { defineTool } from '../define';
import { also } from '../rules';

/** VS Code's `runTests` tool runs whichever runner an extension lists. `lib/formats/vscode/tasks.ts` words its calls. */
export const EDITOR_TESTS = 'vscode-tests';

export const vscodeTests = defineTool({
  id: EDITOR_TESTS,
  kind: 'test',
  flags: { filters: '--name=' },
  rules: [
    also(byGroups, /^<summary passed=(?<passed>\d+) failed=(?<failed>\d+) \/>$/),
    also('detail', /^<testFailure name="(?<test>[^"]+)"/),
    also('detail', /^<location path="(?<file>[^"]+)"/),
    also('empty', /^No tests found in the files\./),
    also('not-run', /^No test run was started\./),
  ],
});
