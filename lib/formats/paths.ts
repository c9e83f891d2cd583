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

/** Kimi Code gives each agent of a run a folder: `agents/main/` and `agents/agent-0/`. */
export const KIMI_SUBAGENT = /(?<=(?:^|\/)agents\/)(agent-[\w-]{1,80})(?=\/wire\.jsonl$)/;

/** Grok Build keeps a subagent's file as it keeps a run's, so any of these may be one. */
const GROK_RUN = /(?:^|\/)([0-9a-f-]{36})\/updates\.jsonl$/;

/** The id in the name of a subagent's file of Claude Code's or Qwen Code's. Only such a file may lie loose among runs. */
export const looseSubagentIdOf = (path: string): string | undefined =>
  /^agent-([\w-]+)\.jsonl$/.exec(nameOf(plainPath(path)))?.[1];

/** The id in the path of a subagent's file. */
export function subagentIdOf(path: string): string | undefined {
  const plain = plainPath(path);
  return (
    looseSubagentIdOf(path) ?? (GEMINI_SUBAGENT.exec(plain) ?? KIMI_SUBAGENT.exec(plain) ?? GROK_RUN.exec(plain))?.[1]
  );
}

/** Whether it is one of the numbered files that hold an OpenHands run, an event each. */
export const isEventFile = (path: string): boolean => /^event-\d+-[\w-]+\.json$/.test(plainPath(nameOf(path)));

/**
 * Cline, Grok Build and VS Code keep a second, poorer copy of a run beside it, and SQLite keeps a log and its index beside a
 * database. These are the parts in which the two files' paths differ.
 */
const SPARES = [
  [/(?<=^|\/)ui_messages\.json$/, 'api_conversation_history.json'],
  [/\.compaction\.json$/, '.messages.json'],
  [/(?<=^|\/)chat_history\.jsonl$/, 'updates.jsonl'],
  [/(?<=^|\/)GitHub\.copilot-chat\/transcripts\/(?=[\w-]{1,80}\.jsonl$)/, 'chatSessions/'],
  [/\.json$(?<=(?:^|\/)chatSessions\/[\w-]{1,80}\.json)/, '.jsonl'],
  [/(?<=\.(?:db|sqlite3?))-(?:wal|shm)$/, ''],
] as const;

/** The path of the better file, if this one is such a copy. */
export function betterCopyOf(path: string): string | undefined {
  const found = SPARES.find(([spare]) => spare.test(path));
  return found && path.replace(found[0], found[1]);
}

/** The paths of the ATIF files that this one may continue, or be a subagent's of. */
export function continuedPaths(path: string): string[] {
  const name = nameOf(path);
  const continued = /^(.+)\.cont-\d+\.json$/.exec(name)?.[1];
  const stem = name.lastIndexOf('trajectory.');
  const trajectory = stem >= 0 && name.endsWith('.json') ? `${name.slice(0, stem)}trajectory` : undefined;
  return [trajectory, continued].flatMap((start) => (start === undefined ? [] : [`${folderOf(path)}${start}.json`]));
}

/** Whether it is a long output that Claude Code saved beside a run. These can be huge, and are never read. */
export const isSavedOutput = (path: string): boolean => path.includes('/tool-results/') && path.endsWith('.txt');

const DATA_ENDING = /\.(?:(?:nd|ld)?json[a-z]*|traj|atif|logs?|te?xt|(?:std)?out|output|stream|dat|data|bak)$/i;

/** Claude Code keeps copies of the files that it edits under names such as `1a2b@v2`. */
const OTHER_ENDING = /(?:\.[a-z]{1,6}|@v\d{1,6})$/i;

/** Whether its name ends as `.md` and `.go` do, and not in a word that a run may be saved under. */
export function isNamedAsOther(path: string): boolean {
  const plain = plainPath(path);
  return OTHER_ENDING.test(plain) && !DATA_ENDING.test(plain) && !nameOf(plain).includes('.json');
}

/** Whether it is what macOS adds to an archive. */
export const isMacLitter = (path: string): boolean => /(?:^|\/)(?:__MACOSX\/|\._[^/]*$|\.DS_Store$)/.test(path);
