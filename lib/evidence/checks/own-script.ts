// A script that the agent wrote often prints its failure and exits 0 all the same.

const OWN_FAILURE =
  /^Traceback |\b(?:FAIL(?:ED|URE)?|[Ff]ail(?:ed|s|ure)|BUG|[Bb]ug|error occurred|ERROR|Error|\w{1,30}Error|[Ee]xception|MISMATCH|[Mm]ismatch|WRONG|[Ww]rong|[Rr]eproduced|[Ii]ncorrect(?:ly)?)\b|[❌✗✘]/;
const AS_MEANT =
  /^\W{0,4}(?:PASS|OK|SUCCESS|Success)|[✓✔✅]|[Ee]xpected (?:\w{0,30}Error|error|exception)|[Cc]orrectly (?:raise|reject|fail)|as expected|NOT REPRODUCED|[Nn]ot reproduced|\b[Nn]o (?:\w{0,30}[Ee]rror|exception|bug)|\b0 failed|\bfixed\b|\bprevious[ -]code\b/;

/** Lines that are a failure and can hardly be anything else. */
export const REPORTS_FAILURE =
  /^\s{0,8}(?:[❌✗✘] |(?:ERROR|Failed|MISMATCH|WRONG)\b|BUG:|(?:Test|Case) ?\w{0,20}:? FAILED\b|AssertionError\b|An error occurred)|: FAIL(?:ED)?(?: - |$)/;

export const mayShowFailure = (line: string): boolean =>
  OWN_FAILURE.test(line.slice(0, 400)) && !AS_MEANT.test(line.slice(0, 400));
