import { groupBy } from '../model/lists';
import { pack, unpack } from '../model/packed-list';
import type { Question } from '../model/question';

// A gigabyte of transcripts raises some 200,000 questions, of which one run's budget covers a few thousand. Until the
// plan has counted them, they wait compressed.

/** Plain data, and cheap to send between threads. */
export type PackedQuestions = Uint8Array[];

type Wording = Pick<Question, 'mechanism' | 'topic' | 'ask'>;

/** Few wordings are put to many states, so each stands once, and is named by its place. */
interface Piece {
  wordings: Wording[];
  states: { state: Question['state']; asked: [id: string, moment: string, wording: number][] }[];
}

const STATES_A_PIECE = 128;

export class QuestionPacker {
  private readonly pieces: PackedQuestions = [];
  private readonly places = new Map<string, number>();
  private piece: Piece = { wordings: [], states: [] };

  /** Questions that were given one object as their state stay together. */
  add(questions: readonly Question[]): void {
    for (const [state, about] of groupBy(questions, (question) => question.state)) {
      this.piece.states.push({ state, asked: about.map((one) => [one.id, one.moment, this.placeOf(one)]) });
      if (this.piece.states.length >= STATES_A_PIECE) this.cut();
    }
  }

  finish(): PackedQuestions {
    if (this.piece.states.length > 0) this.cut();
    return this.pieces;
  }

  private placeOf({ mechanism, topic, ask }: Question): number {
    const wording = { mechanism, topic, ask };
    const key = JSON.stringify(wording);
    if (!this.places.has(key)) this.places.set(key, this.piece.wordings.push(wording) - 1);
    return this.places.get(key)!;
  }

  private cut(): void {
    this.pieces.push(pack(this.piece));
    this.piece = { wordings: [], states: [] };
    this.places.clear();
  }
}

/** The questions about each state in turn, from one piece. */
export function questionsIn(piece: PackedQuestions[number]): Question[][] {
  const { wordings, states } = unpack<Piece>(piece);
  return states.map(({ state, asked }) =>
    asked.map(([id, moment, place]) => ({ id, moment, state, ...wordings[place]! })),
  );
}
