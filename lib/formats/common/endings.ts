import type { Action, ResultStatus } from '../../model/event';
import { STOP_JOB } from './actions';
import { withoutEcho } from './echo';
import { between, decoded, fields } from './fields';
import { readMarkers, type Ending, type Harness } from './markers';
import { restated } from './restate';

function startsWithAny(...openings: string[]): RegExp {
  return new RegExp(`^\\s{0,4}(?:${openings.join('|')})`);
}

const DENIED = startsWithAny(
  "The user (?:doesn't want to|denied|rejected|has specified a rule)",
  '(?:Error: )?(?:The user|User) (?:rejected|denied) ',
  'Changes were rejected by the user',
  'Permission (?:to use|for this|denied and could not)',
  '\\[Operation Cancelled\\] Reason: User (?:denied|did not)',
  'Tool (?:execution|call) (?:was )?(?:denied|blocked|rejected|not approved)',
  'Skipp(?:ed|ing) (?:due to|tool)',
  'Commands? not executed',
  '\\[This command did not run, ',
  'Blocked: sleep \\d',
  'Command (?:rejected because it could not be parsed|is not allowed: |substitution using \\$\\(\\))',
  'Tool "\\w{1,80}" not found in registry',
  'Qwen Code requires permission to use',
  'This "\\w{1,40}" invocation was denied',
  'The \\w{1,40} tool was called with invalid arguments',
);
const INTERRUPTED = startsWithAny(
  '\\[Request interrupted',
  '\\[Operation Cancelled\\]',
  'Tool execution (?:aborted|was interrupted)',
  'Command failed: Command was aborted',
  'Task was interrupted before',
);
const TIMED_OUT = startsWithAny(
  '(?:Command failed: |Error: )?(?:[Cc]ommand|Execution) timed out after',
  'timed out: bash has not',
);
const TOOL_FAILED = startsWithAny(
  '<tool_use_error>',
  'The tool execution failed',
  '\\[An error occurred during',
  '(?:AI_(?:InvalidTool\\w{1,20}|NoSuchTool)Error: |Invalid input for tool |Model tried to call unavailable tool )',
  'An error occurred while running the tool\\. Please try again\\. Error: Invalid JSON input',
  'Error: \\S{1,80} is not a valid tool,',
);
/** What SDKs say of a tool that raised an error. A command's tool may do so for an exit code. */
const TOOL_RAISED = startsWithAny(
  'An error occurred while running the tool',
  "Tool '[^\\n']{1,80}' failed after \\d",
  "Error invoking tool '",
);

/** How edit tools say that nothing was written, in formats that have no flag for it. */
const EDIT_FAILED = startsWithAny(
  '(?:ERROR|Error)\\b',
  '<error',
  '(?:Failed|Unable|Could not|Cannot|Invalid|Ran into|Usage:|Parameter|Missing)',
  'No (?:replacement was|file open|changes|edit history|match|sufficiently)',
  'Your (?:proposed edit has introduced|edit was not applied|search and replace strings are)',
  '(?:File|The (?:path|file)) [^\\n]{0,300}?(?:does not exist|not found|already exists|is not an absolute|is a directory)',
  'File (?:not found|does not exist|already exists|has not been read|has been modified)',
  "Warning: File '[^\\n]{0,300}' already exists",
  '(?:String to replace|old_?[sS]tr(?:ing)?) not found',
  'Found \\d+ (?:matches|occurrences)',
  '(?:apply_patch verification failed|patch rejected)',
);

const READ_FAILED = /^(?:ERROR:\n|Invalid `)/;

const CUT =
  /<response clipped>|Observation truncated due to length|\[Previous command outputs are truncated|\[Showing (?:lines|last) \d|\[\.\.\. output limited|(?:lines|characters|tokens|bytes) (?:truncated|omitted)|\[\.\.\. (?:output truncated:|truncated for Headless)|^Output too large to read at once|\[std(?:out|err) truncated: \d|\.\.\. Output truncated at \d/;

function reportsFailure(text: string): boolean {
  const { success, error } = fields(text.startsWith('{') ? decoded(text) : undefined);
  return success === false || (success === undefined && Boolean(error));
}

function statusInWords(text: string, kind: Action['kind'], { ran }: Known): ResultStatus | undefined {
  if (!ran && DENIED.test(text)) return 'denied';
  if (INTERRUPTED.test(text)) return 'interrupted';
  if (TIMED_OUT.test(text)) return 'timeout';
  if (TOOL_FAILED.test(text)) return kind === 'shell' ? 'denied' : 'error';
  if (!ran && TOOL_RAISED.test(text)) return 'error';
  if (kind === 'shell' || kind === 'poll' || (kind === 'read' && ran)) return undefined;
  const failed = reportsFailure(text) || (kind === 'edit' ? EDIT_FAILED : READ_FAILED).test(text);
  return failed ? 'error' : undefined;
}

function unwrapped(text: string): string {
  if (text.startsWith('<untrusted_context>\n'))
    return between(text, '<untrusted_context>\n', '\n</untrusted_context>') ?? text;
  if (text.startsWith('The output of your call to '))
    return between(text, '<START_TOOL_OUTPUT>\n', '<END_TOOL_OUTPUT>') ?? text;
  return text.replace(/^(?:OBSERVATION:|EXECUTION RESULT of \[[\w.-]+\]:)\n/, '');
}

/** What the format's own fields say of an ending. They win over the text. */
export interface Known extends Omit<Ending, 'output'> {
  /** The format's error flag. For a command it may mean no more than an exit code other than zero. */
  failed?: boolean;
  /** The format says that the tool ran, so words like a refusal's are those of a file or a page. */
  ran?: boolean;
  /** The harness marks every failure, so a command that ended with no mark exited with zero. */
  marksFailure?: boolean;
  /** The text is the program's own, with no notes around it. */
  bare?: boolean;
  /** A command that has come back is over, though no exit code may be given. */
  ended?: boolean;
  /** The answer in full, where the text is only a part of it. */
  whole?: string;
}

type FullEnding = Ending & { status: ResultStatus; ended?: true };

/** How a call ended, from the text of its answer and whatever else the format records. */
export function endingOf(
  action: Action,
  answer: string,
  known: Known = {},
  harnesses?: readonly Harness[],
): FullEnding {
  const text = unwrapped(answer);
  const runs = action.kind === 'shell' || action.kind === 'poll';
  const marked = !known.bare && (runs || action.kind === 'edit') ? readMarkers(text, harnesses) : undefined;
  const printed = marked?.output ?? text;
  const output = action.kind === 'shell' ? withoutEcho(printed, action.command) : printed;
  const code = known.exitCode ?? marked?.exitCode;
  const worded = code === undefined && !(runs && known.bare) ? statusInWords(output, action.kind, known) : undefined;
  const stopped = action.kind === 'poll' && action.input === STOP_JOB && !known.failed ? 'interrupted' : undefined;
  const status = known.status ?? marked?.status ?? worded ?? stopped ?? ((code ?? known.failed) ? 'error' : 'ok');
  const left = action.kind === 'shell' && action.background && status === 'ok' && code === undefined;
  const unmarkedSuccess = known.marksFailure && action.kind === 'shell' && status === 'ok' && !left;
  const ended = runs && (status === 'ok' || status === 'error');
  const cut = runs && (answer.startsWith('The output of your call to ') || CUT.test(output));
  return {
    status: left ? 'running' : status,
    output,
    exitCode: ended ? (code ?? (unmarkedSuccess ? 0 : undefined)) : undefined,
    truncated: known.truncated || marked?.truncated || cut || undefined,
    jobId: known.jobId ?? marked?.jobId,
    ended: (known.ended && action.kind === 'shell' && ended && !left && code === undefined) || undefined,
  };
}

/** A second reading, where an SDK wrote the answer down in a way of its own. Moments depend on the first. */
export function amendedEnding(action: Action, answer: string, known: Known): FullEnding | undefined {
  const acts = action.kind === 'shell' || action.kind === 'poll' || action.kind === 'edit';
  const text = (acts && !known.bare ? restated(known.whole ?? answer) : undefined) ?? known.whole;
  return text === undefined ? undefined : endingOf(action, text, known);
}
