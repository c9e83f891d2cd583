import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { cachedAnswers } from '../../judges/cache';
import { bodyOf, startPlan, type Plan } from '../../judges/plan';
import { runPlan, type RunHooks, type RunReport } from '../../judges/run';
import type { Link } from '../../judges/transport';
import { describeHalt, describePlan, describeRun } from '../../judges/wording';
import type { Answer } from '../../model/question';
import { storedAnswerSchema } from '../../model/records';
import type { Settings } from '../../model/settings';
import { plural } from '../../model/text';
import { questionsIn } from '../../replay/packed-questions';
import type { Bundle } from '../bundles';
import { openJournal } from '../model/journal';
import { cancellable, linkFrom, redactorFor } from '../model/link';
import { say, showStatus } from '../terminal';
import type { ScanFlags } from './command';
import type { Item, Job } from './items';
import { scanBundles } from './pool';

export interface Consulted {
  answers: Map<string, Answer>;
  /** Set when the run was cancelled, or the model is failing. */
  failure?: string;
}

function defaultCache(): string {
  const folder = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache');
  return join(folder, 'doubletake', 'answers.jsonl');
}

function sayPlan(plan: Plan): void {
  describePlan(plan).forEach(say);
  for (const [asker, count] of Object.entries(plan.byAsker)) say(`${String(count).padStart(8)}  ${asker}`);
  for (const { message, questions } of plan.malformed) say(`error: ${message} (${plural(questions, 'question')})`);
}

async function send(plan: Plan, link: Link, save: RunHooks['save']): Promise<RunReport> {
  const onProgress = ({ answered, unanswered }: RunReport): void =>
    showStatus(`Asked ${answered + unanswered} of ${plural(plan.questions, 'question')}; ${unanswered} got no answer`);
  const run = await cancellable((signal) => runPlan(plan, { ...link, signal }, { save, onProgress }));
  say(describeRun(run));
  for (const { message, questions } of run.failures.slice(0, 10)) {
    say(`warning: no answer to ${plural(questions, 'question')}: ${message}`);
  }
  if (run.halt?.why === 'budget') say(describeHalt(run.halt));
  return run;
}

/** Replays to learn what the mechanisms would ask, shows the plan, and with `--send` carries it out. */
export async function consultModel(
  bundles: Bundle[],
  job: Job,
  settings: Settings,
  flags: ScanFlags,
): Promise<Consulted> {
  const link = linkFrom(flags, settings.model);
  const cache = openJournal(flags.cache ?? defaultCache(), 'answer', storedAnswerSchema);
  const redactor = redactorFor(settings, link);
  let answers = cachedAnswers(cache.entries, link.connection);
  const settled = new Set(answers.keys());

  async function makePlan(budget: number): Promise<Plan> {
    const { add, plan } = startPlan({ ...link.connection, budget }, settled, redactor);
    async function take(item: Item): Promise<void> {
      if ('scanned' in item) for (const piece of item.scanned.questions) questionsIn(piece).forEach(add);
    }
    const asking: Job = { replay: { ...job.replay, answers, questions: true }, output: 'none', failOn: [] };
    await scanBundles(bundles, asking, { take }, flags.jobs);
    return plan;
  }

  let plan = await makePlan(link.connection.budget);
  sayPlan(plan);
  if (flags.preview !== undefined) {
    writeFileSync(
      flags.preview,
      plan.batches.map((batch) => `${JSON.stringify(bodyOf(plan.connection, batch))}\n`).join(''),
    );
  }
  if (plan.questions > 0 && !flags.send) say('This is a dry run: nothing was sent. Add --send to send it.');

  while (plan.questions > 0 && flags.send) {
    cache.append([]);
    const { halt, tokens } = await send(plan, link, cache.append);
    answers = cachedAnswers(cache.entries, link.connection);
    if (halt && halt.why !== 'budget') return { answers, failure: describeHalt(halt) };
    if (halt || plan.overBudget > 0) break;
    // An answer can raise a new question: a passage that did not bear on one prompt is tried on the next.
    for (const { questions } of plan.batches) for (const { id } of questions) settled.add(id);
    plan = await makePlan(plan.connection.budget - tokens);
    if (plan.questions > 0) sayPlan({ ...plan, cached: 0, malformed: [] });
  }
  return { answers };
}
