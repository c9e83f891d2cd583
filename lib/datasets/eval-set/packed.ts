import { inRuns, joined } from '../../model/lists';
import { pack, unpack } from '../../model/packed-list';
import { recentValues } from '../../model/recent';
import type { Built } from './build';
import { withEvents } from './rows';
import type { Example } from './schema';

/** An example whose events are compressed. They are most of it, and as objects they take several times their text. */
export interface PackedBuilt {
  /** Its example has no events. */
  built: Built;
  events: Uint8Array[];
}

/** A very long turn as one text would take many times its size to pack. */
const EVENTS_A_PIECE = 256;

export function packBuilt({ example, ...rest }: Built): PackedBuilt {
  return {
    built: { ...rest, example: withEvents(example, []) },
    events: inRuns(example.input.events, () => 1, EVENTS_A_PIECE).map(pack),
  };
}

const unpackEvents = recentValues(1, (pieces: Uint8Array[]) => joined(pieces.map(unpack<Example['input']['events']>)));

/** Its events are unpacked when they are read, and kept only until another example's are. */
export function lazilyUnpacked({ built, events }: PackedBuilt): Built {
  const input = {
    ...built.example.input,
    get events(): Example['input']['events'] {
      return unpackEvents(events);
    },
  };
  return { ...built, example: { ...built.example, input } };
}
