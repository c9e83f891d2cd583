import { useState, type ReactElement, type ReactNode } from 'react';
import { ABOUT } from '@/lib/mechanisms/about';
import type { Scene, Stop } from '@/lib/model/fire';
import type { Label } from '@/lib/model/records';
import { plural } from '@/lib/model/text';
import type { QueueItem } from '@/lib/workspace/queues';
import { MechanismBadge } from '../components/badges';
import { Prose } from '../components/content/prose';
import { Reply } from '../components/content/reply';
import { tidy } from '../components/content/reply-lines';
import { Evidence } from '../components/fire/evidence';
import { Hindsight } from '../components/fire/hindsight';
import { Hints } from '../components/fire/hints';
import { Message } from '../components/fire/message';
import { Badge, Button, Callout, Kbd } from '../components/kit';
import { MechanismDetail } from '../components/mechanisms';
import { useKeys } from '../hooks/use-keys';
import { useTranscript } from '../hooks/use-transcript';
import styles from './card.module.css';
import { Column } from './column';
import { Decision, type DecisionProps } from './decision';
import { requestShown } from './request';
import type { Body } from './use-bodies';

/** Targets whose hindsight this tab has shown, here or in the replay. Folding it again does not unsee it. */
const seen = new Set<string>();

function Part({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }): ReactElement {
  return (
    <section className={styles.part} aria-label={title} tabIndex={0}>
      <div className={styles.heading}>
        <h3 className="eyebrow">{title}</h3>
        {action}
      </div>
      {children}
    </section>
  );
}

function UsersWords({ scene }: { scene: Scene }): ReactElement {
  return (
    <>
      <Part title={scene.relayed ? 'What set the agent to work' : 'The user asked'}>
        {scene.prompt ? (
          <Prose text={requestShown(scene)} show={3} />
        ) : (
          <p className="muted">The transcript holds no prompt.</p>
        )}
        {scene.earlierReply && (
          <p className={styles.earlier}>
            After the agent said: <q>{tidy(scene.earlierReply)}</q>
          </p>
        )}
      </Part>
      {scene.said && (
        <Part title="The user had last said">
          <Prose text={scene.said.text} show={3} />
          {scene.said.question && (
            <p className={styles.earlier}>
              In answer to: <q>{tidy(scene.said.question)}</q>
            </p>
          )}
        </Part>
      )}
    </>
  );
}

function Unlisted({ checks, files }: NonNullable<Stop['unlisted']>): ReactElement {
  const parts = [checks && plural(checks, 'more check'), files && plural(files, 'more changed file')];
  return <p className="muted">The replay has {parts.filter(Boolean).join(' and ')} from this turn.</p>;
}

interface CardProps extends Omit<DecisionProps, 'sawHindsight'> {
  item: QueueItem;
  body?: Body;
  label?: Label;
  /** It stays as it is from card to card. */
  withOutput: boolean;
  onToggleOutput(): void;
  onOpen(moment: string): void;
}

export function Card({ body, withOutput, onToggleOutput, onOpen, ...decision }: CardProps): ReactElement {
  const { item } = decision;
  const about = ABOUT[item.mechanism];
  const info = useTranscript(item.transcriptId)?.info;
  const [unfolded, setUnfolded] = useState(about.needsHindsight);
  const fire = body?.fire;
  const shown = fire ?? body?.stop;
  const row = item.fire ?? item.stop;
  const atStop = Boolean(item.stop) || item.mechanism === 'hand-back' || item.mechanism === 'calibration';

  function open(moment: string): void {
    seen.add(item.id);
    onOpen(moment);
  }
  function toggleHindsight(): void {
    seen.add(item.id);
    setUnfolded(!unfolded);
  }
  useKeys({ Enter: () => open(item.moment), s: fire && toggleHindsight, l: onToggleOutput });
  const outputButton = shown?.evidence.some(({ output }) => output) && (
    <Button variant="ghost" size="small" aria-expanded={withOutput} onClick={onToggleOutput}>
      <Kbd>L</Kbd> {withOutput ? 'Fold output' : 'Show output'}
    </Button>
  );

  return (
    <article className={styles.card} aria-label="Card" data-target={item.id}>
      <header className={styles.head}>
        <div className={styles.line}>
          <MechanismBadge mechanism={item.mechanism} />
          <code title={item.fire && about.reasons[item.fire.reason]}>{item.fire?.reason ?? 'no fire'}</code>
          <h2 className="truncate" title={item.title}>
            {item.title}
          </h2>
          <Button size="small" className="push" onClick={() => open(item.moment)}>
            Open replay <Kbd>↵</Kbd>
          </Button>
        </div>
        <div className="row muted">
          <span>{[info?.project, info?.agent, row && `turn ${row.turn}`].filter(Boolean).join(' · ')}</span>
          {info?.example && <Badge>example</Badge>}
          {item.fire && <Hints fire={item.fire} />}
        </div>
      </header>

      <div className={styles.columns}>
        {shown ? (
          <>
            <Column holds={withOutput}>
              {(rows) => (
                <>
                  <UsersWords scene={shown.scene} />
                  <Part title="The evidence" action={outputButton}>
                    {atStop && shown.evidence.length === 0 && (
                      <p className="muted">No check ran and no code changed in this turn.</p>
                    )}
                    <Evidence
                      citations={shown.evidence}
                      cwd={info?.cwd}
                      rows={rows}
                      withOutput={withOutput}
                      onOpen={open}
                    />
                    {!fire && body?.stop?.unlisted && <Unlisted {...body.stop.unlisted} />}
                    {fire && <MechanismDetail fire={fire} transcriptId={item.transcriptId} />}
                  </Part>
                </>
              )}
            </Column>
            <Column holds={unfolded}>
              {(rows) => (
                <>
                  <Part title={atStop ? 'The agent then said' : 'The agent had last said'}>
                    <Reply text={shown.scene.reply} rows={rows} />
                  </Part>
                  {fire && (
                    <Part title="It would have been told">
                      <Message fire={fire} />
                    </Part>
                  )}
                  {fire && unfolded && (
                    <Part title="Hindsight">
                      <Hindsight facts={fire.hindsight} rows={rows} />
                    </Part>
                  )}
                  {fire && !about.needsHindsight && (
                    <Button
                      variant="ghost"
                      size="small"
                      className={styles.unfold}
                      aria-expanded={unfolded}
                      onClick={toggleHindsight}
                    >
                      <Kbd>S</Kbd> {unfolded ? 'Fold hindsight' : 'Show hindsight'}
                    </Button>
                  )}
                </>
              )}
            </Column>
          </>
        ) : (
          body && (
            <Part title={item.gone ? 'What it said when it was labelled' : 'No card'}>
              {item.gone && <Message fire={{ mechanism: item.mechanism, message: item.gone.message }} />}
              <Callout tone={body.error ? 'bad' : 'accent'}>
                {body.error ??
                  (item.gone
                    ? 'Nothing fires here now: a setting or the engine has changed, or the transcript is not in this workspace. The label is kept.'
                    : 'Open the replay to see this moment.')}
              </Callout>
            </Part>
          )
        )}
      </div>
      <Decision {...decision} sawHindsight={() => about.needsHindsight || seen.has(item.id)} />
    </article>
  );
}
