import type { Problem } from '../../model/transcript';
import { plural } from '../../model/text';
import { findBundles, type Bundle } from '../bundles';
import { wantsModel } from '../model/flags';
import { loadSettings } from '../settings';
import { SkipLog } from '../skips';
import { clearStatus, harmless, print, say, showStatus } from '../terminal';
import type { ScanFlags } from './command';
import type { Item, Job } from './items';
import { scanBundles } from './pool';
import { TABLE_HEAD, Totals } from './table';

const MOST_PROBLEMS_SAID = 3;

function sayProblems(path: string, problems: Problem[]): void {
  for (const { path: companion, line, message } of problems.slice(0, MOST_PROBLEMS_SAID)) {
    say(harmless(`warning: ${companion ?? path}${line ? `:${line}` : ''}: ${message}`));
  }
  const more = problems.length - MOST_PROBLEMS_SAID;
  if (more > 0) say(harmless(`warning: ${path}: ${plural(more, 'more problem')}, which --json lists.`));
}

/** Prints every transcript, and sets the exit code. */
async function report(bundles: Bundle[], job: Job, skips: SkipLog, flags: ScanFlags): Promise<void> {
  const totals = new Totals();
  const ruleErrors = new Set<string>();
  let failing = 0;
  let read = 0;
  let midLine = false;
  let head = flags.json ? '' : TABLE_HEAD;

  function printRows(text: string): Promise<void> {
    const headed = head + text;
    head = '';
    return print(headed);
  }

  async function take(item: Item): Promise<void> {
    // A worker that dies in the middle of a line must not spoil the next one.
    if (midLine && 'skip' in item) await print('\n');
    midLine = 'text' in item;
    if ('text' in item) await printRows(item.text);
    else if ('skip' in item) skips.add(item.skip);
    else {
      const { path, text, tally, problems } = item.scanned;
      for (const { mechanism, why, error } of tally.cannotRun) if (error) ruleErrors.add(`${mechanism}: ${why}`);
      failing += item.scanned.failing;
      // Set before printing, so that a reader who closes the pipe early still gets the code that is known so far.
      if (failing > 0) process.exitCode ??= 1;
      await printRows(text);
      totals.add(tally);
      sayProblems(path, problems);
    }
    if (skips.errors > 0) process.exitCode = 2;
  }

  const onBundle = (): void => showStatus(`Read ${++read} of ${plural(bundles.length, 'file')}`);
  await scanBundles(bundles, job, { take, onBundle }, flags.jobs);
  clearStatus();
  if (totals.transcripts === 0 && skips.errors === 0) say('No transcripts were found.');
  if (totals.transcripts > 0 && !flags.json) await print(totals.foot(job.replay.settings?.off ?? []));
  for (const message of ruleErrors) skips.add({ path: flags.settings ?? 'settings', message, error: true });
  skips.finish();
  if (failing > 0) say(`--fail-on ${job.failOn.join(',')}: ${plural(failing, 'fire')}.`);
  if (skips.errors > 0) process.exitCode = 2;
}

export async function scan(paths: string[], flags: ScanFlags): Promise<void> {
  const settings = await loadSettings(flags.settings);
  const failOn = flags.failOn ?? [];
  const off = settings.off.find((id) => failOn.some((name) => name.split(':')[0] === id));
  if (off) throw new Error(`--fail-on ${off} could never fail, because ${flags.settings} switches it off.`);

  const skips = new SkipLog(flags.verbose);
  const { bundles, failures } = await findBundles(paths);
  for (const failure of failures) skips.add({ ...failure, error: true });
  const history = flags.history && (await (await import('./history')).readHistory(flags.history, skips));
  const output = flags.json ? 'json' : flags.all ? 'table-of-all' : 'table';
  const job: Job = { replay: { settings, history, lean: true }, output, failOn };
  if (!wantsModel(flags)) return report(bundles, job, skips, flags);

  const { answers, failure } = await (await import('./consult')).consultModel(bundles, job, settings, flags);
  await report(bundles, { ...job, replay: { ...job.replay, answers } }, skips, flags);
  if (failure) throw new Error(failure);
}
