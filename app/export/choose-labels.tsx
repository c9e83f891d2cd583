import type { ReactElement } from 'react';
import type { Plan } from '@/lib/datasets/eval-set/plan';
import { groupBy } from '@/lib/labels';
import { ABOUT } from '@/lib/mechanisms/about';
import { grouped } from '@/lib/model/text';
import { MECHANISM_IDS } from '@/lib/model/words';
import { Field } from '../components/kit';
import { useAnyModelLabel } from '../hooks/use-labels';
import { setQuery, useQuery } from '../hooks/use-query';
import styles from './export.module.css';

export function ChooseLabels({ everything }: { everything: Plan }): ReactElement {
  const query = useQuery();
  const without = query.get('without')?.split(',') ?? [];
  const anyModel = useAnyModelLabel();
  const byMechanism = groupBy([...everything.planned, ...everything.imported], ({ mechanism }) => mechanism);
  const toggle = (id: string): void =>
    setQuery({
      without: (without.includes(id) ? without.filter((other) => other !== id) : [...without, id]).join(','),
    });
  return (
    <fieldset className={styles.group}>
      <legend>Labels</legend>
      {!byMechanism.size && <p className="muted">None is settled yet.</p>}
      {MECHANISM_IDS.filter((id) => byMechanism.has(id)).map((id) => (
        <Field
          key={id}
          inline
          label={
            <>
              {ABOUT[id].name} <span className="muted">{grouped(byMechanism.get(id)!.length)}</span>
            </>
          }
        >
          <input type="checkbox" checked={!without.includes(id)} onChange={() => toggle(id)} />
        </Field>
      ))}
      {anyModel && (
        <Field inline label="Also models' labels" help="Where no person has given one. They stay marked as a model's.">
          <input
            type="checkbox"
            checked={query.has('models')}
            onChange={({ target }) => setQuery({ models: target.checked ? 'yes' : undefined })}
          />
        </Field>
      )}
    </fieldset>
  );
}
