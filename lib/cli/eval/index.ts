import { InvalidArgumentError, Option, type Command } from 'commander';
import { MECHANISM_IDS, type MechanismId } from '../../model/words';
import { wholeNumber } from '../flags';

export interface EvalFlags {
  json?: boolean;
  predictions?: string;
  settings?: string;
  split?: string;
  mechanism?: MechanismId;
  minPrecision?: number;
  minRecall?: number;
  maxRegressions?: number;
  weighted?: boolean;
}

function share(value: string): number {
  const number = /^(?:\d+(?:\.\d*)?|\.\d+)%?$/.test(value)
    ? Number.parseFloat(value) / (value.endsWith('%') ? 100 : 1)
    : NaN;
  if (number <= 1) return number;
  throw new InvalidArgumentError('Give a share from 0 to 1, such as 0.8 or 80%.');
}

export function addEvalCommand(program: Command): void {
  program
    .command('eval')
    .description("score this engine, or another detector's predictions, against an exported eval set")
    .argument('<set>', 'an eval set in JSON Lines; - is stdin')
    .option('--json', 'print one JSON object')
    .option('--predictions <file>', 'JSON Lines of {"id":"…","fire":true}, to score in place of this engine')
    .addOption(
      new Option(
        '--settings <file>',
        'settings to replay with (default: those that each example was made with)',
      ).conflicts('predictions'),
    )
    .option('--split <name>', 'score only dev or test')
    .addOption(new Option('--mechanism <id>', 'score only this mechanism').choices(MECHANISM_IDS))
    .option('--min-precision <share>', 'exit 1 below this precision', share)
    .option('--min-recall <share>', 'exit 1 below this recall', share)
    .option('--max-regressions <number>', 'exit 1 with more regressions than this', wholeNumber(0))
    .option('--weighted', 'hold the figures weighted by sampling to the thresholds, not the raw ones')
    .action(async (set: string, flags: EvalFlags) => (await import('./evaluate')).evaluate(set, flags));
}
