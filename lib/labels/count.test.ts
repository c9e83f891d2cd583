import fc from 'fast-check';
import { expect, it } from 'vitest';
import { disagreements, indexLabels } from '.';
import { counterOf } from './count';
import { rows } from './testing/rows';

it('counts as a fresh count would, while labels come and are taken back', () => {
  const step = fc.tuple(fc.nat(3), fc.constantFrom('ana', 'bo'), fc.constantFrom('catch', 'noise', 'back'));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      const { fire, fires, label, labels } = rows();
      for (const name of 'abcd') fire(name);
      const count = counterOf((some) => disagreements(some, fires));
      for (const [at, reviewer, verdict] of steps) {
        if (verdict === 'back') labels.pop();
        else label(fires[at], verdict, { reviewer });
        const index = indexLabels([...labels]);
        expect(count(index)).toBe(disagreements(index, fires).length);
      }
    }),
    { seed: 1 },
  );
});

it('looks again only at the target that was labelled', () => {
  const { fire, label, labels } = rows();
  const [first, second] = [fire('a'), fire('b')];
  const shown = [];
  const count = counterOf((some) => (shown.push([...some.keys()]), [...some.values()]));
  label(first, 'catch');
  expect(count(indexLabels(labels))).toBe(1);
  label(second, 'catch');
  expect(count(indexLabels(labels))).toBe(2);
  expect(shown).toEqual([[first.id], [second.id]]);
});
