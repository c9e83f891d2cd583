import type { Call, Dialect, Part } from '../dialects';

/** The calls that the model makes, in one agent's own terms. Paths are whole. */
export interface Tools {
  shell(command: string): Call;
  read(path: string): Call;
  write(path: string, text: string): Call;
  edit(path: string, before: string, after: string): Call;
  /** Runs a command that the agent must cut off within seconds. */
  impatient?(command: string): Call;
  /** Asks for a command in a way that is turned down. */
  refused?(command: string): Call;
  background?: {
    start(command: string): Call;
    /** Lets five seconds pass, and looks at the latest job if the agent can. */
    wait(request: string): Call | Call[];
  };
  subagent?: { start(brief: string): Call; end(report: string): Part };
  /** Where a plain reply does not end a run. */
  finish?(reply: string): Call;
}

/** How to run an agent without a person, against a model at `url`. */
export interface Agent {
  dialect: Dialect;
  tools: Tools;
  /** It prints its events as JSON Lines. With `again`, it goes on with the last run. */
  args(prompt: string, again: boolean): string[];
  /** It cannot go on with a run unless a person is there. */
  onePrompt?: true;
  /** Nor can its first stop be turned down, so the last prompt starts a second run. */
  startsAnew?: true;
  /** What it prints is its replies or a log of bare messages, and no format of its own. */
  printsMessages?: true;
  env(url: string): Record<string, string>;
  /** Under the temporary HOME. `hooks` is JSON: the user's own, which install must keep. */
  files?(url: string, hooks: string): Record<string, string>;
  /** The arguments of a command to run first. */
  prepare?(url: string): string[];
  /** Its transcripts: a folder under HOME and the names in it, or a command that prints one, given the events. */
  saved?: { folder: string; names: RegExp } | ((printed: string) => string[]);
  /** Its database, from HOME, and the tables that hold its runs. */
  database?: { path: string; tables: string[] };
}

export const KEY = 'not-a-key';
export const DESCRIPTION = 'A step of the script';

export const PAUSE = 'node -e "setTimeout(() => {}, 5000)"';

export const lastMatch = (text: string, pattern: RegExp): string => [...text.matchAll(pattern)].at(-1)![1]!;
