import { useState, type ReactElement } from 'react';
import { ABOUT } from '@/lib/mechanisms/about';
import type { Fire } from '@/lib/model/fire';
import type { Verdict } from '@/lib/model/words';
import { giveLabels } from '@/lib/workspace/labelling';
import { MechanismBadge, VerdictBadge } from '../components/badges';
import { Evidence } from '../components/fire/evidence';
import { Hindsight } from '../components/fire/hindsight';
import { Hints } from '../components/fire/hints';
import { Message } from '../components/fire/message';
import { FIRE_CHOICES, VerdictButtons } from '../components/fire/verdict-buttons';
import { MechanismDetail } from '../components/mechanisms';
import { useOwnLabel } from '../hooks/use-labels';
import styles from './conversation.module.css';

/** The replay shows what came next, so a label given here has always seen hindsight. */
export function labelInReplay(transcriptId: string, fire: Fire, verdict: Verdict): void {
  const { moment, mechanism, subject } = fire;
  giveLabels([{ transcriptId, moment, mechanism, subject, verdict, fire, sawHindsight: true }]);
}

interface InlineFireProps {
  fire: Fire;
  transcriptId: string;
  cwd?: string;
  /** The labelling keys act on it. */
  keyed: boolean;
  onOpen(moment: string): void;
}

export function InlineFire({ fire, transcriptId, cwd, keyed, onOpen }: InlineFireProps): ReactElement {
  const [toggled, setToggled] = useState<boolean>();
  const verdict = useOwnLabel(fire.id, fire.claim)?.verdict;
  const open = toggled ?? (fire.queued || keyed);
  const about = ABOUT[fire.mechanism];
  return (
    <section className={styles.fire} data-open={open} aria-label={`${about.name}: ${fire.reason}`}>
      <button type="button" className={styles.head} aria-expanded={open} onClick={() => setToggled(!open)}>
        <MechanismBadge mechanism={fire.mechanism} />
        <code className="muted">{fire.reason}</code>
        <span className={open ? styles.wholeTitle : 'truncate'}>{fire.title}</span>
        {verdict && <VerdictBadge verdict={verdict} />}
      </button>
      {open && (
        <>
          {Object.hasOwn(about.reasons, fire.reason) && <p className="muted">{about.reasons[fire.reason]}</p>}
          <Message fire={fire} />
          <MechanismDetail fire={fire} transcriptId={transcriptId} />
          <Evidence
            citations={fire.evidence.filter(({ kind, moment }) => kind !== 'call' || moment !== fire.moment)}
            cwd={cwd}
            onOpen={onOpen}
          />
          {fire.hindsight && (
            <div>
              <h3 className="eyebrow">Hindsight</h3>
              <Hindsight facts={{ ...fire.hindsight, nextPrompt: undefined, nextReply: undefined }} />
            </div>
          )}
          <div className="row">
            <VerdictButtons
              choices={FIRE_CHOICES}
              chosen={verdict}
              size="small"
              showKeys={keyed}
              onChoose={(chosen) => labelInReplay(transcriptId, fire, chosen)}
            />
            <Hints fire={fire} />
          </div>
        </>
      )}
    </section>
  );
}
