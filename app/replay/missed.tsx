import { useState, type ReactElement } from 'react';
import { ABOUT } from '@/lib/mechanisms/about';
import { targetId } from '@/lib/model/target';
import { MECHANISM_IDS, type MechanismId } from '@/lib/model/words';
import { giveLabels } from '@/lib/workspace/labelling';
import type { Row } from '@/lib/workspace/outline';
import { Button, Kbd } from '../components/kit';
import { useKeys } from '../hooks/use-keys';
import { useOwnLabel } from '../hooks/use-labels';

/** The mechanism likeliest to be meant at this kind of moment comes first. */
function candidates(row: Row): MechanismId[] {
  const fitting = MECHANISM_IDS.filter((id) =>
    id === 'hand-back' || id === 'calibration' ? row.type === 'stop' : id === 'lens' || row.type !== 'stop',
  );
  const likeliest = row.type === 'stop' ? 'hand-back' : row.type === 'call' || row.type === 'prompt' ? 'gate' : 'lens';
  return [...new Set([likeliest, ...fitting] as const)].filter(
    (id) => !row.fires.some((fire) => fire.mechanism === id),
  );
}

/** Marks the moment at the cursor as one where a mechanism should have fired. */
export function Missed({ transcriptId, row }: { transcriptId: string; row: Row }): ReactElement | null {
  const [picked, setPicked] = useState<MechanismId>();
  const options = candidates(row);
  const mechanism = options.find((id) => id === picked) ?? options[0];
  const target = { moment: row.moment, mechanism: mechanism ?? 'hand-back', subject: '' };
  const marked = useOwnLabel(targetId(target), null)?.verdict === 'missed';
  const toggle = (): void =>
    giveLabels([{ ...target, transcriptId, verdict: marked ? null : 'missed', fire: null, sawHindsight: true }]);
  useKeys({ m: mechanism && toggle });
  if (!mechanism) return null;
  return (
    <div className="row">
      <select
        aria-label="The mechanism that should have fired"
        value={mechanism}
        onChange={(event) => setPicked(event.target.value as MechanismId)}
      >
        {options.map((id) => (
          <option key={id} value={id}>
            {ABOUT[id].name}
          </option>
        ))}
      </select>
      <Button
        aria-pressed={marked}
        aria-label="Missed here"
        title="It should have fired at the cursor"
        onClick={toggle}
      >
        <Kbd>M</Kbd> Missed here
      </Button>
    </div>
  );
}
