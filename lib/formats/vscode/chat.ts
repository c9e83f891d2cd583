import { Dialogue, startDialogue } from '../common/dialogue';
import { fields, name, objects, string, timeOf } from '../common/fields';
import type { RunWriter } from '../format';
import { kindOf, pair } from './pairs';
import { pathInLink, pathOf, stepsOf, type Step, type ToolStep } from './panel';
import type { Chat, Request } from './request';
import type { ModelCall } from './rounds';
import { Terminals } from './terminal';
import { readStep } from './tools';

/** The values of `modelState`. The others mean that the request is still under way. */
const [COMPLETE, CANCELLED, FAILED] = [1, 2, 3];

const NEWS = /^\[Terminal [\w-]{36} notification: /;
const BEFORE_NEWS = new RegExp(`\n\n(?=${NEWS.source.slice(1)})`);

function rootOf({ facts, requests }: Chat): string | undefined {
  const parts = requests.flatMap((request) => objects(request.parts));
  const links = parts.find(({ baseUri }) => baseUri)?.baseUri;
  const terminal = parts.map(({ toolSpecificData }) => fields(toolSpecificData).cwd).find(Boolean);
  const root = pathInLink(string(facts.workingDirectory) ?? '') ?? pathOf(links) ?? pathOf(terminal);
  return root?.replace(/(?<=[^:])\/$/, '');
}

class ChatReader {
  private readonly dialogue: Dialogue;
  private readonly terminals: Terminals;
  /** Calls that a limit of steps held back. They run when the user presses "Continue". */
  private heldBack: ModelCall[] = [];

  constructor(run: RunWriter, root: string | undefined) {
    // A request's calls are known in full only once it has ended, and a moment must be the same before that.
    this.dialogue = new Dialogue({ ...startDialogue([]), linksAsOther: true }, run);
    this.terminals = new Terminals(root);
  }

  read(request: Request): void {
    const { facts, outcome, parts, line } = request;
    const talk = this.dialogue.from({ at: timeOf(facts.timestamp), line });
    const model = name(facts.modelId)?.split('/').at(-1);
    if (model !== 'auto') talk.run.describe({ model });
    this.readMessage(request, talk);
    for (const summary of outcome?.summaries ?? []) talk.compaction(summary);

    const steps = stepsOf(parts, name(facts.requestId) ?? 'request');
    const calls = [...(facts.confirmation ? this.heldBack : []), ...(outcome?.calls ?? [])];
    this.heldBack = outcome?.calls.filter(({ answer }) => answer === undefined) ?? [];
    const pairs = pair(
      steps.filter((step) => step.kind === 'tool'),
      calls,
    );
    let now = talk;
    for (const step of steps) {
      if (step.kind === 'tool') {
        const call = pairs.get(step);
        const at = call?.at ?? timeOf(step.part.startedAt);
        if (at) now = talk.from({ at });
        this.readTool(step, call, now);
      } else if (step.kind === 'reply') now.reply(step.text);
      else if (step.kind === 'thinking') now.think(step.text);
      else if (step.kind === 'asks') now.notice('interrupt', step.text);
      else talk.run.unknown(`part/${step.text}`);
    }
    this.readEnd(request, steps, now.from({ at: timeOf(fields(facts.modelState).completedAt) ?? now.place.at }));
  }

  /** VS Code sends messages of its own: for a button that the user pressed, and with news of a job. */
  private readMessage({ facts, text: given }: Request, talk: Dialogue): void {
    // Messages that come while the agent works are joined into one.
    for (const text of (string(given) ?? '').split(BEFORE_NEWS)) {
      const ending = this.terminals.ending(text);
      if (NEWS.test(text)) talk.notice('task', text.split('\n', 1)[0]!);
      else if (facts.confirmation || facts.isSystemInitiated) talk.notice('system', text);
      else talk.prompt(text);
      if (ending) talk.job(...ending);
    }
  }

  private readTool(step: ToolStep, call: ModelCall | undefined, talk: Dialogue): void {
    const { id, tool, children } = step;
    const kind = kindOf(tool);
    if (kind === 'taskcomplete') return talk.reply(string(call?.args.summary) ?? '');
    if (kind === 'managetodolist') return this.readPlan(step, call, talk);
    const [action, answer] = readStep(step, call, this.terminals);
    talk.act(id, tool, action);
    const child = talk.from({ agent: id });
    if (children.length > 0 && action.kind === 'delegate') child.prompt(action.prompt);
    for (const own of children) this.readTool(own, undefined, child);
    const subagent = children.length > 0 ? { id, present: true } : undefined;
    if (answer) talk.result(id, answer[0], { bare: true, ran: true, ...answer[1] }, subagent);
    if (call?.summary !== undefined) talk.compaction(call.summary);
  }

  /** Copilot also calls this tool itself, even after its last reply. The panel alone cannot tell whose call it is. */
  private readPlan({ id: callId, tool }: ToolStep, call: ModelCall | undefined, talk: Dialogue): void {
    if (!call) return;
    const action = { kind: 'other' as const, input: JSON.stringify(call.args) };
    talk.run.emit({ type: 'call', ...talk.place, callId, tool, action, unlinked: true });
    talk.run.emit({ type: 'result', ...talk.place, callId, status: 'ok', output: call.answer ?? '' });
    if (call.summary !== undefined) talk.compaction(call.summary);
  }

  private readEnd({ facts, outcome }: Request, steps: Step[], talk: Dialogue): void {
    const isOver = outcome !== undefined || steps.every(({ kind }) => kind !== 'tool');
    const state = fields(facts.modelState).value ?? (facts.isCanceled ? CANCELLED : isOver ? COMPLETE : undefined);
    if (state === CANCELLED) talk.notice('interrupt', 'The request was cancelled.');
    else if (outcome?.error || state === FAILED) talk.notice('error', outcome?.error ?? 'The request failed.');
    else if (state === COMPLETE && !outcome?.gaveWay && steps.at(-1)?.kind !== 'asks') talk.stop();
    if (state !== COMPLETE) talk.pause();
    if (facts.shouldBeRemovedOnSend) talk.rewound();
  }
}

export function readChat(chat: Chat, run: RunWriter): void {
  const { facts, requests } = chat;
  const cwd = rootOf(chat);
  const nativeId = name(facts.sessionId, requests.find(({ outcome }) => outcome?.sessionId)?.outcome?.sessionId);
  run.describe({ nativeId, title: name(facts.customTitle), cwd, persistentShell: true });
  const reader = new ChatReader(run, cwd);
  for (const request of requests) reader.read(request);
}
