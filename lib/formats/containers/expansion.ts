import { grouped } from '../../model/text';
import { LIMITS, MB, Unreadable } from '../limits';

/** Counts what comes out of one dropped file, through every layer of packing. */
export interface Expansion {
  packed: number;
  expanded: number;
}

export class TooMuchExpansion extends Unreadable {
  constructor() {
    const { expansionRatio, freeExpansionBytes } = LIMITS;
    super(`It expands past the limit: more than ${freeExpansionBytes / MB} MB and ${expansionRatio} times its size.`);
  }
}

export function checkExpansion({ packed, expanded }: Expansion): void {
  if (expanded > LIMITS.freeExpansionBytes && expanded > packed * LIMITS.expansionRatio) throw new TooMuchExpansion();
}

export function checkMembers(count: number): void {
  if (count <= LIMITS.archiveMembers) return;
  throw new Unreadable(`It holds more than the limit of ${grouped(LIMITS.archiveMembers)} files.`);
}
