// Under Maven, Gradle and dotnet a failed test's home is its module, written as `:cart`, `:libs:cart` or `:Cart.Tests`.

import { baseName } from '../paths';
import type { Reach } from './planned';

export const isJvm = ({ name }: Reach): boolean => /^(?:mvn|gradle) /.test(name);

const lastPart = (module: string): string => baseName(module.replaceAll(':', '/').replace(/\/$/, ''));

/** A module's folder often leaves out the start of its name: `shop-cart` lies in `cart`. */
function isModule(aim: string, module: string): boolean {
  const [given, name] = [lastPart(aim), lastPart(module)];
  return given === name || name.endsWith(`-${given}`) || given.endsWith(`-${name}`);
}

/** Maven takes a list, in which `!cart` leaves a module out. */
export function aimedAtModule({ targets }: Reach, module: string): boolean {
  const aims = targets.flatMap((target) => target.split(','));
  const [without, within] = [aims.filter((aim) => /^[!-]/.test(aim)), aims.filter((aim) => !/^[!-]/.test(aim))];
  if (without.some((aim) => isModule(aim.slice(1), module))) return false;
  return within.length === 0 || within.some((aim) => isModule(aim, module));
}

/** Gradle prints a display name in place of a class's or a method's own, and no filter can be held against that. */
export function withoutDisplayNames(test: string): string | undefined {
  const parts = test.split(' > ');
  const shown = parts.findIndex((part) => /^[^(]* /.test(part) && !part.startsWith('['));
  return shown < 0 ? undefined : parts.slice(0, shown).join(' ');
}
