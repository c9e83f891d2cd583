import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { benchHook } from './hook';
import { FLOOR, measure, median, peersIn, scan, scanWithPlan, type Cost, type Input, type Program } from './programs';
import { MB, writeWorkload, type Workload } from './workload';

interface Options {
  scale: number;
  runs: number;
  peers?: string;
  cli: string;
  tenfold?: boolean;
}

const TARGET = { ratio: 1.1, growth: 11, megabytes: 400 };

const against = (value: number, target: number): string => `target ${target}: ${value <= target ? 'met' : 'MISSED'}`;

/** The programs take turns, so that a busy spell of the machine costs them alike. Returns the cost of `scan`. */
function compare(
  title: string,
  programs: Program[],
  input: Input,
  runs: number,
  scratch: string,
): Cost & { ratio: number } {
  const rounds = Array.from({ length: runs }, () => programs.map((program) => measure(program, input, scratch)));
  const costs = programs.map((_, index) => {
    const own = rounds.map((round) => round[index]!);
    const peaks = own.flatMap(({ peakMegabytes }) => peakMegabytes ?? []);
    const cpuSeconds = median(own.map((cost) => cost.cpuSeconds));
    return {
      seconds: median(own.map((cost) => cost.seconds))!,
      cpuSeconds,
      peakMegabytes: peaks.length ? Math.max(...peaks) : undefined,
    };
  });
  const bytes = input.files.reduce((sum, path) => sum + statSync(path).size, 0);
  const row = (name: string, ...cells: (string | undefined)[]): void =>
    console.log(`  ${name.padEnd(22)}${cells.map((cell = '-') => cell.padStart(10)).join('')}`);
  console.log(
    `${title}: ${Math.round(bytes / MB)} MB in ${input.files.length === 1 ? 'one file' : `${input.files.length} files`}`,
  );
  row('', 'seconds', 'x floor', 'CPU s', 'peak MB');
  costs.forEach(({ seconds, cpuSeconds, peakMegabytes }, index) => {
    const ratio = seconds / costs[0]!.seconds;
    row(programs[index]!.name, seconds.toFixed(2), ratio.toFixed(2), cpuSeconds?.toFixed(2), peakMegabytes?.toFixed(0));
  });
  programs.forEach(({ name }, index) => {
    if (name.startsWith('scan'))
      console.log(`  memory of ${name}, ${against(costs[index]!.peakMegabytes!, TARGET.megabytes)}`);
  });
  return { ...costs[1]!, ratio: costs[1]!.seconds / costs[0]!.seconds };
}

function benchFolder(folder: string, options: Options, scratch: string): void {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  const files = paths.filter((path) => statSync(path).isFile());
  compare(folder, [FLOOR, scan(options.cli, false)], { folder, files }, options.runs, scratch);
}

function benchGenerated({ scale, runs, peers, cli, tenfold }: Options, scratch: string): void {
  function on(title: string, workload: Workload, others: Program[] = []): ReturnType<typeof compare> {
    const folder = join(scratch, 'workload');
    const input = { folder, files: writeWorkload(folder, workload) };
    const cost = compare(title, [FLOOR, scan(cli, true), ...others], input, runs, scratch);
    rmSync(folder, { recursive: true });
    return cost;
  }
  const archive = (times: number): Workload => ({ megabytes: 1000 * times, files: Math.ceil(2000 * times) });

  const main = on('An archive', archive(scale), peersIn(peers && resolve(peers), scratch));
  console.log(`  time of scan over the floor, ${against(main.ratio, TARGET.ratio)}\n`);
  const other = on(tenfold ? 'Ten times as much' : 'A tenth as much', archive(tenfold ? scale * 10 : scale / 10));
  const growth = tenfold ? other.seconds / main.seconds : main.seconds / other.seconds;
  console.log(`  ten times the input takes ${growth.toFixed(1)} times as long, ${against(growth, TARGET.growth)}\n`);
  on('One huge file', { megabytes: 1000 * scale, files: 1 });
  console.log();
  on('One huge, dense file', { megabytes: 1000 * scale, files: 1, dense: true }, [scanWithPlan(cli, scratch)]);
  console.log();
  on('One 50 MB line', { megabytes: 51, files: 1, lineMegabytes: 50 });
  console.log();
  benchHook(cli, scratch);
}

new Command('npm run bench -- scan')
  .description('Times scan beside the floor: reading the same bytes and parsing each line, on one thread.')
  .argument('[folder]', 'measures these transcripts in place of generated ones')
  .option('--scale <gigabytes>', 'the size of the generated workloads', Number, 1)
  .option('--runs <number>', 'times are the median of this many runs', Number, 3)
  .option('--tenfold', 'measures growth on ten times the input, and not on a tenth of it')
  .option('--peers <folder>', 'where ccusage and agent-session-parser are installed')
  .option('--cli <file>', 'the build to measure', join(import.meta.dirname, '../../dist/doubletake.cjs'))
  .action((folder: string | undefined, options: Options, command: Command) => {
    if (!(options.scale > 0 && options.runs >= 1)) command.error('--scale and --runs take numbers above zero.');
    const given = folder && resolve(process.env.INIT_CWD ?? '', folder);
    if (given && !statSync(given, { throwIfNoEntry: false })?.isDirectory())
      command.error(`${folder}: No such folder.`);
    console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
    const scratch = mkdtempSync(join(tmpdir(), 'doubletake-bench-'));
    try {
      if (given) benchFolder(given, options, scratch);
      else benchGenerated(options, scratch);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  })
  .parse();
