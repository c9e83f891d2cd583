import { expect, it } from 'vitest';
import { drawSchema } from '../model/records';
import { APPROVAL_REVIEWER } from '../model/transcript';
import { auditQueue, fireRates, makeDraw, recallOf, wasAudited } from '.';
import { rows } from './testing/rows';
import { RECALL_CASES, simulateRecall } from './testing/simulate';

function population() {
  const world = rows();
  for (let at = 0; at < 10; at++) world.stop(`f${at}`, 'failed');
  for (let at = 0; at < 80; at++) world.stop(`q${at}`, 'quiet');
  for (let at = 0; at < 8; at++) world.fire(`h${at}`);
  const draw = (size: number, seed = 'seed') => {
    world.draws.push(makeDraw(world.study(), { size, seed, reviewer: 'ana', now: world.draws.length })!);
    return world.draws.at(-1)!;
  };
  return { ...world, draw };
}

it('draws by weight, by seed and whatever the order of the rows', () => {
  const world = population();
  const draw = drawSchema.parse(world.draw(10));
  expect(draw.strata).toMatchObject([
    { name: 'failed', population: 10, drawn: 5 },
    { name: 'quiet', population: 80, drawn: 5 },
  ]);
  expect(draw.items.slice(0, 2).map(({ probability }) => probability)).toEqual([5 / 10, 5 / 80]);
  const again = (seed: string) =>
    makeDraw(
      { ...world.study(), stops: world.stops.toReversed(), draws: [] },
      { size: 10, seed, reviewer: 'ana', now: 0 },
    );
  expect(again('seed')).toEqual(draw);
  expect(again('other')!.items).not.toEqual(draw.items);
});

it('never deals a stop twice, and ends when all are dealt', () => {
  const world = population();
  const moments = [world.draw(50), world.draw(500)].flatMap(({ items }) => items.map(({ moment }) => moment));
  expect([moments.length, new Set(moments).size]).toEqual([90, 90]);
  expect(world.draw(5)).toBeUndefined();
});

it('draws no quiet stop of an approval review, and keeps those that a stored draw holds', () => {
  const world = rows();
  world.transcript('review', { agent: APPROVAL_REVIEWER });
  const [work, ruling, afterFailure] = [world.stop('work'), world.stop('review'), world.stop('review', 'failed')];
  const request = { size: 9, seed: 'seed', reviewer: 'ana', now: 0 };
  const dealt = () => auditQueue(world).map(({ stop }) => stop);

  world.draws.push(makeDraw(world.study(), request)!);
  expect(dealt()).toEqual([afterFailure, work]);
  expect(recallOf(world.study()).outside).toEqual([]);
  expect(fireRates(world.study(), []).stops).toBe(2);
  const fireAt = ({ transcriptId, moment }) => ({ transcriptId, moment });
  const { all } = fireRates(world.study(), [work, ruling, afterFailure].map(fireAt));
  expect(all).toEqual({ fires: [work, afterFailure].map(fireAt), per100Stops: 100 });

  world.draws[0] = makeDraw({ ...world.study(), infos: new Map(), draws: [] }, request)!;
  world.label(ruling, 'clean', { drawId: world.draws[0].id });
  expect(dealt()).toContain(ruling);
  expect(recallOf(world.study()).clean).toEqual([ruling]);
});

it('weighs each miss by its stratum, and leaves out picks by hand', () => {
  const world = population();
  expect(recallOf(world.study()).lacking).toMatch(/No audit/);
  const { id: drawId } = world.draw(10);
  const queue = auditQueue(world).map(({ stop }) => stop);
  const [failed, quiet] = ['failed', 'quiet'].map((name) => queue.filter(({ stratum }) => stratum === name));
  failed.forEach((stop, at) => world.label(stop, at < 2 ? 'missed' : 'clean', { drawId }));
  expect(recallOf(world.study()).lacking).toMatch(/quiet/);
  quiet.slice(0, 4).forEach((stop, at) => world.label(stop, at < 1 ? 'missed' : 'clean', { drawId }));
  world.label(quiet[4], 'missed');
  expect(wasAudited(world.study().labels, quiet[4].moment)).toBe(false);
  expect(recallOf(world.study()).lacking).toMatch(/No hand-back/);
  world.fires.slice(0, 4).forEach((fire, at) => world.label(fire, at < 3 ? 'catch' : 'harmless'));
  const later = world.stop('new');
  world.fire('new');

  const recall = recallOf(world.study());
  expect([recall.catches?.value, recall.misses?.value]).toEqual([8 * (3 / 4), 10 * (2 / 5) + 80 * (1 / 4)]);
  expect(recall).toMatchObject({ estimate: { value: 6 / 30 }, handPicked: [quiet[4]], outside: [later] });
});

it('does not claim a perfect recall from a few clean stops, and counts a catch that stops firing as a miss', () => {
  const world = population();
  world.draw(10);
  for (const { stop, drawId } of auditQueue(world)) world.label(stop, 'clean', { drawId });
  for (const fire of world.fires) world.label(fire, 'catch');
  const { estimate } = recallOf(world.study());
  expect(estimate).toMatchObject({ value: 1, high: 1 });
  expect(estimate!.low).toBeLessThan(0.3);
  world.fires.length = 6;
  expect(recallOf(world.study()).estimate?.value).toBe(6 / 8);
});

it.each(Object.entries(RECALL_CASES).slice(2))('estimates misses without bias from %s', (_name, given) => {
  const { misses, meanMisses, coverage } = simulateRecall(given, 100);
  expect(Math.abs(meanMisses / misses - 1)).toBeLessThan(0.1);
  expect(coverage).toBeGreaterThan(0.92);
});
