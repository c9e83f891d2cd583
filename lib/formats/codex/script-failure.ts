// A script that fails prints its error last. Where that error is a call's own, it shows how far the script got.

import { endingOf, type Ending } from './endings';
import { scriptEndings, type Part, type Printing, type ScriptAnswer } from './script-output';

const ERROR = 'Script error:\n';
const NEVER_STARTED: Ending = { status: 'denied', output: '' };

/** An error from compiling has no stack. */
const didNotCompile = (error: string): boolean =>
  /^(?:SyntaxError: |unsupported import)/.test(error) && !error.includes('\n    at ');

/** The call that was refused, or the patch that did not apply, if the error is of that kind and tells which. */
function culpritOf(parts: readonly Part[], error: string): Part | undefined {
  const aboutPatch = /^(?:apply_patch|patch rejected)/.test(error);
  if (!aboutPatch && endingOf('shell', error).status !== 'denied') return undefined;
  const open = parts.filter(({ kind, recorded }) => !recorded && (!aboutPatch || kind === 'edit'));
  const named = open.find(({ gist }) => gist && (error.includes(`'${gist}'`) || error.endsWith(`Command: ${gist}`)));
  // Where Codex records each end, the calls before it have theirs.
  const recordsEnds = parts.some(({ kind, recorded }) => recorded && (aboutPatch || kind === 'shell'));
  return named ?? (open.length === 1 || recordsEnds ? open[0] : undefined);
}

/** How each call ended in a script that failed or was stopped. `rest` is what it printed that is no call's. */
export function brokenEndings(
  parts: readonly Part[],
  answer: ScriptAnswer,
  style: Printing,
): { endings: Ending[]; rest?: string } {
  const whole = answer.blocks.join('\n');
  const last = answer.outcome === 'failed' ? (answer.blocks.at(-1) ?? '') : '';
  const error = last.startsWith(ERROR) ? last.slice(ERROR.length) : '';
  if (answer.blocks.length === 1 && didNotCompile(error) && !parts.some(({ recorded }) => recorded))
    return { endings: parts.map(() => NEVER_STARTED), rest: whole };

  const unsettled = ({ kind, recorded }: Part): Ending =>
    recorded ?? { status: kind === 'shell' || answer.outcome === 'terminated' ? 'interrupted' : 'error', output: '' };
  const culprit = culpritOf(parts, error);
  if (!culprit) return { endings: parts.map(unsettled), rest: whole };

  const own = endingOf(culprit.kind, error);
  if (style.concurrent)
    return { endings: parts.map((part) => (part === culprit ? own : unsettled(part))), rest: whole };
  const at = parts.indexOf(culprit);
  const { endings, rest } = scriptEndings(parts.slice(0, at), { ...answer, blocks: answer.blocks.slice(0, -1) }, style);
  return { endings: [...endings, own, ...parts.slice(at + 1).map(({ recorded }) => recorded ?? NEVER_STARTED)], rest };
}
