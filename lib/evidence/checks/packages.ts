// A monorepo's package is reached by its name from any folder, or by entering its own. Runs of both sorts meet here.

import { baseName, contains, inProject, isAbsolute, resolve } from '../paths';
import type { Known } from '../state';
import { packageFilter, type Reach } from './planned';

/** `web`, `@shop/web` and `./apps/web` are taken for one package, and `@admin/web` for another than `@shop/web`. */
function isSamePackage(one: string, other: string): boolean {
  const spelledAlike = one.includes('/') && other.includes('/') && one.startsWith('@') === other.startsWith('@');
  return spelledAlike ? resolve('.', one) === resolve('.', other) : baseName(one) === baseName(other);
}

/** The folder on a path that is named as the package is. A transcript seldom shows where a package really lies. */
function homeOn(path: string, name: string): string | undefined {
  const at = `/${path}/`.indexOf(`/${baseName(name)}/`);
  // `apps/web/src/api` is part of another package than `api`.
  return at < 0 || (!isAbsolute(path) && /\/(?:src|tests?)\//.test(path.slice(0, at)))
    ? undefined
    : path.slice(0, at + baseName(name).length);
}

/** The folder that stands for a package in a run's paths, if the run stays within that package. */
function homeOf({ package: own, dir, targets }: Reach, name: string): string | undefined {
  if (own !== undefined) return isSamePackage(own, name) ? dir : undefined;
  const home = homeOn(targets[0] ?? dir, name);
  return home !== undefined && targets.every((target) => contains(home, target)) ? home : undefined;
}

/** Another checkout has packages of the same names. */
const isSameCheckout = (one: string, other: string): boolean =>
  (!isAbsolute(one) && !isAbsolute(other)) || contains(one, other) || contains(other, one);

const moved = (path: string, from: string, to: string): string =>
  contains(from, path) ? resolve(to, inProject(path, from)) : path;

/** A run's paths start at `to` instead of `from`, and its package is no longer among its filters. */
function rehomed(known: Known, from: string, to: string): Known {
  const own = known.reach.package;
  const move = (reach: Reach): Reach => ({
    ...reach,
    dir: contains(from, reach.dir) ? moved(reach.dir, from, to) : to,
    targets: reach.targets.map((target) => moved(target, from, to)).filter((target) => target !== to),
    filters: reach.filters.filter((filter) => own === undefined || filter !== packageFilter(own)),
  });
  return { ...known, reach: move(known.reach), parts: known.parts.map(move) };
}

/** Two runs within one package, in the earlier one's terms. Undefined for any other two. */
export function inOnePackage(run: Known, old: Known): [run: Known, old: Known] | undefined {
  const name = run.reach.package ?? old.reach.package;
  if (name === undefined) return undefined;
  const [from, to] = [homeOf(run.reach, name), homeOf(old.reach, name)];
  if (from === undefined || to === undefined || !isSameCheckout(from, to)) return undefined;
  return [rehomed(run, from, to), rehomed(old, to, to)];
}

/** Turbo's `--filter '*'` runs every package of a workspace from any folder in it. Undefined for any other run. */
export function overWorkspace(run: Known, old: Known): Known | undefined {
  const all = packageFilter('*');
  const { dir, filters } = run.reach;
  if (!run.key.startsWith('turbo ') || !filters.includes(all) || !contains(old.reach.dir, dir)) return undefined;
  return { ...run, reach: { ...run.reach, dir: old.reach.dir, filters: filters.filter((filter) => filter !== all) } };
}

/** A run that names its package, moved to the folder that these files show for it. Any other run stays as it is. */
export function placedAmong(run: Known, files: readonly string[]): Known | undefined {
  const { package: name, dir } = run.reach;
  if (name === undefined) return run;
  const home = files.map((file) => homeOn(file, name)).find((one) => one && isSameCheckout(one, dir));
  return home === undefined ? undefined : rehomed(run, dir, home);
}

/** A file's path as a run that names its package would have it. */
export function asSeenBy({ package: name, dir }: Reach, path: string): string {
  const home = name && homeOn(path, name);
  return !home || !isSameCheckout(home, dir) ? path : moved(path, home, dir);
}
