// VS Code offers the agent its `runTests` tool only where an extension lists tests. This one lists the shop's.
/* eslint-disable @typescript-eslint/no-require-imports -- VS Code gives its API to `require` alone. */
const { execFile } = require('node:child_process');
const { TestMessage, TestRunProfileKind, Uri, tests, workspace } = require('vscode');

exports.activate = () => {
  const file = Uri.joinPath(workspace.workspaceFolders[0].uri, 'cart.test.js');
  const controller = tests.createTestController('shop', 'Shop');
  const item = controller.createTestItem('cart', 'three at five cost fifteen', file);
  controller.items.add(item);
  const start = (request) => {
    const run = controller.createTestRun(request);
    execFile(process.execPath, [file.fsPath], (failure, printed) => {
      if (failure) run.failed(item, new TestMessage(/AssertionError.*\s+.*/.exec(printed)[0]));
      else run.passed(item);
      // The tool waits for ever on a run that has ended before it began to watch.
      setTimeout(() => run.end(), 1000);
    });
  };
  controller.createRunProfile('Run', TestRunProfileKind.Run, start, true);
};
