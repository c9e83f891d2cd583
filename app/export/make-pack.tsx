import { Package } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { choosePack, type PackChoice, type PackSelection } from '@/lib/datasets/teams/choose';
import { plural } from '@/lib/model/text';
import { makePack } from '@/lib/workspace/sets/teams';
import { download } from '../components/download';
import { Button, Field, Panel } from '../components/kit';
import { useTask, type Task } from '../components/tasks';
import { useUnsettled } from '../components/steady-rows';
import { byteSize } from '../start/byte-size';
import { useStudy } from '../hooks/use-study';
import styles from './export.module.css';

const FIRES: Record<PackChoice['fires'], string> = {
  queue: 'The whole review queue',
  labelled: 'Labelled ones, for a second opinion',
  unlabelled: 'Unlabelled ones, to share the work',
};

function contentsOf({ fireIds, stops, transcriptIds }: PackSelection): string {
  if (!transcriptIds.length) return 'There are no such fires.';
  return `${plural(fireIds.length, 'fire')}${stops ? ` and ${plural(stops, 'stop')}` : ''} in ${plural(transcriptIds.length, 'transcript')}`;
}

export function MakePack(): ReactElement {
  const study = useStudy();
  const unsettled = useUnsettled();
  const [name, setName] = useState('');
  const [fires, setFires] = useState<PackChoice['fires']>('queue');
  const [most, setMost] = useState('');
  const [audit, setAudit] = useState(true);
  const selection = useMemo(
    () => choosePack(study, { fires, audit, most: Number(most) >= 1 ? Math.floor(Number(most)) : undefined }),
    [study, fires, audit, most],
  );
  const { busy, status, run } = useTask('make-pack');

  const work: Task['work'] = async (options) => {
    const file = await makePack(name.trim() || 'Review', selection, options);
    download(file.name, file);
    return `Saved ${file.name} (${byteSize(file.size)}) to your downloads.`;
  };

  return (
    <Panel
      title="Make a review pack"
      description="Transcripts and a queue for a colleague, without anyone's verdicts. They drop it on their own Doubletake. It holds whole files, and is not redacted."
    >
      <div className={styles.form}>
        <Field label="Fires">
          <select value={fires} onChange={({ target }) => setFires(target.value as PackChoice['fires'])}>
            {Object.entries(FIRES).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </Field>
        <Field label="At most">
          <input
            type="number"
            min={1}
            placeholder="All"
            value={most}
            onChange={({ target }) => setMost(target.value)}
          />
        </Field>
      </div>
      <Field label="Name of the pack">
        <input placeholder="Review" maxLength={80} value={name} onChange={({ target }) => setName(target.value)} />
      </Field>
      {study.draws.length > 0 && (
        <Field inline label="With the audit's stops">
          <input type="checkbox" checked={audit} onChange={({ target }) => setAudit(target.checked)} />
        </Field>
      )}
      <div className="row">
        <Button
          disabled={busy || unsettled || !selection.transcriptIds.length}
          onClick={() => run({ name: 'Packing', work })}
        >
          <Package /> Download the pack
        </Button>
        <span className="muted">{unsettled ? 'Waiting for the transcripts to be read…' : contentsOf(selection)}</span>
      </div>
      {status}
    </Panel>
  );
}
