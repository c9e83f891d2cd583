// Kimi Code says how a command ended in notes around its output.

import { GAP } from '../../model/text';
import type { Known } from '../common/endings';
import { integer } from '../common/fields';

export interface Answer {
  output: string;
  known: Known;
}

const REFUSED = /^(?:Tool "[^\n]{1,80}" was (?:not run|denied)|Invalid args for tool)/;
const SPILT = /^Tool output exceeded \d+ characters[^]{0,2000}?\n\[preview: chars [^\n]{1,40}\n/;
const ELIDED = /\n\n\[elided: chars [^\n]{1,40}\n\n\[preview: chars [^\n]{1,40}\n/;
const NOTES = /^(?:task_id|output_size_bytes|next_step): /;

/** The output of a long command, without the notes on where the rest of it is. */
function preview(text: string): string | undefined {
  const head = SPILT.exec(text)?.[0];
  if (!head) return undefined;
  const lines = text.slice(head.length).replace(ELIDED, `\n${GAP}\n`).split('\n');
  return lines.slice(0, lines.findLastIndex((line) => line !== '' && !NOTES.test(line)) + 1).join('\n');
}

function endingIn(note: string): Known | undefined {
  const exitCode = integer(/^Command failed with exit code: (-?\d+)\.$/.exec(note)?.[1]);
  if (exitCode !== undefined) return exitCode < 0 ? { status: 'interrupted' } : { exitCode };
  if (note.startsWith('Command killed by timeout')) return { status: 'timeout' };
  return /^(?:Interrupted by user|Session closed)$/.test(note) ? { status: 'interrupted' } : undefined;
}

function ofCommand(text: string, failed: boolean): Answer {
  const jobId = /^task_id: (bash-\w+)\npid: /.exec(text)?.[1];
  if (jobId) return { output: after(text, /\nforeground_output:\n/), known: { status: 'running', jobId } };
  const shown = preview(text);
  const body = shown ?? text;
  const lastLine = body.lastIndexOf('\n') + 1;
  const note = body.slice(lastLine);
  const ending = failed ? endingIn(note) : { exitCode: 0 };
  const noted = failed ? ending !== undefined : note === 'Command executed successfully.';
  const output = noted ? body.slice(0, lastLine).replace(/^Process exited with code -?\d+\n$/, '') : body;
  return { output, known: { failed, truncated: shown !== undefined, ...ending } };
}

function after(text: string, label: RegExp): string {
  const found = label.exec(text);
  return found ? text.slice(found.index + found[0].length) : '';
}

/** A task's fields, one a line, and then what it has printed since the last look. */
function ofPoll(text: string, failed: boolean): Answer {
  const label = /\n\[(?:new_)?output\][^\n]{0,200}\n/;
  const head = text.split(label, 1)[0]!;
  const output = after(text, label).split('\n\n[still_running]\n', 1)[0]!;
  const state = /^status: (\w+)$/m.exec(head)?.[1];
  if (state === 'completed' || state === 'failed')
    return { output, known: { exitCode: integer(/^exit_code: (\d+)$/m.exec(head)?.[1]), failed: state === 'failed' } };
  if (state === undefined) return { output: text, known: { failed } };
  return { output, known: { status: state === 'running' ? 'running' : 'interrupted' } };
}

export function readAnswer(kind: string | undefined, text: string, failed: boolean): Answer {
  if (failed && REFUSED.test(text)) return { output: text, known: { status: 'denied' } };
  if (kind === 'shell') return ofCommand(text, failed);
  return kind === 'poll' ? ofPoll(text, failed) : { output: text, known: { status: failed ? 'error' : 'ok' } };
}
