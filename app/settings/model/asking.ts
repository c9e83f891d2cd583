import { create } from 'zustand';
import { cachedAnswers } from '@/lib/judges/cache';
import type { Plan, Planner } from '@/lib/judges/plan';
import type { RunReport } from '@/lib/judges/run';
import type { Connection } from '@/lib/model/settings';
import { messageOf } from '@/lib/model/text';
import { notify, questionRounds, receiveAnswers, useWorkspace } from '@/lib/workspace';
import { pacer } from '@/lib/workspace/breathe';

/** How the requests travel. It is fixed when the plan is made, so what is shown is what is done. */
export interface Route {
  key: string;
  relayUrl?: string;
}

export type Asking =
  | { step: 'idle'; error?: string }
  | { step: 'planning'; done: number; total: number }
  | { step: 'planned'; plan: Plan; route: Route; redacted: number; unread: number }
  | { step: 'sending'; plan: Plan; report?: RunReport }
  | { step: 'ended'; report: RunReport; relayed: boolean };

/** Outside any component, so that a run goes on while the user looks at other screens. */
export const useAsking = create<Asking>(() => ({ step: 'idle' }));

const show = (asking: Asking): void => useAsking.setState(asking, true);
let current = new AbortController();

export const cancel = (): void => current.abort();
export const forgetPlan = (): void => show({ step: 'idle' });

async function task(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const { signal } = (current = new AbortController());
  await work(signal).catch((error: unknown) => show({ step: 'idle', error: signal.aborted ? '' : messageOf(error) }));
}

/** Reads until the budget is full, and returns how many transcripts that left unread. */
async function fill({ add, plan }: Planner, signal: AbortSignal): Promise<number> {
  const { questionsIn } = await import('@/lib/replay/packed-questions');
  const onProgress = (done: number, total: number): void => show({ step: 'planning', done, total });
  for await (const { questions, unread } of questionRounds({ signal, onProgress })) {
    // Redacting is slow, so the page gets a turn now and then.
    const pace = pacer(signal);
    for (const piece of questions) {
      for (const aboutOneState of questionsIn(piece)) {
        add(aboutOneState);
        await pace();
      }
    }
    if (plan.questions > 0 && plan.overBudget > 0) return unread;
  }
  return 0;
}

export function makePlan(connection: Connection, route: Route): Promise<void> {
  return task(async (signal) => {
    show({ step: 'planning', done: 0, total: 0 });
    const [{ startPlan }, { alsoHidingKey }, { createRedactor }] = await Promise.all([
      import('@/lib/judges/plan'),
      import('@/lib/judges/state'),
      import('@/lib/datasets/redaction'),
    ]);
    const { settings, logs } = useWorkspace.getState();
    const redactor = createRedactor(settings.redaction);
    const answered = cachedAnswers(logs.answers, connection);
    const planner = startPlan(connection, answered, alsoHidingKey(redactor, route.key));
    const unread = await fill(planner, signal);
    signal.throwIfAborted();
    show({ step: 'planned', plan: planner.plan, route, redacted: redactor.replacements().length, unread });
  });
}

export function sendPlan(plan: Plan, route: Route): Promise<void> {
  return task(async (signal) => {
    show({ step: 'sending', plan });
    const { runPlan } = await import('@/lib/judges/run');
    const onProgress = (soFar: RunReport): void => show({ step: 'sending', plan, report: soFar });
    const link = { ...route, signal, now: () => new Date() };
    const report = await receiveAnswers((save) => runPlan(plan, link, { save, onProgress }));
    show({ step: 'ended', report, relayed: route.relayUrl !== undefined });
    const elsewhere = !location.pathname.includes('/settings');
    if (elsewhere && report.halt?.why === 'failing') notify(`The model is failing. ${report.halt.message}`, 'error');
  });
}
