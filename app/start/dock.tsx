import { X } from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { dismissNotice, useWorkspace, type ImportReport } from '@/lib/workspace';
import { Button, Callout, Progress } from '../components/kit';
import { TaskProgress, useTasksElsewhere } from '../components/tasks';
import { useProgress } from '../hooks/use-progress';
import { ImportProgress } from './import-progress';
import { reportSentence, reportTone } from './report';
import styles from './workspace.module.css';

const TONES = { info: 'accent', success: 'good', error: 'bad' } as const;

function Message(props: {
  tone: 'accent' | 'good' | 'warn' | 'bad';
  onClose(): void;
  children: ReactNode;
}): ReactElement {
  return (
    <div className={styles.message}>
      <Callout tone={props.tone}>{props.children}</Callout>
      <Button variant="ghost" size="small" aria-label="Dismiss" onClick={props.onClose}>
        <X />
      </Button>
    </div>
  );
}

const CHORES = [
  { key: 'deleting', label: 'Deletion', text: 'Deleting transcripts…' },
  { key: 'restoring', label: 'Replay', text: 'Restoring the transcripts…' },
  { key: 'refreshing', label: 'Replay', text: 'Updating the fires…' },
] as const;

function Chore(): ReactElement | null {
  const state = useProgress(useWorkspace);
  const chore = CHORES.find(({ key }) => state[key]);
  const progress = chore && state[chore.key];
  if (!chore || !progress) return null;
  return (
    <div className={styles.task}>
      <span>{chore.text}</span>
      <Progress label={chore.label} value={progress.done} max={progress.total} />
    </div>
  );
}

const REPORT_MS = 8000;

/** How an import that ended on another screen went. Good news fades. */
function useNews(elsewhere: boolean): [ImportReport | undefined, () => void] {
  const report = useWorkspace((state) => state.report);
  const [seen, setSeen] = useState<ImportReport>();
  if (!elsewhere && seen !== report) setSeen(report);
  useEffect(() => {
    if (!report || reportTone(report) !== 'good') return;
    const timer = setTimeout(() => setSeen(report), REPORT_MS);
    return () => clearTimeout(timer);
  }, [report]);
  return [report === seen ? undefined : report, () => setSeen(report)];
}

/** Work under way, and messages. The Start screen shows its imports itself. */
export function Dock(): ReactElement {
  const elsewhere = usePathname() !== '/';
  const importing = useWorkspace((state) => Boolean(state.importing));
  const tasks = useTasksElsewhere().map((id) => <TaskProgress key={id} id={id} />);
  // The header has room for one.
  const [task, ...further] = elsewhere && importing ? [<ImportProgress key="import" />, ...tasks] : tasks;
  const [report, dismissReport] = useNews(elsewhere);
  const notices = useWorkspace((state) => state.notices);
  return (
    <aside aria-label="Activity">
      <div className={styles.messages} aria-live="polite">
        {notices.map(({ id, tone, text }) => (
          <Message key={id} tone={TONES[tone]} onClose={() => dismissNotice(id)}>
            {text}
          </Message>
        ))}
        {report && (
          <Message tone={reportTone(report)} onClose={dismissReport}>
            {reportSentence(report)}{' '}
            <Link href="/" prefetch={false}>
              See the report
            </Link>
          </Message>
        )}
        {further.map((one) => (
          <div key={one.key} className={styles.further} aria-live="off">
            {one}
          </div>
        ))}
      </div>
      {task ? <div className={styles.task}>{task}</div> : <Chore />}
    </aside>
  );
}
