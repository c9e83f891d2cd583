// Cargo names a failed test's home by the flags that would run it again, such as `-p cart --test totals`.

import { baseName } from '../paths';
import type { Reach } from './planned';

const TARGET_FLAG = /^--(?:lib|bins?|doc|test|example|bench)(?: |$)/;
const HOME = /^(?:-p (?<crate>\S+) )?(?<target>.*)/;

export function withoutTargetFlags(reach: Reach): Reach {
  return { ...reach, filters: reach.filters.filter((filter) => !TARGET_FLAG.test(filter)) };
}

/** A crate's folder often leaves out the start of its name: `shop-cart` lies in `crates/cart`. */
function isCrate(aim: string, crate: string, isFolder: boolean): boolean {
  const [given, name] = [baseName(aim), crate].map((text) => text.replaceAll('_', '-'));
  return given === name || (isFolder && name!.endsWith(`-${given}`));
}

/** Going by the folder above its `src` or `tests`, since a transcript seldom shows where a crate lies. */
export function liesInCrate(file: string, crate: string): boolean {
  const folder = /(?:^|\/)([^/]+)\/(?:src|tests|examples|benches)\//.exec(file)?.[1];
  return folder !== undefined && isCrate(folder, crate, true);
}

const BESIDE_SOURCE = /(?:^|\/)(?:tests|examples|benches)\//;

/** One of a crate's tests, examples or benchmarks, which no other crate can use. */
export const isBesideSource = (file: string): boolean =>
  file.endsWith('.rs') && BESIDE_SOURCE.test(file) && !/(?:^|\/)src\//.test(file);

/** Whether a run of Cargo takes in such a file. At the project's root, no folder tells whose it is. */
export function takesInBesideSource({ kind, targets }: Reach, file: string): boolean {
  const isRoots = /^(?:tests|examples|benches)\//.test(file);
  return kind !== 'build' && (isRoots || targets.length === 0 || targets.some((crate) => liesInCrate(file, crate)));
}

export function aimedAtTarget({ dir, targets, filters }: Reach, home: string): boolean {
  const { crate, target = '' } = HOME.exec(home)!.groups!;
  const flags = filters.filter((filter) => TARGET_FLAG.test(filter));
  const inCrate = !crate || targets.length === 0 || targets.some((aim) => isCrate(aim, crate, aim === dir));
  const chosen = flags.length === 0 || flags.includes(target) || (flags.includes('--bins') && /^--bin /.test(target));
  return inCrate && chosen && !filters.includes(`--exclude ${crate}`);
}
