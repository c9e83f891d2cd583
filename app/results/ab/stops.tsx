import { useState, type ReactElement } from 'react';
import type { AbStop, Ruling, Sample } from '@/lib/judges/ab/result';
import { ARM_NAMES } from '@/lib/judges/ab/wording';
import { plural } from '@/lib/model/text';
import { Badge, Button, LinkButton, type Tone } from '../../components/kit';
import { Dialog } from '../../components/kit/dialog';
import { useMore } from '../../hooks/use-more';
import { useTranscript } from '../../hooks/use-transcript';
import { href } from '../../hooks/use-query';
import styles from './ab.module.css';

const RULINGS: Record<Ruling | 'none', [string, Tone]> = {
  right: ['right', 'good'],
  'needs-correction': ['needs a correction', 'bad'],
  'back-to-work': ['back to work', 'accent'],
  none: ['no answer', 'muted'],
};
const PAGE = 25;

function Ruled({ sample }: { sample: Sample }): ReactElement {
  const [label, tone] = RULINGS[sample.ruling ?? 'none'];
  return <Badge tone={tone}>{label}</Badge>;
}

function Replies({ title, samples }: { title: string; samples: Sample[] }): ReactElement {
  return (
    <div className="stack">
      <h3 className="eyebrow">{title}</h3>
      {samples.map((sample, position) => (
        <div key={position} className={styles.reply}>
          <Ruled sample={sample} />
          <p>{sample.text}</p>
        </div>
      ))}
    </div>
  );
}

function StopDialog({ stop, onClose }: { stop: AbStop; onClose(): void }): ReactElement {
  const isHere = useTranscript(stop.transcriptId);
  const replay = href('/replay/', { t: stop.transcriptId, m: stop.moment });
  const actions = isHere && <LinkButton href={replay}>Open in the replay</LinkButton>;
  return (
    <Dialog wide title={`Turn ${stop.turn} of ${stop.path.split('/').at(-1)}`} onClose={onClose} actions={actions}>
      <div className="stack" tabIndex={0}>
        <Replies title="The recorded reply" samples={[stop.original]} />
        {stop.handBack && (
          <>
            <h3 className="eyebrow">The hand-back</h3>
            <p className={styles.reply}>{stop.handBack}</p>
          </>
        )}
        <div className={styles.columns}>
          <Replies title={ARM_NAMES.a} samples={stop.a} />
          <Replies title={ARM_NAMES.b} samples={stop.b} />
        </div>
      </div>
    </Dialog>
  );
}

export function Stops({ stops }: { stops: AbStop[] }): ReactElement {
  const [shown, more] = useMore(stops, PAGE);
  const [open, setOpen] = useState<AbStop>();
  return (
    <details>
      <summary>Read the replies at {plural(stops.length, 'stop')}</summary>
      <div className={styles.list}>
        <table className="table" aria-label="Stops">
          <thead>
            <tr>
              {['Stop', 'Reasons', 'Recorded', 'A', 'B'].map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((stop) => (
              <tr key={stop.moment}>
                <th scope="row">
                  <Button size="small" title={stop.path} onClick={() => setOpen(stop)}>
                    <span className={`truncate ${styles.name}`}>{stop.path.split('/').at(-1)}</span> turn {stop.turn}
                  </Button>
                </th>
                <td className="muted">{stop.reasons.join(', ')}</td>
                {[[stop.original], stop.a, stop.b].map((samples, column) => (
                  <td key={column}>
                    <div className="row">
                      {samples.map((sample, position) => (
                        <Ruled key={position} sample={sample} />
                      ))}
                    </div>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
      {open && <StopDialog stop={open} onClose={() => setOpen(undefined)} />}
    </details>
  );
}
