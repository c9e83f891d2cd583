// concurrently and npm-run-all run several commands at once, and put a label before each line.

import type { Reading } from '../tools/tool';

export interface SideBySide {
  /** Without their labels. */
  lines: string[];
  /** What concurrently says of how the commands ended. It has no closing line, so a pass is always partial. */
  reading?: Reading;
}

const CONCURRENTLY = /(?:^|[\s/])conc(?:urrently)?\s/;
const RUN_ALL = /(?:^|[\s/])(?:run-[ps]|npm-run-all)\s/;
const PRINTS_LABELS = /\s(?:-[a-z]{0,3}l[a-z]{0,3}|--print-label)(?:\s|$)/;
const LABEL = /^\[[^\]]{1,60}\] ?/;
const EXIT = /^\[([^\]]{1,60})\] [^[].{0,300} exited with code (\w+)$/;
const BY_SIGNAL = /^(?:SIG\w+|1(?:29|30|37|43))$/;
const STOPPING = /^--> Sending SIG\w+ to other processes/;

function readExits(lines: readonly string[], command: string | undefined): Reading | undefined {
  // Under `--success first`, the commands that are then stopped are meant to be. Unless it is on view, that may be so.
  const stoppedCount = command !== undefined && !/\s(?:-s|--success)\b/.test(command);
  // A command that is restarted ends more than once.
  const latest = new Map<string, { at: number; code: string }>();
  for (const [at, line] of lines.entries()) {
    if (!stoppedCount && STOPPING.test(line)) break;
    const [, label, code] = EXIT.exec(line) ?? [];
    if (label && code && (stoppedCount || !BY_SIGNAL.test(code))) latest.set(label, { at, code });
  }
  const exits = [...latest.values()];
  const failed = exits.filter(({ code }) => code !== '0');
  const places = (failed.length > 0 ? failed : exits).slice(0, 12).map(({ at }) => at);
  if (failed.length > 0) return { verdict: 'failed', basis: 'summary', lines: places };
  return exits.length > 0 ? { verdict: 'passed', basis: 'summary', lines: places, partial: true } : undefined;
}

/** Undefined unless a task's commands, or its last line, show that it is such a run: logs have labels too. */
export function readSideBySide(lines: readonly string[], commands: readonly string[]): SideBySide | undefined {
  const command = commands.find((one) => CONCURRENTLY.test(one));
  const concurrent = command !== undefined || EXIT.test(lines.findLast((line) => line !== '') ?? '');
  if (!concurrent && !commands.some((one) => RUN_ALL.test(one) && PRINTS_LABELS.test(one))) return undefined;
  return {
    lines: lines.map((line) => line.replace(LABEL, '')),
    reading: concurrent ? readExits(lines, command) : undefined,
  };
}
