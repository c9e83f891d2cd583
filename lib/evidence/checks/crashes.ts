// A tool's reader knows only that tool's words, so what it says must give way to a crash that ends the same output.

import { blindSpot } from '../output/views';
import type { Step } from '../shell/plan';
import { crashAtEnd } from '../tools/crash';
import type { Said } from './said';

export function weighCrash(said: Said, step: Step): Said {
  const { view, reading } = said;
  const printsLast = view.others.every(({ id, background }) => id < step.id && !background);
  if (!printsLast || (reading && reading.verdict !== 'passed')) return said;
  const crash = crashAtEnd(view.lines);
  if (!crash || crash.kind === 'traceback') return said;
  // The last lines may be an earlier step's errors, which some harnesses put after all the rest.
  const surelyOwn =
    view.from === 0 && view.others.length === 0 && !blindSpot({ ...view, cut: false }, { endsOnFailure: true });
  return surelyOwn && crash.kind !== 'killed'
    ? { ...said, reading: crash.reading, general: true, crashed: true }
    : { ...said, reading: undefined, crashed: true };
}
