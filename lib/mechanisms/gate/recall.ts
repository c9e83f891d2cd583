import { countBelow, groupBy } from '../../model/lists';
import { projectOf } from '../../model/project';
import type { Passage, Recalled } from '../mechanism';
import { subjectWords } from './subject-words';

/** One project's passages, oldest first, and for each word the positions of those that hold it. */
interface Shelf {
  passages: Passage[];
  times: number[];
  /** How many subject words each has. */
  sizes: number[];
  holders: Map<string, number[]>;
  /** For scoring one prompt, by position. They are all zero between prompts. */
  weights: Float64Array;
  counts: Uint16Array;
}

const MOST_RECALLED = 3;
const FEWEST_WORDS = 3;
/** The part of a prompt's weight, in rare words, that a passage must share. */
const LEAST_SHARE = 0.4;
/** A longer prompt is judged as if it had only this many words, or no passage could ever cover enough of it. */
const LONG_PROMPT = 20;
/** A prompt opens with its subject. The rest of a plan or a log shares enough words with something by chance. */
const MOST_WORDS = 40;
/** An earlier prompt with this part of its own words in the new one only says it again, as a template does. */
const ECHO = 0.8;
/** A common word counts for its latest holders only, or the work would grow with the square of a project's size. */
const MOST_HOLDERS = 500;

function shelve(passages: readonly Passage[]): Shelf {
  const dated = passages
    .map((passage) => ({ passage, time: Date.parse(passage.at ?? '') }))
    .filter(({ time }) => !Number.isNaN(time))
    .sort((a, b) => a.time - b.time || (a.passage.text < b.passage.text ? -1 : 1));
  const [weights, counts] = [new Float64Array(dated.length), new Uint16Array(dated.length)];
  const shelf: Shelf = { passages: [], times: [], sizes: [], holders: new Map(), weights, counts };
  const seen = new Set<string>();
  for (const { passage, time } of dated) {
    if (seen.has(passage.text)) continue;
    seen.add(passage.text);
    const words = subjectWords(passage.text);
    for (const word of words) {
      if (!shelf.holders.has(word)) shelf.holders.set(word, []);
      shelf.holders.get(word)!.push(shelf.passages.length);
    }
    shelf.passages.push(passage);
    shelf.times.push(time);
    shelf.sizes.push(words.length);
  }
  return shelf;
}

/** A history by project. Each is shelved when it is first asked for. */
const libraries = new WeakMap<readonly Passage[], Map<string | undefined, Passage[] | Shelf>>();

function byProject(history: readonly Passage[]): Map<string | undefined, Passage[]> {
  // A caller's own passages may name a worktree.
  const folders = new Set(history.map(({ project }) => project));
  const projects = new Map([...folders].map((folder) => [folder, projectOf(folder)]));
  return groupBy(history, ({ project }) => projects.get(project));
}

function shelfOf(history: readonly Passage[], project: string): Shelf {
  if (!libraries.has(history)) libraries.set(history, byProject(history));
  const library = libraries.get(history)!;
  const key = projectOf(project);
  const held = library.get(key) ?? [];
  const shelf = Array.isArray(held) ? shelve(held) : held;
  library.set(key, shelf);
  return shelf;
}

/**
 * The passages from before `since` that share most of a prompt's rare words, best first. Rarity is counted among those
 * passages alone, so that adding later transcripts changes nothing.
 */
export function recall(history: readonly Passage[], project: string, since: string, prompt: string): Recalled[] {
  const { passages, times, sizes, holders, weights, counts } = shelfOf(history, project);
  const earlier = countBelow(times, Date.parse(since));
  if (earlier === 0) return [];
  const words = subjectWords(prompt.slice(0, 4000)).slice(0, MOST_WORDS);
  const hits: number[] = [];
  let whole = 0;
  for (const word of words) {
    const holding = holders.get(word) ?? [];
    const held = countBelow(holding, earlier);
    const weight = Math.log(1 + earlier / Math.max(1, held));
    whole += weight;
    for (let next = Math.max(0, held - MOST_HOLDERS); next < held; next++) {
      const at = holding[next]!;
      if (counts[at]!++ === 0) hits.push(at);
      weights[at]! += weight;
    }
  }
  const needed = LEAST_SHARE * whole * Math.min(1, LONG_PROMPT / words.length);
  const best: number[] = [];
  for (const at of hits) {
    if (counts[at]! < FEWEST_WORDS || weights[at]! < needed) continue;
    if (counts[at]! >= ECHO * Math.min(sizes[at]!, MOST_WORDS) && passages[at]!.speaker === 'user') continue;
    const place = best.findLastIndex((other) => (weights[other]! - weights[at]! || other - at) > 0) + 1;
    if (place === MOST_RECALLED || prompt.includes(passages[at]!.text)) continue;
    best.splice(place, 0, at);
    best.length = Math.min(best.length, MOST_RECALLED);
  }
  for (const at of hits) weights[at] = counts[at] = 0;
  const holds = (holding: readonly number[] = [], at: number): boolean => holding[countBelow(holding, at)] === at;
  return best.map((at) => ({ passage: passages[at]!, words: words.filter((word) => holds(holders.get(word), at)) }));
}
