import { Command } from 'commander';
import { writeWorkload, type Workload } from './workload';

new Command('npx tsx scripts/bench/generate.ts')
  .description('Writes made-up Claude Code transcripts with the record mix and sizes of real ones.')
  .argument('<folder>')
  .option('--megabytes <number>', 'in all', Number, 100)
  .option('--files <number>', 'how many', Number, 200)
  .option('--seed <number>', 'the same seed gives the same bytes', Number, 1)
  .option('--line-megabytes <number>', 'gives the first file one line this long', Number, 0)
  .option('--dense', 'over twice the calls and stops to a megabyte')
  .option('--unattended', 'nearly all of a file is one turn')
  .action((folder: string, workload: Workload) => {
    console.log(`Wrote ${writeWorkload(folder, workload).length} files under ${folder}.`);
  })
  .parse();
