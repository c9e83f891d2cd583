import { ArrowLeft, ChevronLeft, ChevronRight, Keyboard, Pause, Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useCallback, useMemo, useState, type ReactElement } from 'react';
import { useWorkspace } from '@/lib/workspace';
import type { Followed, OpenTranscript } from '@/lib/workspace/api';
import { undoLastLabels } from '@/lib/workspace/labelling';
import { FIRE_CHOICES } from '../components/fire/verdict-buttons';
import { KeysDialog, type KeyList } from '../components/keys-dialog';
import { Badge, Button, Empty, Progress } from '../components/kit';
import { useKeys } from '../hooks/use-keys';
import { useQuery } from '../hooks/use-query';
import { useLastQueue } from '../review/last-queue';
import { AboutTranscript } from './about-transcript';
import { Conversation, keyedFire } from './conversation';
import { Find, NOTHING_FOUND } from './find';
import { labelInReplay } from './inline-fire';
import { Ledger } from './ledger';
import { Missed } from './missed';
import styles from './replay.module.css';
import { lastEventOf, layOut, nearest } from './rows';
import { Timeline } from './timeline';
import { useCursor } from './use-cursor';

const KEYS: KeyList = [
  ['J K', 'Next and previous step (or the arrow keys)'],
  ['] [', 'Next and previous fire'],
  ['F', 'Next failed check; with Shift, the previous one'],
  ['Home End', 'First and last step'],
  ['Space', 'Play or pause'],
  ['/', 'Find; Enter goes to the next match'],
  ['C H N U', 'Label the fire at the cursor: catch, harmless, noise, unsure'],
  ['M', 'Mark this moment as missed'],
  ['Z', 'Undo the last label'],
  ['Esc', 'Back to where you came from'],
];

const STEP_KEYS = ['j', 'k', 'ArrowDown', 'ArrowUp', 'ArrowRight', 'ArrowLeft'];

interface ReplayProps extends Pick<Followed, 'share'> {
  id: string;
  transcript: OpenTranscript;
}

export function Replay({ id, transcript, share }: ReplayProps): ReactElement {
  const router = useRouter();
  const fromReview = useQuery().get('from') === 'review';
  const off = useWorkspace((state) => state.settings.off);
  const layout = useMemo(() => layOut(transcript.outline), [transcript]);
  const { cursor, moveTo, playing, togglePlay } = useCursor(layout);
  const [found, setFound] = useState(NOTHING_FOUND);
  const [showKeys, setShowKeys] = useState(false);
  const openMoment = useCallback((moment: string) => moveTo(layout.rowOfMoment(moment)), [layout, moveTo]);

  const { marks } = layout;
  const { summary } = transcript;
  const { info } = summary;
  const row = layout.rowAt(cursor.row);
  const fire = row && keyedFire(row);
  const step = (by: number) => (): void => moveTo(cursor.row + by, 'step');
  const jump = (rows: number[], direction: 1 | -1) => (): void => moveTo(nearest(rows, cursor.row, direction));
  const leave = (): void => router.push(fromReview ? `/review/${useLastQueue.getState().place}` : '/transcripts/');
  useKeys(
    {
      ...Object.fromEntries(STEP_KEYS.map((key, at) => [key, step(at % 2 ? -1 : 1)])),
      ...Object.fromEntries(
        FIRE_CHOICES.map(({ key, verdict }) => [key, fire && (() => labelInReplay(id, fire, verdict))]),
      ),
      ']': jump(marks.fires, 1),
      '[': jump(marks.fires, -1),
      f: jump(marks.failures, 1),
      'Shift+f': jump(marks.failures, -1),
      Home: () => moveTo(0),
      End: () => moveTo(Infinity),
      ' ': togglePlay,
      z: () => moveTo(layout.rowOfMoment(undoLastLabels()[0]?.moment ?? ''), 'step'),
      Escape: leave,
      '?': () => setShowKeys(true),
    },
    STEP_KEYS,
  );
  if (!row) return <Empty title="This transcript holds no events" />;

  return (
    <div className={styles.replay}>
      <div className={styles.bar}>
        <Button variant="ghost" aria-label={fromReview ? 'Back to review' : 'Back to transcripts'} onClick={leave}>
          <ArrowLeft />
        </Button>
        <div className={styles.title}>
          <h1 className="truncate" title={info.title}>
            {info.title}
          </h1>
          <p className="muted truncate">{[info.agent, info.model, info.project].filter(Boolean).join(' · ')}</p>
        </div>
        {info.example && <Badge>example</Badge>}
        <div className={styles.controls}>
          <Button variant="ghost" aria-label="Previous step" title="Previous step (K)" onClick={step(-1)}>
            <ChevronLeft />
          </Button>
          <Button
            variant="ghost"
            aria-label={playing ? 'Pause' : 'Play'}
            title="Play or pause (Space)"
            onClick={togglePlay}
          >
            {playing ? <Pause /> : <Play />}
          </Button>
          <Button variant="ghost" aria-label="Next step" title="Next step (J)" onClick={step(1)}>
            <ChevronRight />
          </Button>
        </div>
        <Button disabled={!marks.fires.length} title="]" onClick={jump(marks.fires, 1)}>
          Next fire
        </Button>
        <Button disabled={!marks.failures.length} title="F" onClick={jump(marks.failures, 1)}>
          Next failure
        </Button>
        <Find
          transcript={transcript}
          layout={layout}
          cursor={cursor.row}
          found={found}
          onFound={setFound}
          moveTo={moveTo}
        />
        <Button variant="ghost" aria-label="Keys" title="Keys (?)" onClick={() => setShowKeys(true)}>
          <Keyboard />
        </Button>
      </div>
      <Timeline layout={layout} cannotRun={summary.cannotRun} off={off} cursor={cursor.row} moveTo={moveTo} />
      <div className={styles.panes}>
        <Conversation
          transcriptId={id}
          transcript={transcript}
          layout={layout}
          cursor={cursor}
          sought={found.text}
          onMatch={found.rows.includes(cursor.row)}
          moveTo={moveTo}
          onOpen={openMoment}
        />
        <aside className={styles.side} aria-label="Ledger">
          <h2 className={styles.sideHead}>
            Ledger
            <span className="muted number push">
              turn {row.turn} of {summary.counts.turns} · step {cursor.row + 1} of {layout.count}
            </span>
          </h2>
          {share && (
            <div className={styles.again}>
              Replaying again…
              <Progress label="Replayed so far" value={Math.round(share * 100)} max={100} />
            </div>
          )}
          <div className={styles.sideBody}>
            <Ledger
              transcriptId={id}
              transcript={transcript}
              layout={layout}
              row={row}
              through={lastEventOf(layout, cursor.row)}
              onOpen={openMoment}
            />
            <AboutTranscript summary={summary} />
          </div>
          <div className={styles.sideFoot}>
            <Missed transcriptId={id} row={row} />
          </div>
        </aside>
      </div>
      {showKeys && <KeysDialog keys={KEYS} onClose={() => setShowKeys(false)} />}
    </div>
  );
}
