import { hashToUnit } from '../../model/hash';
import { contentWords, wordsOf } from '../words';
import { BUNDLED_LENSES } from './bundled';

/** One row of a lens CSV. */
export interface LensQuestion {
  lens: string;
  question: string;
  /** It may be asked of a thought that matches nothing. */
  universal?: boolean;
}

/** Lenses rank, for ties, by their first row. */
export type LensSet = readonly LensQuestion[];

export type LensScore = {
  lens: string;
  score: number;
  /** Words of the thought that are in the lens's name, and in its questions. */
  nameWords: string[];
  questionWords: string[];
};

export type LensSelection = {
  lens: string;
  question: string;
  /** Every lens that scored, best first. Empty when a hash of the thought picked the question. */
  scores: LensScore[];
};

const NAME_POINTS = 3;

interface Lens {
  name: string;
  rank: number;
  questions: { text: string; words: string[] }[];
}

/** From a word to the lenses that hold it, so that a thought costs one look-up a word. */
type Index = Map<string, { lens: Lens; place: 'nameWords' | 'questionWords' }[]>;

const indexes = new WeakMap<LensSet, Index>();

function indexOf(set: LensSet): Index {
  const known = indexes.get(set);
  if (known) return known;
  const lenses = new Map<string, Lens>();
  for (const { lens: name, question } of set) {
    const lens = lenses.get(name) ?? { name, rank: lenses.size, questions: [] };
    lens.questions.push({ text: question, words: contentWords(question) });
    lenses.set(name, lens);
  }
  const index: Index = new Map();
  for (const lens of lenses.values()) {
    const places = { nameWords: wordsOf(lens.name), questionWords: lens.questions.flatMap(({ words }) => words) };
    for (const place of ['nameWords', 'questionWords'] as const) {
      for (const word of new Set(places[place])) {
        if (!index.has(word)) index.set(word, []);
        index.get(word)!.push({ lens, place });
      }
    }
  }
  indexes.set(set, index);
  return index;
}

function universalQuestion(words: string[], set: LensSet): LensSelection {
  const marked = set.filter(({ universal }) => universal);
  const pool = marked.length > 0 ? marked : set;
  const { lens, question } = pool[Math.floor(hashToUnit(...words) * pool.length)]!;
  return { lens, question, scores: [] };
}

/** One lens and one question for a thought, by its words alone. The same thought always gets the same answer. */
export function selectLens(thought: string, lenses: LensSet = BUNDLED_LENSES): LensSelection {
  if (lenses.length === 0) throw new Error('There are no lenses to select from.');
  const index = indexOf(lenses);
  const words = wordsOf(thought);
  const held = new Set<string>();
  const scores: LensScore[] = [];
  let best: Lens | undefined;
  let top = 0;
  for (const word of words) {
    const holders = index.get(word);
    if (!holders || held.has(word)) continue;
    held.add(word);
    for (const { lens, place } of holders) {
      const entry = (scores[lens.rank] ??= { lens: lens.name, score: 0, nameWords: [], questionWords: [] });
      entry.score += place === 'nameWords' ? NAME_POINTS : 1;
      (place === 'nameWords' ? entry.nameWords : entry.questionWords).push(word);
      if (best && (entry.score < top || (entry.score === top && lens.rank >= best.rank))) continue;
      best = lens;
      top = entry.score;
    }
  }
  if (!best) return universalQuestion(words, lenses);
  const matches = best.questions.map((question) => question.words.filter((word) => held.has(word)).length);
  const question = best.questions[matches.indexOf(matches.reduce((a, b) => Math.max(a, b)))]!.text;
  return { lens: best.name, question, scores: scores.filter(Boolean).sort((a, b) => b.score - a.score) };
}

/** The answer of the REST route and the MCP tool. */
export function inspectThought(thought: string, lenses?: LensSet): { label: string; metathought: string }[] {
  const { lens, question } = selectLens(thought, lenses);
  return [{ label: lens, metathought: question }];
}
