import { isObject } from '../../model/json';
import type { EventOf, ResultStatus } from '../../model/event';
import { GAP } from '../../model/text';
import { between, decoded, fields, integer, name, string } from './fields';

/** How a call ended. A missing status follows from the exit code. */
export type Ending = Partial<Pick<EventOf<'result'>, 'status' | 'exitCode' | 'truncated' | 'jobId'>> & {
  output: string;
};

/** Reads one harness's notes around a command's output. It gives nothing where there are none. */
type Marker = (text: string) => Ending | undefined;

/** Notes stand at the ends. Looking no further keeps the cost flat, and a quoted note from being believed. */
const REACH = 1200;

export function atEnd(text: string, pattern: RegExp): { match: RegExpExecArray; before: string } | undefined {
  const from = Math.max(0, text.length - REACH);
  const match = pattern.exec(text.slice(from));
  return match ? { match, before: text.slice(0, from + match.index) } : undefined;
}

function atStart(text: string, pattern: RegExp): { match: RegExpExecArray; after: string } | undefined {
  const match = pattern.exec(text.slice(0, REACH));
  return match ? { match, after: text.slice(match[0].length) } : undefined;
}

const claude: Marker = (text) => {
  const failed = atStart(text, /^(?:Error: )?Exit code (\d+)(?:\n|$)/);
  if (failed) {
    const timedOut = failed.after.startsWith('Command timed out after');
    return timedOut
      ? { output: failed.after, status: 'timeout' }
      : { output: failed.after, exitCode: Number(failed.match[1]) };
  }
  const moved = atStart(text, /^Command (?:running in|did not complete|was manually)[^\n]{0,120}?\bID: (\w+)/);
  if (moved) return { output: text, status: 'running', jobId: moved.match[1] };
  if (text.startsWith('<persisted-output>')) return { output: text, truncated: true };
  const polled = atStart(text, /^(?:<retrieval_status>[^]*?)?<status>(\w+)<\/status>(?:\s*<exit_code>(\d+))?/);
  if (!polled) return undefined;
  const output = between(text, '<output>', '</output>') ?? between(text, '<stdout>', '</stdout>') ?? '';
  const states: Partial<Record<string, ResultStatus>> = { running: 'running', killed: 'interrupted' };
  const state = polled.match[1]!;
  return {
    output,
    status: Object.hasOwn(states, state) ? states[state] : undefined,
    exitCode: integer(polled.match[2]),
  };
};

const codex: Marker = (text) => {
  const head = atStart(
    text,
    /^(?:(?:Chunk ID|Wall time|Exit code|Process|Original token|Total output|Command:)[^\n]*\n){2,6}Output:\n?/,
  );
  if (!head) return undefined;
  const jobId = /^Process running with session ID (\w+)/m.exec(head.match[0])?.[1];
  if (jobId) return { output: head.after, status: 'running', jobId };
  if (head.after.startsWith('command timed out after')) return { output: head.after, status: 'timeout' };
  return {
    output: head.after,
    exitCode: integer(/^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(head.match[0])?.[1]),
  };
};

const mini: Marker = (text) => {
  if (text.startsWith('The last command <command>'))
    return { output: between(text, '<output>\n', '</output>') ?? '', status: 'timeout' };
  const head = atStart(text, /^(?:Observation: )?<returncode>(-?\d+)<\/returncode>\s*/);
  const exception = text.startsWith('<exception>') ? between(text, '<exception>', '</exception>') : undefined;
  if (!head && exception === undefined) return undefined;
  const cut = head?.after.startsWith('<warning>') ?? false;
  const output = cut
    ? `${between(text, '<output_head>\n', '</output_head>') ?? ''}${GAP}\n${between(text, '<output_tail>\n', '\n</output_tail>') ?? ''}`
    : (between(text, '<output>\n', '</output>') ?? '');
  if (exception !== undefined) return { output: output || exception, status: statusOfException(exception) };
  return { output, exitCode: Number(head!.match[1]), truncated: cut || undefined };
};

/** mini-swe-agent gives these the return code -1, which is not the command's. */
export function statusOfException(exception: string): ResultStatus {
  return /timed out|timeout/i.test(exception) ? 'timeout' : exception.includes('not executed') ? 'denied' : 'error';
}

const OPENHANDS_NOTES =
  /(?:^|\n)\[(?:The command (?:completed|has no new output|timed out)|Your command "|Current working directory:|Python interpreter:|Command finished with)[^]*\]\s*$/;

const openHands: Marker = (text) => {
  const tail = text.trimEnd().endsWith(']') ? atEnd(text, OPENHANDS_NOTES) : undefined;
  if (!tail) return undefined;
  const notes = tail.match[0];
  const output = tail.before.replace(/^\[Below is the output of the previous command\.\]\n/, '');
  if (notes.includes('is NOT executed')) return { output: notes.trim(), status: 'denied' };
  if (notes.includes('[The command timed out')) return { output, status: 'timeout' };
  if (/CTRL\+\w was sent/.test(notes)) return { output, status: 'interrupted' };
  const exitCode = integer(/with exit code (-?\d+)/.exec(notes)?.[1]);
  if (notes.includes('has no new output')) return { output, status: 'running' };
  return exitCode === -1 ? { output, status: notes.includes('could not') ? 'ok' : 'running' } : { output, exitCode };
};

const stella: Marker = (text) => {
  // eslint-disable-next-line regexp/no-super-linear-backtracking -- It sees only REACH characters.
  const tail = atEnd(text, /(?:^|\n)\[exit code: (-?\d+)\](?:\n\n(?:tip|note): [^\n]*)*\s*$/);
  if (tail) return { output: tail.before.replace(/(^|\n)\[stderr\]\n/, '$1'), exitCode: Number(tail.match[1]) };
  const started = atStart(text, /^started `[^\n]*?\b(proc-\d+)/);
  if (started) return { output: text, status: 'running', jobId: started.match[1] };
  const polled = atStart(text, /^proc-\d+ `[^\n]*: running\n?/);
  if (polled) return { output: polled.after, status: 'running' };
  const failed = atStart(text, /^NOT DONE — [^\n]*?\(exit (\d+)\)[^\n]*\n(?:--- output tail ---\n)?/);
  if (failed) return { output: failed.after, exitCode: Number(failed.match[1]) };
  // After these verdicts its verifier shows a second run, on the old code, which must not be read as this one.
  const verdict = atStart(text, /^(?:WITNESS[ _][A-Z_]+|VACUOUS TEST) — [^\n]*/);
  const exitCode = integer(/^\n- new code: [^]*?` exit (\d+) \(PASS\)/.exec(verdict?.after ?? '')?.[1]);
  // These speak only of the old code, which is run only after a pass on the new.
  const passed = /^(?:VACUOUS|WITNESS_INCONCLUSIVE)/.test(verdict?.match[0] ?? '') ? 0 : undefined;
  return verdict && { output: verdict.match[0], status: 'ok', exitCode: exitCode ?? passed };
};

const pi: Marker = (text) => {
  const tail = atEnd(text, /(?:^|\n\n)Command (?:exited with code (\d+)|(timed out) after \d+ seconds|aborted)$/);
  if (!tail) return undefined;
  const [, code, timedOut] = tail.match;
  return code
    ? { output: tail.before, exitCode: Number(code) }
    : { output: tail.before, status: timedOut ? 'timeout' : 'interrupted' };
};

const copilot: Marker = (text) => {
  const tail = atEnd(text, /(?:^|\n)<((?:exited with|shellId:|command (?:with|started)|detached command)[^\n]*)>\s*$/);
  if (!tail) return undefined;
  const note = tail.match[1]!;
  const exitCode = integer(/with exit code (-?\d+)/.exec(note)?.[1]);
  if (exitCode !== undefined) return { output: tail.before, exitCode };
  const jobId = /(?:shellId|sessionId|id): ([\w-]+)/.exec(note)?.[1];
  return { output: tail.before, status: /\bstopped\b/.test(note) ? 'interrupted' : 'running', jobId };
};

const GEMINI_NOTES =
  /(?:\nError: \(none\))?(?:\nExit Code: (\S+))?(?:\nSignal: (\S+))?(?:\nBackground PIDs: [^\n]*)?\nProcess Group PGID: \S+\s*$/;

const gemini: Marker = (text) => {
  const stopped = atStart(text, /^Command was (automatically )?cancelled[^\n]*\n?/);
  if (stopped) return { output: stopped.after, status: stopped.match[1] ? 'timeout' : 'interrupted' };
  const moved = atStart(text, /^Command (?:moved to|is running in) background\W{1,3}PID: (\d+)/);
  if (moved) return { output: text, status: 'running', jobId: moved.match[1] };
  const cut = atStart(text, /^Output too large\. [^\n]*\n/);
  const body = cut?.after.replace(/^<untrusted_context>\n/, '').replace(/\n<\/untrusted_context>$/, '') ?? text;
  const tail =
    atEnd(body, GEMINI_NOTES) ?? (body.startsWith('Output: ') ? atEnd(body, /\nExit Code: (\d+)$/) : undefined);
  if (!tail) return undefined;
  const label = /(?:^|\nDirectory: [^\n]*\n)(?:Output|Stdout): /.exec(tail.before);
  const printed = label ? tail.before.slice(label.index + label[0].length) : tail.before;
  const ending = { output: printed === '(empty)' ? '' : printed, truncated: cut && true };
  const [, code, signal] = tail.match;
  if (signal && signal !== '0' && signal !== '(none)') return { ...ending, status: 'interrupted' };
  // Newer versions leave the line out when the code is zero.
  return { ...ending, exitCode: code === undefined ? 0 : integer(code) };
};

/** What Gemini CLI says of a background command, which must not pass for the command's own words. */
const geminiJob: Marker = (text) => {
  const moved = atStart(
    text,
    /^(?:Command (?:moved to|is running in) background\W{1,3}PID:|Background process started with PID) (\d+)\b[^\n]*\n?/,
  );
  if (moved) return { output: moved.after, status: 'running', jobId: moved.match[1] };
  const log = atStart(text, /^(?:Full Log Output|(Showing last) \d+ of \d+ lines):\n/);
  return log && { output: log.after, truncated: log.match[1] ? true : undefined };
};

/** A fork of Gemini CLI, with notes of its own around those. */
const qwen: Marker = (text) => {
  const moved = atStart(text, /^Background shell (?:started\.\nid: )?(bg_\w+)/);
  if (moved) return { output: '', status: 'running', jobId: moved.match[1] };
  const cut = atStart(text, /^Tool output was too large and [^]*?\nTruncated part of the output:\n/);
  const body = cut?.after ?? text;
  const ending = gemini(atEnd(body, /\n\nNote: this foreground command ran for /)?.before ?? body);
  return ending && cut ? { ...ending, truncated: true } : ending;
};

const droid: Marker = (text) => {
  const started = atStart(text, /^Background process started \(PID: (\d+)\)/);
  if (started) return { output: '', status: 'running', jobId: started.match[1] };
  const timedOut = atStart(text, /^Command timed out after [^\n]*(?:\n\nPartial output before timeout:\n)?/);
  if (timedOut) return { output: timedOut.after, status: 'timeout' };
  const stopped = atStart(text, /^Error: (?:Command terminated by signal|Tool execution cancelled)[^\n]*\n?/);
  if (stopped) return { output: stopped.after, status: 'interrupted' };
  if (text.startsWith('Error: Exec ended early')) return { output: text, status: 'denied' };
  const head = atStart(text, /^(?:Error: Command failed \(exit code: (-?\d+)\)|Command completed successfully)\n?/);
  const body = head?.after ?? text;
  const tail = atEnd(body, /(\nFull command output saved to: [^\n]{1,500}\n)?\n\[Process exited with code (-?\d+)\]$/);
  if (!head && !tail) return undefined;
  const exitCode = integer(tail?.match[2], head?.match[1]) ?? 0;
  return { output: tail?.before ?? body, exitCode, truncated: tail?.match[1] ? true : undefined };
};

const cline: Marker = (text) => {
  const exited = atStart(text, /^\[Command exited with code (-?\d+)\]\n?/);
  if (exited) return { output: exited.after, exitCode: Number(exited.match[1]) };
  const head = atStart(
    text,
    /^Command (?:executed|failed with exit|is still running|execution timed out|was cancelled)[^]*?(?:Output:\n|output so far:\n|$)/i,
  );
  if (!head) return undefined;
  const note = head.match[0];
  if (note.includes('timed out')) return { output: head.after, status: 'timeout' };
  if (note.includes('is still running')) return { output: head.after, status: 'running' };
  if (note.includes('was cancelled')) return { output: head.after, status: 'interrupted' };
  return { output: head.after, exitCode: integer(/exit code:? (-?\d+)/i.exec(note)?.[1]) };
};

const openCode: Marker = (text) => {
  const tail = atEnd(text, /(?<!\n)\n*<(bash|shell)_metadata>[^]*<\/\1_metadata>\s*$/);
  if (!tail) return undefined;
  const note = tail.match[0];
  const status = note.includes('timeout') ? 'timeout' : note.includes('aborted') ? 'interrupted' : undefined;
  return { output: tail.before, status, truncated: note.includes('truncated') || undefined };
};

const sweAgent: Marker = (text) => {
  if (text.startsWith('Your command ran successfully and did not produce any output')) return { output: '' };
  const timedOut = text.startsWith("The command '") && text.includes('was cancelled because it took more than');
  if (timedOut || /^\s{0,2}EXECUTION TIMED OUT/.test(text)) return { output: text, status: 'timeout' };
  const refused =
    /^(?:Your bash command contained syntax errors|Operation '[^\n]{0,400}' is not supported by this env)/;
  return refused.test(text) ? { output: text, status: 'denied' } : undefined;
};

/** A tool that answers with an object: `{output, exit_code}`, `{stdout, stderr, exitCode}` and the like. */
const structured: Marker = (text) => {
  const value = text.startsWith('{') ? decoded(text) : undefined;
  if (!isObject(value)) return undefined;
  const { output, stdout, stderr, output_head, output_tail, error, exception_info } = value;
  const streams = [output, stdout, stderr, output_head, output_tail].filter((part) => typeof part === 'string');
  if (streams.length === 0) return undefined;
  const code = integer(
    value.exit_code,
    value.exitCode,
    value.returncode,
    value.return_code,
    fields(value.metadata).exit_code,
    fields(value.outcome).exit_code,
  );
  const printed = streams.filter(Boolean).join('\n');
  const complaint = name(exception_info, error);
  const timedOut = value.timed_out === true || value.timedOut === true || fields(value.outcome).type === 'timeout';
  if (timedOut) return { output: printed, status: 'timeout' };
  if (complaint && (code === undefined || code < 0))
    return { output: printed || complaint, status: statusOfException(complaint) };
  if (string(output)?.startsWith('Background process started'))
    return { output: printed, status: 'running', jobId: name(value.session_id) };
  return { output: printed, exitCode: code, truncated: output_head !== undefined || undefined };
};

const GUESSED = { claude, codex, mini, openHands, stella, pi, copilot, gemini, cline, openCode, sweAgent, structured };
/** The others are read only in their own formats. Elsewhere they would change outputs that moments depend on. */
const MARKERS = { ...GUESSED, geminiJob, qwen, droid };
export type Harness = keyof typeof MARKERS;
const HARNESSES = Object.keys(GUESSED) as Harness[];

/** A command's own output and ending. With the harness known, only its notes count: a program may print another's. */
export function readMarkers(text: string, harnesses: readonly Harness[] = HARNESSES): Ending | undefined {
  for (const harness of harnesses) {
    const ending = MARKERS[harness](text);
    if (ending) return ending;
  }
  return undefined;
}
