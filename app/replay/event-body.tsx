import { Bell, Brain, Flag, FoldVertical, Hourglass, type LucideIcon } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { EventOf, TranscriptEvent } from '@/lib/model/event';
import { oneLine } from '@/lib/model/text';
import { Markdown } from '../components/content/markdown';
import { Prose } from '../components/content/prose';
import { Terminal } from '../components/content/terminal';
import { Status } from './call';
import styles from './conversation.module.css';

const NOTICES: Record<EventOf<'notice'>['source'], string> = {
  'stop-hook': 'Sent back by a stop hook',
  hook: 'Hook',
  task: 'Background task',
  brief: 'Brief',
  interrupt: 'Interrupted',
  error: 'Error',
  'user-shell': 'The user ran',
  'file-changed': 'File changed',
  system: 'Harness',
};

/** Some models head each thought with a line in Markdown's bold. */
const BOLD_LINE = /^\*\*([^*\n]+)\*\*$/gm;

function Folded(props: { Icon: LucideIcon; name: string; text: string; unfolded: boolean }): ReactElement {
  const { Icon, name, text, unfolded } = props;
  const [toggled, setToggled] = useState(false);
  const open = toggled || unfolded;
  return (
    <>
      <button type="button" className={`${styles.head} muted`} aria-expanded={open} onClick={() => setToggled(!open)}>
        <Icon />
        <span>{name}</span>
        {!open && <i className="truncate">{oneLine(text.slice(0, 2000).replace(BOLD_LINE, '$1'), 240)}</i>}
      </button>
      {open && (
        <div className={`${styles.under} muted`}>
          <Prose text={text} show={60} unfolded={unfolded} />
        </div>
      )}
    </>
  );
}

/** Any event but a call. */
export function EventBody({
  event,
  unfolded,
}: {
  event: Exclude<TranscriptEvent, EventOf<'call'>>;
  unfolded: boolean;
}): ReactElement {
  switch (event.type) {
    case 'prompt':
      return (
        <div className={styles.prompt}>
          <p className="row">
            <span className="eyebrow">{event.midTurn ? 'User, during the turn' : `Turn ${event.turn} · User`}</span>
            {event.at && (
              <time className="muted push">
                {new Date(event.at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
              </time>
            )}
          </p>
          <Prose text={event.text} show={10} unfolded={unfolded} />
        </div>
      );
    case 'reply':
      return <Markdown text={event.text} />;
    case 'thinking':
      return <Folded Icon={Brain} name="Thinking" text={event.text} unfolded={unfolded} />;
    case 'notice':
      return <Folded Icon={Bell} name={NOTICES[event.source]} text={event.text} unfolded={unfolded} />;
    case 'compaction':
      return <Folded Icon={FoldVertical} name="Context compacted" text={event.text} unfolded={unfolded} />;
    case 'stop':
      return (
        <p className={`${styles.head} ${styles.stop}`}>
          <Flag />
          {event.inferred ? 'Stop (inferred)' : 'Stop'}
        </p>
      );
    case 'job':
    case 'result':
      return (
        <>
          <p className={styles.head}>
            <Hourglass className="muted" />
            <span>{event.type === 'job' ? `Job ${event.jobId}` : 'A result with no call'}</span>
            <Status ending={event} />
          </p>
          <div className={styles.under}>{event.output && <Terminal output={event.output} unfolded={unfolded} />}</div>
        </>
      );
  }
}
