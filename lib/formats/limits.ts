export const MB = 1024 * 1024;

/** docs/files.md states these. */
export const LIMITS = {
  /** One line, one item of a top-level array or one whole document. */
  valueBytes: 256 * MB,
  /** A longer string in a transcript loses its middle as it is read, before it counts towards `valueBytes`. */
  stringBytes: 8 * MB,
  nesting: 1000,
  /** Expanded bytes for each compressed byte, counted once `freeExpansionBytes` have come out. */
  expansionRatio: 500,
  freeExpansionBytes: 256 * MB,
  containerDepth: 4,
  archiveMembers: 500_000,
  /** Messages, or parts of messages, in one database. */
  tableRows: 10_000_000,
  /** Characters kept of one output or message: a quarter from its start and the rest from its end. */
  textLength: 200_000,
  /** Characters of records that are held back, in case some that belong before them come later. */
  heldCharacters: 32_000_000,
  /** Reading gives up after this many lines that are not JSON, once the transcript has begun. */
  brokenInARow: 50_000,
  /** Problems listed for one transcript. Further ones are counted. */
  problems: 100,
} as const;

/** A fault of the file and not of the program. Its message is a sentence for the user. */
export class Unreadable extends Error {}
