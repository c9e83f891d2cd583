import { joined } from '../../model/lists';
import { pack, unpack } from '../../model/packed-list';
import { recentValues } from '../../model/recent';
import type { Built } from './build';
import { inPieces, withEvents } from './rows';
import type { Example } from './schema';

/** An example whose events are compressed. They are most of it, and as objects they take several times their text. */
export interface PackedBuilt {
  /** Its example has no events. */
  built: Built;
  events: Uint8Array[];
}

type Events = Example['input']['events'];

/** By its first event. The examples of one turn share most of their events, and so most of their pieces. */
const lastPiece = new WeakMap<object, { events: Events; piece: Uint8Array }>();

function pieceOf(events: Events): Uint8Array {
  const last = lastPiece.get(events[0]!);
  if (last?.events.length === events.length && last.events.every((event, at) => event === events[at]))
    return last.piece;
  const piece = pack(events);
  lastPiece.set(events[0]!, { events, piece });
  return piece;
}

export function packBuilt({ example, ...rest }: Built): PackedBuilt {
  return {
    built: { ...rest, example: withEvents(example, []) },
    events: inPieces(example.input.events).map(pieceOf),
  };
}

const unpackEvents = recentValues(1, (pieces: Uint8Array[]) => joined(pieces.map(unpack<Events>)));

/** Its events are unpacked when they are read, and kept only until another example's are. */
export function lazilyUnpacked({ built, events }: PackedBuilt): Built {
  const input = {
    ...built.example.input,
    get events(): Events {
      return unpackEvents(events);
    },
  };
  return { ...built, example: { ...built.example, input } };
}
