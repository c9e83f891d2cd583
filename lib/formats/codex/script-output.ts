import type { Action } from '../../model/event';
import { decoded, fields, integer } from '../common/fields';
import { CUT_MARK, endingOf, exited, printed, structuredEnding, type Ending } from './endings';
import { joinLabels, labelsIn, takeLabels, type Label } from './script-labels';
import { unescaped } from '../text/code-tokens';

/** One call of a script, or a call by itself, while it has no result. */
export interface Part {
  callId: string;
  kind: Action['kind'];
  /** The job that it polls. */
  jobId?: string;
  /** How its command starts, to match it with Codex's own record of a command's end. */
  gist?: string;
  /** How many seconds it waits before it leaves its command running. */
  waits: number;
  /** From such a record. It wins over what the script printed. */
  recorded?: Ending;
  /** The tool, where a script works out its arguments as it runs. */
  workedOut?: string;
  /** What then ran, from such records. */
  runs?: { callId: string; tool: string; action: Action; ending: Ending }[];
}

const runsCommand = ({ kind }: Part): boolean => kind === 'shell' || kind === 'poll';

/** How a script makes its calls and prints their results, as far as its source tells. */
export interface Printing {
  /** It mentions exit codes. */
  showsCodes: boolean;
  /** It prints each command's output, with nothing left out. */
  verbatim: boolean;
  labels: Label[];
  /** It may start a call before the last has ended. */
  concurrent: boolean;
}

export function printingOf(source: string, templates: readonly string[]): Printing {
  const verbatim = /\.output\b/.test(source) && !/\.output\??[.[]/.test(source);
  const concurrent = source.includes('Promise.');
  return { showsCodes: source.includes('exit_code'), verbatim, labels: labelsIn(templates), concurrent };
}

export interface ScriptAnswer {
  outcome: 'completed' | 'failed' | 'terminated' | 'running';
  cellId?: string;
  seconds: number;
  /** What the script printed, a block for each `text(…)`, unless they were joined to be cut. */
  blocks: string[];
}

const HEADER =
  /^Script (completed|failed|terminated|running)(?: with cell ID ([^\n]{1,80}))?\nWall time ([\d.]{1,20}) seconds\nOutput:\n?/;

export function scriptAnswerOf(blocks: readonly string[]): ScriptAnswer | undefined {
  const [first = '', ...rest] = blocks;
  const header = HEADER.exec(first);
  if (!header) return undefined;
  const joined = first.slice(header[0].length);
  const outcome = header[1] as ScriptAnswer['outcome'];
  return { outcome, cellId: header[2], seconds: Number(header[3]), blocks: joined ? [joined, ...rest] : rest };
}

interface Share {
  text: string;
  truncated?: boolean;
}

/** Splits at numbered dividers such as `---R1---`. The cut in the middle of long output may have taken some. */
function byDividers(text: string, count: number): Share[] | undefined {
  const divider = /^([^\n\d]{1,30})([01])([^\n\d]{0,30})\n/.exec(text);
  if (!divider || !/[-=#]{2}/.test(divider[0])) return undefined;
  const lineOf = (index: number): string => `${divider[1]}${index + Number(divider[2])}${divider[3]}\n`;
  const shares: Share[] = Array.from({ length: count }, () => ({ text: '', truncated: true }));
  for (let index = 0, start = divider[0].length; index < count;) {
    let next = index + 1;
    while (next < count && !text.includes(lineOf(next), start)) next++;
    const end = next < count ? text.indexOf(lineOf(next), start) : text.length;
    const own = text.slice(start, end);
    const cut = next > index + 1 ? CUT_MARK.exec(own) : null;
    if (next === index + 1) shares[index] = { text: own };
    else if (cut) {
      shares[index]!.text = own.slice(0, cut.index);
      shares[next - 1]!.text = own.slice(cut.index + cut[0].length);
    } else return undefined;
    index = next;
    start = end + lineOf(next).length;
  }
  return shares;
}

function sharesOf(blocks: readonly string[], count: number): Share[] | undefined {
  if (count === 1) return [{ text: blocks.join('\n') }];
  const { output } = printed(blocks.join('\n'));
  const divided = byDividers(output, count);
  if (divided || blocks.length === count) return divided ?? blocks.map((text) => ({ text }));
  const list = decoded(output);
  const each = Array.isArray(list) && list.length === count ? list : undefined;
  return each?.map((item) => ({ text: typeof item === 'string' ? item : JSON.stringify(item) }));
}

/** Outside a template, a script mostly prints an exit code as `exit_code=1` or `exit: 1`, on the first or last line. */
function printedExitCode(text: string): number | undefined {
  const line = /^(?:exit[_ ]?(?:code)?)[=: ] ?(-?\d+)$/i;
  const lines = [text.slice(0, 40).split('\n')[0]!, text.slice(-40).trimEnd().split('\n').at(-1)!];
  return integer(...lines.map((candidate) => line.exec(candidate)?.[1]));
}

/** Codex cuts the middle out of what a script prints, and a cut inside an escape leaves no valid JSON. */
function cutResult(text: string): Ending | undefined {
  const split = text.slice(0, 300).indexOf(',"output":"');
  if (split < 0 || !text.endsWith('"}') || !CUT_MARK.test(text)) return undefined;
  const output = unescaped(text.slice(split + ',"output":"'.length, -2));
  return structuredEnding({ ...fields(decoded(`${text.slice(0, split)}}`)), output });
}

/** A result that was printed as an object: whole, or with its output after it. */
function printedResult(text: string): Ending | undefined {
  const value = fields(decoded(text));
  const whole = structuredEnding(value.status === 'fulfilled' ? fields(value.value) : value) ?? cutResult(text);
  if (whole) return whole;
  const end = text.slice(0, 300).indexOf('\n');
  const head = fields(decoded(end < 0 ? text.slice(0, 300) : text.slice(0, end)));
  if (!('wall_time_seconds' in head)) return undefined;
  return structuredEnding({ ...head, output: end < 0 ? '' : text.slice(end + 1) });
}

/** What is known of a script as a whole. `alone`: it has one command, so each label is that one's. */
interface Circumstances extends Printing {
  seconds: number;
  alone: boolean;
}

function labelledEnding(part: Part, share: string, script: Circumstances): Ending {
  const { labels, showsCodes, verbatim, seconds, alone } = script;
  const { text, shown } = takeLabels(share, labels);
  const jobId = integer(shown.session_id)?.toString();
  const exitCode = integer(shown.exit_code, showsCodes ? printedExitCode(text) : undefined);
  if (exitCode === undefined && (jobId || shown.exit_code === 'undefined'))
    return { status: 'running', jobId, ...printed(text) };
  const ending = exited(text, exitCode);
  if (exitCode !== undefined || ending.status !== 'ok') return ending;
  const wouldShowJob = alone && labels.some(({ fields }) => fields.includes('session_id'));
  // Silence says nothing where the script may have kept some output back.
  if (wouldShowJob || seconds < part.waits) return { ...ending, ended: verbatim || undefined };
  // A poll that used up its whole wait is taken to have found its job still running.
  return part.jobId ? { ...ending, status: 'running' } : ending;
}

function partEnding(part: Part, { text, truncated }: Share, script: Circumstances): Ending {
  if (!runsCommand(part)) return endingOf(part.kind, text);
  const body = printed(text);
  const ending = /^Exit code: /.test(text)
    ? endingOf('shell', text)
    : (printedResult(body.output) ?? labelledEnding(part, body.output, script));
  return { ...ending, truncated: ending.truncated ?? body.truncated ?? truncated };
}

/**
 * How each call of a script that ran through ended. Output that cannot be told apart comes back as `rest` and goes to no
 * call, because one command's failure must not be read as another's.
 */
export function scriptEndings(
  parts: readonly Part[],
  answer: ScriptAnswer,
  style: Printing,
): { endings: Ending[]; rest?: string } {
  const whole = answer.blocks.join('\n');
  const printing = parts.filter(runsCommand);
  const script = { seconds: answer.seconds, alone: printing.length === 1, ...style };
  const blocks = joinLabels(answer.blocks, style.labels);
  const all = sharesOf(blocks, parts.length);
  // A patch's result is often not printed.
  const some = all ?? (printing.length > 0 ? sharesOf(blocks, printing.length) : undefined);
  const endings = parts.map((part, index) => {
    const share = some?.[all ? index : printing.indexOf(part)] ?? { text: '', truncated: true };
    return part.recorded ?? partEnding(part, share, script);
  });
  return { endings, rest: some || printing.every(({ recorded }) => recorded) ? undefined : whole };
}
