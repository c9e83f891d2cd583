import { pack, unpack } from '../../model/packed-list';
import { recentValues } from '../../model/recent';
import type { Built } from './build';
import { withEvents } from './rows';
import type { Example } from './schema';

/** An example whose events are compressed. They are most of it, and as objects they take several times their text. */
export interface PackedBuilt {
  /** Its example has no events. */
  built: Built;
  events: Uint8Array;
}

export function packBuilt({ example, ...rest }: Built): PackedBuilt {
  return { built: { ...rest, example: withEvents(example, []) }, events: pack(example.input.events) };
}

const unpackEvents = recentValues(1, unpack<Example['input']['events']>);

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
