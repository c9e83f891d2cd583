import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export interface Input {
  folder: string;
  files: string[];
}

export interface Program {
  name: string;
  command(input: Input): string[];
  /** Throws unless what it printed shows that it did the work. */
  verify?(output: string, input: Input): void;
}

export interface Cost {
  seconds: number;
  cpuSeconds?: number;
  peakMegabytes?: number;
}

const here = (name: string): string => join(import.meta.dirname, name);
const NODE = [process.execPath, '--import', pathToFileURL(here('usage.mjs')).href];
const PEERS = { ccusage: '20.0.24', 'agent-session-parser': '0.1.0' };

export const FLOOR: Program = { name: 'floor', command: () => [...NODE, here('floor.mjs')] };

export function scan(cli: string, generated: boolean, flags: string[] = []): Program {
  return {
    name: 'scan',
    command: ({ folder }) => [...NODE, cli, 'scan', '--json', ...flags, folder],
    verify(output, { files }) {
      let lines = 0;
      const bytes = readFileSync(output);
      for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) lines++;
      if (generated ? lines !== files.length : lines === 0)
        throw new Error(`scan gave ${lines} transcripts for ${files.length} files.`);
    },
  };
}

/** Without `--send`, it works out what it would ask a model and calls none. */
export function scanWithPlan(cli: string, scratch: string): Program {
  const flags = ['--provider', 'ollama', '--cache', join(scratch, 'answers.jsonl')];
  return { ...scan(cli, true, flags), name: 'scan with a plan' };
}

/** The peers that are installed in `folder`. They are not dependencies of the project. */
export function peersIn(folder: string | undefined, scratch: string): Program[] {
  const install = Object.entries(PEERS).map(([name, version]) => `${name}@${version}`);
  const has = (name: keyof typeof PEERS): boolean => {
    const manifest = join(folder ?? '', 'node_modules', name, 'package.json');
    return (
      folder !== undefined && existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === PEERS[name]
    );
  };
  const peers: Program[] = [];
  if (has('agent-session-parser')) {
    peers.push({ name: 'agent-session-parser', command: () => [...NODE, here('session-parser.mjs'), folder!] });
  }
  // ccusage looks for settings and transcripts under HOME, and for prices online, so it gets neither.
  if (has('ccusage') && spawnSync('unshare', ['-rn', 'true']).status === 0) {
    const home = mkdtempSync(join(scratch, 'home-'));
    const program = [
      process.execPath,
      join(folder!, 'node_modules/ccusage/src/cli.js'),
      'claude',
      'session',
      '--offline',
      '--json',
    ];
    const command = (input: Input): string[] => [
      'unshare',
      '-rn',
      'env',
      '-i',
      `HOME=${home}`,
      `CLAUDE_CONFIG_DIR=${input.folder}`,
      ...program,
    ];
    const verify = (output: string): void => {
      if (!/"totalTokens": ?[1-9]/.test(readFileSync(output, 'utf8'))) throw new Error('ccusage counted no tokens.');
    };
    peers.push({ name: 'ccusage', command, verify });
  }
  if (peers.length < install.length) {
    console.log(`For peers: npm install --prefix DIR ${install.join(' ')}, then --peers DIR. ccusage needs unshare.\n`);
  }
  return peers;
}

/** One run in a process of its own, start-up included. Its output goes to a file. */
export function measure(program: Program, input: Input, scratch: string): Cost {
  const [executable, ...words] = program.command(input);
  const outputPath = join(scratch, 'output');
  const output = openSync(outputPath, 'w');
  // Extra certificates add to every start of Node, which would flatter ratios on small inputs.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const start = performance.now();
  const run = spawnSync(executable!, words, {
    env,
    input: input.files.join('\n'),
    stdio: ['pipe', output, 'pipe', 'pipe'],
  });
  const seconds = (performance.now() - start) / 1000;
  closeSync(output);
  if (run.status !== 0) throw new Error(`${program.name} failed: ${String(run.stderr).slice(-2000)}`);
  program.verify?.(outputPath, input);
  return { seconds, ...JSON.parse(String(run.output[3]) || '{}') };
}

export function median(values: (number | undefined)[]): number | undefined {
  return values.toSorted((a = 0, b = 0) => a - b)[values.length >> 1];
}
