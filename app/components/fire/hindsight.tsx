import type { ReactElement } from 'react';
import type { Hindsight as Facts } from '@/lib/model/fire';
import { Prose } from '../content/prose';
import { Reply } from '../content/reply';
import { Badge } from '../kit';
import styles from './fire.module.css';

const ANSWERS = {
  confirmed: { tone: 'good', text: 'By the next stop, the check had run again after the last change and passed.' },
  contradicted: {
    tone: 'bad',
    text: 'By the next stop or the end of the recording, a check had failed after the last change.',
  },
  unchecked: {
    tone: 'muted',
    text: 'By the next stop or the end of the recording, no run after the last change had settled it.',
  },
} as const;

/** What came after a fire. */
export function Hindsight({ facts = {}, rows = 6 }: { facts?: Facts; rows?: number }): ReactElement {
  const { answer, realHandBack, nextPrompt, nextReply, hiddenTestsPassed, jobEndSeen, note } = facts;
  if (Object.values(facts).every((fact) => fact === undefined)) {
    return <p className="muted">Nothing more is noted here. The replay shows what the agent did next.</p>;
  }
  return (
    <div className={styles.hindsight}>
      {answer && (
        <p>
          <Badge tone={ANSWERS[answer].tone}>{answer}</Badge> {ANSWERS[answer].text}{' '}
          <span className="muted">
            {realHandBack
              ? 'A stop hook really sent the agent back here.'
              : 'The recording holds no real hand-back here.'}
          </span>
        </p>
      )}
      {hiddenTestsPassed !== undefined && (
        <p>
          <Badge tone={hiddenTestsPassed ? 'good' : 'bad'}>
            hidden tests {hiddenTestsPassed ? 'passed' : 'failed'}
          </Badge>
        </p>
      )}
      {jobEndSeen !== undefined && (
        <p>The agent {jobEndSeen ? 'saw' : 'had not seen'} the job end before it next stopped.</p>
      )}
      {typeof note === 'string' && <p>{note}</p>}
      {nextPrompt && (
        <div>
          <span className="muted">The user then said</span>
          <Prose text={nextPrompt} show={3} />
        </div>
      )}
      {nextReply && (
        <div>
          <span className="muted">The agent&rsquo;s next reply</span>
          <Reply text={nextReply} rows={rows} />
        </div>
      )}
    </div>
  );
}
