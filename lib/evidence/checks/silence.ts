import { blindSpot, fills, isInWindow } from '../output/views';
import { visible } from '../tools/rules';
import { TRANSLATED_TROUBLE } from '../tools/translated';
import { dropsGoPasses, goFailureLine } from './go-filters';
import type { Planned } from './planned';
import type { Said } from './said';

/** Words of trouble, except as part of a file's name or a flag. */
const TROUBLE =
  /(?<![\w/.=-])(?:errors?|ERRORS?|\w{0,30}Error|ERR!|fatal|FAIL(?:ED)?|[Ff]ailed|panic|Traceback|Exception|Killed|Terminated|Segmentation fault|Abort(?:ed| trap)|Bus error|Illegal instruction|FATAL|[Cc]annot|[Cc]ould not|not found|No such|denied|[Uu]sage:|[Uu]nknown|[Ii]nvalid|[Uu]nable|[Uu]nhandled|[Uu]ncaught)(?![\w/-]|\.\w)|^\S+\.\w+[:(]\d+|^ +at \S.*:\d+/;
/** A line of the list of options that a tool prints after a slip, which may be all that `tail` leaves. */
const OPTION_HELP = /^ {1,8}--?[a-zA-Z][\w-]*(?: \S+){0,4} {2,}[a-zA-Z]|^Report bugs to /;
const HARMLESS =
  /^ *\d* \| |\b(?:0|[Nn]o) (?:errors?|failed)|^\s*(?:[>$] |npm (?:warn|notice)|go: downloading)|\bwarning\b|-W(?:no-)?error/;

const hasTrouble = ({ view, habits }: Said, from = 0): boolean =>
  view.lines.slice(from).some((whole) => {
    const line = whole.slice(0, 400);
    const troubled = habits.onlyComplaint?.test(line) ?? (TROUBLE.test(line) || TRANSLATED_TROUBLE.test(line));
    return (troubled || OPTION_HELP.test(line)) && !HARMLESS.test(line);
  });

/** These run a compiler, and add a line of their own after its errors. */
export const DRIVERS = /^(?:make|ninja|cmake|meson-build)$/;

const WARNS = /\bwarn(?:ing)?\b/i;

/** A pointer into quoted source, the foot of a box or the end of a diff. */
const ENDS_DIAGNOSTIC = /^(?:\| *)?~*\^[~^]*$|^╵$|^\\ No newline at end of file$/;

/** Diagnostics run over many lines, so a window full of lines that the reader does not know may be the end of one. */
function mayEndDiagnostic({ view, tool, expansion, habits }: Said): boolean {
  const full = view.filters.some((filter) => filter.is === 'tail' && fills(view, filter.lines));
  if (!full) return false;
  if (view.others.length > 0) {
    const lines = view.lines.filter((_line, at) => isInWindow(view, at)).map(visible);
    return lines.some((line) => ENDS_DIAGNOSTIC.test(line)) && !lines.some((line) => WARNS.test(line));
  }
  // A driver's own line may be followed by one on leaving a folder.
  if (DRIVERS.test(tool ?? '')) return view.lines.every((line) => line.includes(': Leaving directory'));
  if (!habits.endsOnFailure || view.lines.every((line) => line.trim() === '')) return true;
  const strange = view.lines.filter((line) => line.trim() !== '' && !HARMLESS.test(line.slice(0, 400)));
  return expansion ? strange.some((line) => /^[\s+@-]|https?:/.test(line)) : strange.length > 0;
}

/** A count or a file's name, the report of `time`, and what a harness, uv or Yarn says around the tool. */
const CHATTER =
  /^(?:(?:(?:Check|Listing|Compiling|Fixing) )?\S+$|Shell cwd was reset |(?:real|user|sys)\s+[\d.m]+s?$|.* [\d.]+s user [\d.]+s system |(?:Un)?[Ii]nstalled \d+ packages? in |yarn run v|Done in )/;

/** A tool that passes in silence has as many ways to fail as it has messages, and not all hold a word of trouble. */
function saysMore({ view, tool, expansion }: Said): boolean {
  if (expansion || view.others.length > 0 || DRIVERS.test(tool ?? '')) return false;
  const lines = view.lines.map(visible).filter((line) => line !== '');
  return !lines.some((line) => WARNS.test(line)) && lines.some((line) => !HARMLESS.test(line) && !CHATTER.test(line));
}

/** A formatter's diff has no last word to show that it failed. */
const mayEndInDiff = ({ view, kind, reading }: Said): boolean =>
  kind === 'lint' && !reading && view.lines.some((line, at) => /^[+-](?![+-])/.test(line) && isInWindow(view, at));

/** A script may go on to a tool that no reader knows, and a compiler's error may be in words that its reader does not. */
function goesOnToTrouble({ via }: Planned, said: Said): boolean {
  const { reading, view, kind } = said;
  const mayGoOn = reading?.partial && view.others.length === 0 && (via === 'script' || kind === 'build');
  return Boolean(mayGoOn) && hasTrouble(said, reading!.lines.at(-1)! + 1);
}

/** Why a view without a failure does not show a pass, or undefined if it does. The check is known to have finished. */
export function doubtAboutSilence(planned: Planned, said: Said): string | undefined {
  const { view, reading, habits } = said;
  const passesDropped = dropsGoPasses(planned, said);
  if (reading && reading.verdict !== 'passed' && !passesDropped) return 'only part of it is on view';
  if (said.crashed) return 'its output ends in a crash or a kill';
  if (view.errors === 'lost') return 'its errors were sent elsewhere';
  // A linter's count need not be its very last line, but is never far from it.
  const least = reading ? 2 : 3;
  const endShows =
    (!reading || habits.silentOnSuccess) &&
    view.filters.some((filter) => filter.is === 'tail' && filter.lines >= least) &&
    view.lines.some((line, at) => /^\S/.test(line) && isInWindow(view, at)) &&
    !mayEndInDiff(said);
  const blind = blindSpot(view, {
    failureSample: habits.failureSample,
    failureLine: goFailureLine(planned, said),
    endsOnFailure: endShows || habits.endsOnFailure,
    silentOnSuccess: habits.silentOnSuccess,
  });
  if (blind) return blind;
  if (said.shared)
    return said.shared.allPassed && !hasTrouble(said) ? undefined : 'what is on view could be another check’s';
  if (reading?.verdict === 'passed')
    return goesOnToTrouble(planned, said) ? 'something that looks like an error follows its pass' : undefined;
  if (said.digested) return 'rtk’s digest does not show how it ended';
  // With only its passing lines filtered out, nothing at all is left.
  if (view.lines.length === 0 && view.filters.some((filter) => filter.is === 'grep' && filter.inverted))
    return undefined;
  if (passesDropped && !hasTrouble(said)) return undefined;
  if (!said.silent) return 'it printed no verdict';
  if (mayEndDiagnostic(said)) return '`tail` may have left only the end of an error';
  if (hasTrouble(said) && !said.amongChecks) return 'it printed something that looks like an error';
  return saysMore(said) ? 'it printed something, where a pass prints nothing' : undefined;
}
