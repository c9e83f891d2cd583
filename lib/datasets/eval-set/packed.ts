import { pack, unpack } from '../../model/packed-list';
import type { Built } from './build';
import type { Example } from './schema';

/** An example whose events are compressed. They are most of it, and as objects they take several times their text. */
export interface PackedBuilt {
  /** Its example has no events. */
  built: Built;
  events: Uint8Array;
}

export function packBuilt({ example, ...rest }: Built): PackedBuilt {
  const built = { ...rest, example: { ...example, input: { ...example.input, events: [] } } };
  return { built, events: pack(example.input.events) };
}

/** The events are unpacked each time that they are read, and never kept. */
export function lazilyUnpacked({ built, events }: PackedBuilt): Built {
  const input = {
    ...built.example.input,
    get events(): Example['input']['events'] {
      return unpack(events);
    },
  };
  return { ...built, example: { ...built.example, input } };
}
