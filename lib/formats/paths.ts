export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** With its closing slash; empty for a bare name. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** A path as it was before the file was compressed. */
export const plainPath = (path: string): string => path.replace(/\.(?:gz|zstd?)$/i, '');

/** Gemini CLI keeps a subagent's file under the id of its run: `chats/<run>/<subagent>.jsonl`. */
const GEMINI_SUBAGENT = /(?:^|\/)chats\/[0-9a-f-]{36}\/([\w-]{1,80})\.jsonl$/;

/** For the file of a Gemini CLI run, how the name of its subagents' folder starts. Its own name holds only that much. */
export const geminiRunIdOf = (path: string): string | undefined =>
  /^session-[\dT-]{16}-([0-9a-f]{8})\.jsonl$/.exec(nameOf(path))?.[1];

/** The id in the name of a subagent's file. */
export function subagentIdOf(path: string): string | undefined {
  const plain = plainPath(path);
  return (/^agent-([\w-]+)\.jsonl$/.exec(nameOf(plain)) ?? GEMINI_SUBAGENT.exec(plain))?.[1];
}

/** Whether it is one of the numbered files that hold an OpenHands run, an event each. */
export const isEventFile = (path: string): boolean => /^event-\d+-[\w-]+\.json$/.test(plainPath(nameOf(path)));

/** Whether it is the shortened copy of a run that Cline's CLI keeps beside the whole. */
export const isClineSummary = (path: string): boolean => path.endsWith('.compaction.json');

/** Whether it is a long output that Claude Code saved beside a run. These can be huge, and are never read. */
export const isSavedOutput = (path: string): boolean => path.includes('/tool-results/') && path.endsWith('.txt');

/** Whether it is what macOS adds to an archive. */
export const isMacLitter = (path: string): boolean => /(?:^|\/)(?:__MACOSX\/|\._[^/]*$|\.DS_Store$)/.test(path);
