import { plural } from '../model/text';
import { isOnThisMachine } from './endpoint';
import type { Halt } from './meter';
import type { Plan } from './plan';
import type { RunReport } from './run';

// The terminal and the app say the same of a plan and of a run.

export function describeDestination(endpoint: string, model: string): string {
  const exposed = endpoint.startsWith('http:') ? 'off this machine, unencrypted' : 'off this machine';
  return `${model} at ${endpoint} (${isOnThisMachine(endpoint) ? 'on this machine' : exposed})`;
}

/** `unread` counts the transcripts that were not looked at, as the budget was full. */
export function describePlan(plan: Plan, unread: number = 0): string[] {
  const { batches, questions, tokens, cached, overBudget, endpoint, connection } = plan;
  const size = `${plural(questions, 'question')} in ${plural(batches.length, 'request')}`;
  const destination = describeDestination(endpoint, connection.model);
  const budget = plural(connection.budget, 'token');
  const more = unread > 0 ? `, and those of ${plural(unread, 'more transcript')}` : '';
  return [
    questions > 0 ? `To send: ${size}, about ${plural(tokens, 'token')}, to ${destination}.` : 'Nothing to send.',
    cached > 0 && `Already answered by this model: ${plural(cached, 'question')}.`,
    overBudget > 0 &&
      `Over the budget of ${budget}, and left for another run: ${plural(overBudget, 'question')}${more}.`,
  ].filter((line) => line !== false);
}

export function describeRun({ answered, unanswered, requests, tokens, models }: RunReport): string {
  const by = models.length > 0 ? ` by ${models.join(', ')}` : '';
  const spent = `${plural(requests, 'request')}, ${plural(tokens, 'token')}`;
  return `${plural(answered, 'question')} answered${by}; ${unanswered} got no answer (${spent}).`;
}

export function describeHalt(halt: Halt): string {
  if (halt.why === 'failing') return `The model is failing. ${halt.message}`;
  const cause = halt.why === 'budget' ? 'The budget is spent' : 'The run was cancelled';
  return `${cause}. What was answered is kept, and the next run goes on from there.`;
}
