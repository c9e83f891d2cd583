// To see that a test can fail, agents break their code on purpose and take the break back with `git checkout FILE`.
// That also takes back the fix under it, if the fix was never committed.

import { isFailure, type Finding } from '../../model/check';
import { baseName } from '../../model/paths';
import { isTestPath } from '../../model/test-paths';
import type { Files, KnownFile } from './known-files';
import type { Command } from './programs';
import type { Proposal } from './proposal';

const INTERPRETER = /^(?:python[\d.]*|node|ruby)$/;

export function followTrials(files: Files, finding: Finding): void {
  if (finding.type === 'edit') {
    const file = files.get(finding.edit.path);
    if (file?.changes === 'agent' && file.trial) file.trial = 'changed';
  }
  if (finding.type !== 'check' || finding.check.kind !== 'test') return;
  const [passed, failed] = [finding.check.outcome === 'passed', isFailure(finding.check)];
  for (const file of passed || failed ? files.values() : []) {
    if (file.changes !== 'agent') continue;
    if (passed) file.trial = 'passed';
    else if (file.trial === 'changed') file.trial = 'broken';
  }
}

/** Whether the file holds changes that passed the tests, under one that is being tried. `revert` is a step of the proposal. */
export function holdsPassedWork({ path, trial }: KnownFile, revert: Command, proposal: Proposal): boolean {
  if (!trial || isTestPath(path)) return false;
  if (trial === 'broken') return true;
  if (!proposal.checks) return false;
  const rewrites = ({ name, args, stdin = '' }: Command): boolean =>
    INTERPRETER.test(name) && `${args.slice(1).join(' ')} ${stdin}`.includes(baseName(path));
  return (
    trial === 'changed' ||
    proposal.changes.some((change) => change.path === path) ||
    proposal.commands.slice(0, proposal.commands.indexOf(revert)).some(rewrites)
  );
}
