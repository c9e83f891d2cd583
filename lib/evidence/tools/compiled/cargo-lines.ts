// The lines with which Cargo opens and closes a build, whatever its subcommand.

import { anyOf } from '../rules';

/** What Cargo prints as a build begins or goes on. */
export const PROGRESS =
  /^(?:(?:Compiling|Checking|Documenting|Downloaded) [\w-]+ v\d|Blocking waiting for file lock|Updating \S+ index|Locking \d+ package|Downloading crates)/;
export const FINISHED_BUILD = /^Finished (?:`[\w-]+` profile|dev|release|test|bench) \[.*\] target\(s\) in /;
export const BUILD_FAILED = /^error: (?:could not compile `|aborting due to |failed to run custom build command)/;
export const NOT_THERE =
  /^error: (?:could not find `Cargo\.toml`|no such (?:sub)?command|package ID specification|no \w+ targets? (?:named|found))/;
export const MISUSED = /^error: (?:unexpected argument|'cargo-\w+' is not installed|manifest path .* does not exist)/;
/** Cargo would not begin a build. */
export const REFUSED = anyOf([NOT_THERE, MISUSED]);

/** With this flag it prints none of them but the failures. */
export const isQuiet = (argv: readonly string[]): boolean => argv.some((arg) => arg === '-q' || arg === '--quiet');
