import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { Chance } from './chance';
import { Transcript } from './transcript';

export const MB = 1_000_000;

export interface Workload {
  megabytes: number;
  files: number;
  seed?: number;
  /** The first file gets one line this long. */
  lineMegabytes?: number;
  /** Over twice the calls and stops to a megabyte, which is near to the densest real transcripts. */
  dense?: boolean;
  /** After its first stop the agent works on to the end, so that nearly all of a file is one turn. */
  unattended?: boolean;
}

const FILES_IN_PROJECT = 100;

/** Writes Claude Code runs of uneven sizes under `folder/projects/`, and returns their paths. */
export function writeWorkload(folder: string, workload: Workload): string[] {
  const { megabytes, files, seed = 1, lineMegabytes = 0, dense, unattended } = workload;
  const chance = new Chance(seed);
  const weights = Array.from({ length: files }, () => chance.size(650, 1000));
  let weightLeft = weights.reduce((sum, weight) => sum + weight, 0);
  let bytesLeft = megabytes * MB;
  return weights.map((weight, index) => {
    const cwd = `/home/dev/shop-${Math.floor(index / FILES_IN_PROJECT)}`;
    const transcript = new Transcript(chance, cwd, dense);
    const project = join(folder, 'projects', cwd.replaceAll('/', '-'));
    const path = join(project, `${transcript.id}.jsonl`);
    mkdirSync(project, { recursive: true });
    const file = openSync(path, 'w');
    let written = writeSync(file, transcript.turn(index === 0 ? lineMegabytes * MB : 0));
    while (written < (bytesLeft * weight) / weightLeft)
      written += writeSync(file, unattended ? transcript.goOn() : transcript.turn());
    closeSync(file);
    bytesLeft -= written;
    weightLeft -= weight;
    return path;
  });
}
