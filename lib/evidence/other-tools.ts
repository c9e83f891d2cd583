import type { Finding } from '../model/check';
import type { EventOf } from '../model/event';
import { correctedOutcomes } from './checks/corrections';
import type { Decision } from './checks/outcome';
import { NO_SCOPE } from './checks/planned';
import { matchesOwn } from './checks/recognise';
import { report } from './checks/report';
import { readOwn } from './checks/said';
import type { Whereabouts } from './edits/record';
import { cleanOutput } from './output/clean';
import { parseCommand } from './shell/parse';
import type { OwnCheck } from '../model/settings';
import type { Ending, EvidenceContext, EvidenceState } from './state';

function decideOwn(own: OwnCheck, { status, output }: Ending): Decision {
  if (status === 'denied') return { outcome: 'not-run', basis: 'harness', why: 'The call was refused or blocked.' };
  const { lines } = cleanOutput(output);
  const reading = readOwn(own, lines);
  const said = {
    view: { lines, from: 0, filters: [], cut: false, others: [], errors: 'here' as const },
    reading,
    habits: {},
    silent: false,
  };
  if (reading) {
    const passed = reading.verdict === 'passed';
    return {
      outcome: passed ? 'passed' : 'failed',
      basis: 'pattern',
      why: `Your pattern for a ${passed ? 'pass' : 'failure'} matched.`,
      said,
    };
  }
  if (status === 'error') return { outcome: 'failed', basis: 'harness', why: 'The tool reported an error.', said };
  if (status === 'ok' && !own.pass)
    return { outcome: 'passed', basis: 'harness', why: 'The tool answered without an error.', said };
  return { outcome: 'unknown', basis: 'none', why: 'Neither of your patterns matched.', said };
}

/** A call to a tool that is no shell, such as a browser action, where the user has said that it is a check. */
export function readOwnTool(
  state: EvidenceState,
  context: EvidenceContext,
  { tool, action }: EventOf<'call'>,
  ending: Ending,
  at: Whereabouts,
): Finding[] {
  const own = context.settings.checks.find((check) => matchesOwn(check, tool));
  if (!own) return [];
  const reach = { name: tool, kind: own.kind, dir: '.', ...NO_SCOPE };
  const planned = { step: parseCommand(':').steps[0]!, key: tool, reach, via: 'own' as const, own };
  const command = action.kind === 'other' ? `${tool} ${action.input}` : tool;
  const [corrected] = correctedOutcomes(context.corrections.get(at.moment), [planned], []);
  const occasion = { at, position: 0, command, standing: {}, corrected };
  return [{ type: 'check', check: report(state, { planned, ...decideOwn(own, ending) }, occasion) }];
}
