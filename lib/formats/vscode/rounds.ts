// What the model sent and was told. Copilot hands it to VS Code when a request ends, and not after every failure.
import { isObject } from '../../model/json';
import { decoded, fields, name, objects, string, timeOf, type Fields } from '../common/fields';

export interface ModelCall {
  id: string;
  tool: string;
  args: Fields;
  /** Absent where the request ended first. */
  answer?: string;
  at?: string;
  /** The history was summarised up to this call. */
  summary?: string;
}

export interface Outcome {
  calls: ModelCall[];
  error?: string;
  /** The model had not heard the last answers. Copilot does this to pass on a message that has come meanwhile. */
  gaveWay: boolean;
  /** Summaries that end at no call of this request. */
  summaries: string[];
  sessionId?: string;
}

/** Some answers are kept as the tree of the prompt that was made from them. */
function textOfTree(tree: unknown, pieces: string[] = []): string[] {
  const { node, children, text, lineBreakBefore } = fields(tree);
  if (typeof text === 'string') {
    if (lineBreakBefore === true && pieces.at(-1)?.endsWith('\n') === false) pieces.push('\n');
    if (text !== '') pieces.push(text);
  }
  for (const child of node ? [node] : objects(children)) textOfTree(child, pieces);
  return pieces;
}

function answerOf(result: unknown): string | undefined {
  if (!isObject(result)) return undefined;
  return objects(result.content)
    .map(({ value }) => string(value) ?? textOfTree(value).join(''))
    .join('');
}

export function outcomeOf(result: unknown): Outcome | undefined {
  if (!isObject(result)) return undefined;
  const { toolCallRounds, toolCallResults, summary, summaries, sessionId } = fields(result.metadata);
  const written = objects(summaries ?? [summary]).map((one) => [one.toolCallRoundId, string(one.text) ?? ''] as const);
  const unplaced = new Map(written);
  const calls = objects(toolCallRounds).flatMap((round) => {
    const made = objects(round.toolCalls).map((call): ModelCall => {
      const id = name(call.id) ?? '';
      return {
        id: id.replace(/__vscode-\d{1,20}$/, ''),
        tool: name(call.name) ?? 'tool',
        args: fields(decoded(call.arguments)),
        answer: answerOf(fields(toolCallResults)[id]),
        at: timeOf(round.timestamp),
      };
    });
    if (made.length > 0 && unplaced.has(round.id)) {
      made.at(-1)!.summary = unplaced.get(round.id);
      unplaced.delete(round.id);
    }
    return made;
  });
  const error = result.errorDetails ? (name(fields(result.errorDetails).message) ?? 'The request failed.') : undefined;
  const lastCall = objects(objects(toolCallRounds).at(-1)?.toolCalls).at(-1)?.name;
  return {
    calls,
    error,
    gaveWay: lastCall !== undefined && lastCall !== 'task_complete',
    summaries: [...unplaced.values()],
    sessionId: name(sessionId),
  };
}
