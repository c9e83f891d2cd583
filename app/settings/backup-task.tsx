import { useEffect, type ReactElement } from 'react';
import { create } from 'zustand';
import { messageOf } from '@/lib/model/text';
import { notify, useWorkspace, type BackupOptions } from '@/lib/workspace';
import { Button, Progress } from '../components/kit';

interface Outcome {
  tone: 'good' | 'bad';
  text: string;
}

interface BackupState {
  task?: { name: string; percent: number; stop: AbortController };
  /** A panel is on view, which shows the task and its outcome. Otherwise the dock does. */
  inPanel: boolean;
  outcome?: Outcome;
}

/** Outside any component: a large workspace takes minutes, and the user goes on to other screens. */
export const useBackupTask = create<BackupState>(() => ({ inPanel: false }));

export function useBackupInPanel(): BackupState {
  useEffect(() => {
    useBackupTask.setState({ inPanel: true });
    return () => useBackupTask.setState({ inPanel: false, outcome: undefined });
  }, []);
  return useBackupTask();
}

/** `work` gives the sentence to show. An error is shown after `about`. */
export async function runBackupTask(
  name: string,
  work: (options: BackupOptions) => Promise<string>,
  about = '',
): Promise<void> {
  const stop = new AbortController();
  useBackupTask.setState({ task: { name, percent: 0, stop }, outcome: undefined });
  function onProgress(share: number): void {
    const { task } = useBackupTask.getState();
    const percent = Math.round(share * 100);
    if (task?.stop === stop && task.percent !== percent) useBackupTask.setState({ task: { ...task, percent } });
  }
  const outcome = await work({ onProgress, signal: stop.signal }).then(
    (text): Outcome => ({ tone: 'good', text }),
    (error: unknown): Outcome => ({ tone: 'bad', text: about + messageOf(error) }),
  );
  const { inPanel } = useBackupTask.getState();
  useBackupTask.setState({ task: undefined, outcome: inPanel ? outcome : undefined });
  if (!inPanel) notify(outcome.text, outcome.tone === 'good' ? 'success' : 'error');
}

export function BackupProgress(): ReactElement | null {
  const task = useBackupTask((state) => state.task);
  const committed = useWorkspace((state) => Boolean(state.restoring));
  if (!task) return null;
  return (
    <div className="stack">
      <div className="row">
        {task.name}…
        <Button size="small" className="push" disabled={committed} onClick={() => task.stop.abort()}>
          Cancel
        </Button>
      </div>
      <Progress label={task.name} value={task.percent} max={100} />
    </div>
  );
}
