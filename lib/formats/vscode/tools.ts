import type { Action, ResultStatus } from '../../model/event';
import { STOP_JOB } from '../common/actions';
import { pathIn } from '../common/changes';
import { fields, name, objects, string, type Fields } from '../common/fields';
import { editOf } from './edits';
import { kindOf } from './pairs';
import { labelOf, pathInLink, type ToolStep } from './panel';
import type { ModelCall } from './rounds';
import { taskRun, testRun } from './tasks';
import type { Answer, Terminals } from './terminal';

/** What a step did, and how it ended if it has. */
export type Reading = [Action, Answer | undefined];

/** The user's "Cancel" and "Skip". */
const REFUSALS: unknown[] = [0, 5];
const NOT_RUN = /^(?:The user chose to skip the tool call|The terminal command '[^]{1,2000}?' was not executed)/;
const POLLS = new Set(['getterminaloutput', 'awaitterminal', 'sendtoterminal', 'killterminal']);

/** How a step ended, where the tool did not get to answer. */
function cutShort({ isConfirmed }: Fields, answer: string): ResultStatus | undefined {
  if (isConfirmed === false || REFUSALS.includes(fields(isConfirmed).type) || NOT_RUN.test(answer)) return 'denied';
  if (answer.startsWith('The user cancelled the tool call.')) return 'interrupted';
  return /^ERROR(?:: Your input to the tool| while calling tool)/.test(answer) ? 'error' : undefined;
}

/** For want of the model's own record. */
function shownAnswer({ resultDetails, toolSpecificData, pastTenseMessage }: Fields): string {
  const { result, output } = fields(toolSpecificData);
  const details = objects(fields(resultDetails).output).flatMap(({ isText, value }) => (isText ? [value] : []));
  return string(result, output, details.join('\n') || undefined) ?? labelOf(pastTenseMessage);
}

function plainAction(kind: string, { part }: ToolStep, call: ModelCall | undefined): Action {
  const shown = fields(part.toolSpecificData);
  const label = labelOf(part.invocationMessage);
  if (/^(?:readfile|read|view)$/.test(kind)) {
    const path = pathIn(call?.args ?? {}) ?? pathInLink(/\]\(([^)]{1,2000})\)/.exec(label.slice(0, 4000))?.[1] ?? '');
    if (path) return { kind: 'read', path };
  }
  if (
    kind === 'runsubagent' ||
    kind === 'executionsubagent' ||
    (shown.kind === 'subagent' && !/search|explore/.test(kind))
  )
    return { kind: 'delegate', prompt: string(call?.args.prompt, call?.args.query, shown.prompt) ?? label };
  const input = call?.args ?? shown.rawInput;
  return { kind: 'other', input: input ? JSON.stringify(input) : (string(shown.input) ?? label) };
}

function readRan(step: ToolStep, call: ModelCall | undefined, terminals: Terminals, ran: boolean): Reading {
  const kind = kindOf(step.tool);
  const { args = {}, answer } = call ?? {};
  const shown = fields(step.part.toolSpecificData);
  if (shown.kind === 'terminal') {
    const action = terminals.action(step.tool, shown, args);
    return [action, ran ? terminals.answer(shown, answer, action.background === true) : undefined];
  }
  const jobId = POLLS.has(kind) ? name(args.id) : undefined;
  if (jobId) {
    const stops = kind === 'killterminal';
    return [
      { kind: 'poll', jobId, input: stops ? STOP_JOB : name(args.command) },
      terminals.poll(jobId, answer, stops),
    ];
  }
  if (kind === 'runtests' && call) return testRun(args, answer ?? '', terminals.root);
  const task = kind === 'runtask' || kind === 'createandruntask' ? taskRun(args, answer ?? '') : undefined;
  if (task) return task;
  const text = answer ?? shownAnswer(step.part);
  const edit = editOf(kind, step, call);
  if (edit) return [{ kind: 'edit', changes: edit.changes }, [text, { status: edit.failed ? 'error' : 'ok' }]];
  return [plainAction(kind, step, call), [text, { status: fields(step.part.resultDetails).isError ? 'error' : 'ok' }]];
}

export function readStep(step: ToolStep, call: ModelCall | undefined, terminals: Terminals): Reading {
  const answer = call?.answer ?? '';
  const status = cutShort(step.part, answer);
  const isAsking = step.part.isConfirmed === undefined && call?.answer === undefined && step.changes.length === 0;
  const [action, ending] = readRan(step, call, terminals, !isAsking && (!status || status === 'interrupted'));
  if (!status) return [action, isAsking ? undefined : ending];
  // The user can press the stop button after a file has been written.
  if (status === 'interrupted' && step.changes.length > 0) return [action, [answer, { status: 'ok' }]];
  const printed = status === 'interrupted' && action.kind === 'shell' && ending?.[1].status === status;
  return [
    action,
    printed ? ending : [answer, { status: status === 'error' && action.kind === 'shell' ? 'denied' : status }],
  ];
}
