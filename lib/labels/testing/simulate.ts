import { hash } from '../../model/hash';
import type { Label } from '../../model/records';
import type { FireRow, StopRow } from '../../model/summary';
import { auditQueue, makeDraw, recallOf, shuffled, type Estimate } from '..';
import { clusteredShare, wilson } from '../interval';
import { rows, seeded } from './rows';

// `npx tsx scripts/simulate.ts` prints these at full size, for docs/statistics.md.

const holds = ({ low, high }: Estimate, truth: number) => low <= truth && truth <= high;

export interface PrecisionCase {
  truth: number;
  families: number;
  /** Fires in the largest family. Most have far fewer. */
  largest: number;
  /** The chance that a family's fires all go one way. */
  alike: number;
}

export function simulatePrecision({ truth, families, largest, alike }: PrecisionCase, runs: number) {
  const random = seeded(`precision ${truth} ${families} ${largest} ${alike}`);
  let [covered, naive, width] = [0, 0, 0];
  for (let run = 0; run < runs; run++) {
    const trials = Array.from({ length: families }, (_, family) => {
      const [together, way] = [random() < alike, random() < truth];
      const length = Math.ceil(largest * random() ** 3);
      return Array.from({ length }, () => ({ family: String(family), hit: together ? way : random() < truth }));
    }).flat();
    const share = clusteredShare(trials)!;
    covered += Number(holds(share, truth));
    naive += Number(holds(wilson(share.value, trials.length), truth));
    width += share.high - share.low;
  }
  return { coverage: covered / runs, ignoringFamilies: naive / runs, width: width / runs };
}

export interface RecallCase {
  /** For each draw: how many stops, and how many of them get a verdict. */
  draws: [size: number, judged: number][];
  /** Half of the transcripts come after the first draw, and they miss twice as often. */
  grows?: boolean;
  /** Every real miss in a tenth of the transcripts is marked by hand first. */
  handPicks?: boolean;
}

const STRATA = [
  ['failed', 0.1, 0.3],
  ['unread', 0.25, 0.15],
  ['edited', 0.55, 0.04],
  ['quiet', 1, 0.01],
] as const;

/** One population of 80 transcripts, audited again and again with other seeds. 40 of its fires are labelled. */
export function simulateRecall({ draws, grows, handPicks }: RecallCase, runs: number) {
  const random = seeded('population');
  const world = rows();
  const truly = new Set<string>();
  for (let id = 0; id < 80; id++) {
    world.transcript(String(id));
    const sloppy = (random() < 0.25 ? 2.5 : 0.5) * (grows && id >= 40 ? 2 : 1);
    const useful = random() < 0.5 ? 0.85 : 0.35;
    for (let left = Math.ceil(16 * random()); left > 0; left--) {
      const place = random();
      const [stratum, , rate] = STRATA.find(([, upTo]) => place < upTo)!;
      const fires = random() < 0.12;
      const { moment } = fires ? world.fire(String(id)) : world.stop(String(id), stratum);
      if (random() < (fires ? useful : rate * sloppy)) truly.add(moment);
    }
  }
  const catches = world.fires.filter(({ moment }) => truly.has(moment)).length;
  const [misses, truth] = [truly.size - catches, catches / truly.size];
  const fired = new Set(world.fires.map(({ moment }) => moment));
  const early = (row: { transcriptId: string }) => Number(row.transcriptId) < 40;

  function label(row: FireRow | StopRow, drawId?: string) {
    const fire = 'claim' in row ? { reason: row.reason, message: '', claim: row.claim } : null;
    const verdict = truly.has(row.moment) ? (fire ? 'catch' : 'missed') : fire ? 'noise' : 'clean';
    const { transcriptId, moment } = row;
    const own = { id: hash(moment, drawId ?? ''), reviewer: 'ana', at: '', source: 'human', note: '', subject: '' };
    world.labels.push({ ...own, transcriptId, moment, mechanism: 'hand-back', verdict, fire, drawId } as Label);
  }

  let [covered, sum, missed, width] = [0, 0, 0, 0];
  for (let run = 0; run < runs; run++) {
    world.labels.length = world.draws.length = 0;
    for (const fire of shuffled(world.fires, `run ${run}`).slice(0, 40)) label(fire);
    const pickable = ({ moment, transcriptId }: StopRow) =>
      truly.has(moment) && !fired.has(moment) && transcriptId.endsWith('0');
    if (handPicks) for (const stop of world.stops.filter(pickable)) label(stop);
    for (const [at, [size, judged]] of draws.entries()) {
      const seen =
        grows && at === 0 ? { ...world, fires: world.fires.filter(early), stops: world.stops.filter(early) } : world;
      const draw = makeDraw(
        { ...seen, infos: new Map() },
        { size, seed: `run ${run} ${at}`, reviewer: 'ana', now: at },
      )!;
      world.draws.push(draw);
      const dealt = auditQueue(world).filter(({ drawId }) => drawId === draw.id);
      for (const { stop } of dealt.slice(0, judged)) label(stop, draw.id);
    }
    const recall = recallOf(world.study());
    covered += Number(holds(recall.estimate!, truth));
    sum += recall.estimate!.value;
    missed += recall.misses!.value;
    width += recall.estimate!.high - recall.estimate!.low;
  }
  return { truth, mean: sum / runs, misses, meanMisses: missed / runs, coverage: covered / runs, width: width / runs };
}

export const PRECISION_CASES: Record<string, PrecisionCase> = {
  '5 fires from 5 families': { truth: 0.7, families: 5, largest: 1, alike: 0 },
  '4 families, strongly clustered': { truth: 0.7, families: 4, largest: 12, alike: 0.7 },
  '15 families, clustered': { truth: 0.5, families: 15, largest: 12, alike: 0.5 },
  '15 families, clustered, rare noise': { truth: 0.95, families: 15, largest: 12, alike: 0.5 },
  '60 families, clustered': { truth: 0.7, families: 60, largest: 12, alike: 0.5 },
  '60 families, clustered, rare noise': { truth: 0.95, families: 60, largest: 12, alike: 0.5 },
  '60 families, independent': { truth: 0.7, families: 60, largest: 12, alike: 0 },
};

export const RECALL_CASES: Record<string, RecallCase> = {
  'one draw of 20': { draws: [[20, 20]] },
  'one draw of 150': { draws: [[150, 150]] },
  'a draw of 150 left at 50, after picks by hand': { draws: [[150, 50]], handPicks: true },
  'two half-done draws, with transcripts added between': {
    draws: [
      [80, 40],
      [80, 40],
    ],
    grows: true,
  },
};
