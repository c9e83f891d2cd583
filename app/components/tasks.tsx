import { useEffect, type ReactElement, type ReactNode } from 'react';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { messageOf } from '@/lib/model/text';
import { notify, useWorkspace, type JobOptions, type WorkspaceState } from '@/lib/workspace';
import { useProgress } from '../hooks/use-progress';
import { Button, Callout, Progress } from './kit';

export interface Task {
  /** Such as "Packing". */
  name: string;
  /** The name of its file, to show before the outcome. */
  about?: string;
  /** Gives the sentence to show. */
  work(options: Required<JobOptions>): Promise<string>;
  pastCancelling?(state: WorkspaceState): boolean;
}

interface Outcome {
  tone: 'good' | 'bad';
  text: string;
}

/** Where one task at a time runs. */
interface Slot {
  running?: Task & { percent: number; stop: AbortController };
  /** Its panel is on view, which shows the task and its outcome. Otherwise the dock does. */
  inPanel?: boolean;
  outcome?: Outcome;
}

/** Outside any component: in a large workspace a task takes minutes, and the user goes on to other screens. */
const useSlots = create<Record<string, Slot | undefined>>(() => ({}));

const slotOf = (id: string): Slot => useSlots.getState()[id] ?? {};
const change = (id: string, part: Slot): void => useSlots.setState({ [id]: { ...slotOf(id), ...part } });

export async function runTask(id: string, task: Task): Promise<void> {
  const stop = new AbortController();
  change(id, { running: { ...task, percent: 0, stop }, outcome: undefined });
  function onProgress(share: number): void {
    const { running } = slotOf(id);
    const percent = Math.round(share * 100);
    if (running?.stop === stop && running.percent !== percent) change(id, { running: { ...running, percent } });
  }
  const ended = (tone: Outcome['tone'], text: string): Outcome => ({
    tone,
    text: task.about ? `${task.about}: ${text}` : text,
  });
  const outcome = await task.work({ onProgress, signal: stop.signal }).then(
    (text) => ended('good', text),
    (error: unknown) => (error === stop.signal.reason ? undefined : ended('bad', messageOf(error))),
  );
  const { inPanel } = slotOf(id);
  change(id, { running: undefined, outcome: inPanel ? outcome : undefined });
  if (outcome && !inPanel) notify(outcome.text, outcome.tone === 'good' ? 'success' : 'error');
}

export const useBusy = (id: string): boolean => useSlots((slots) => Boolean(slots[id]?.running));

/** The ids of the tasks under way whose panels are not on view. */
export const useTasksElsewhere = (): string[] =>
  useSlots(useShallow((slots) => Object.keys(slots).filter((id) => slots[id]!.running && !slots[id]!.inPanel)));

export function TaskProgress({ id }: { id: string }): ReactElement | null {
  const task = useProgress(useSlots)[id]?.running;
  const tooLate = useWorkspace((state) => task?.pastCancelling?.(state));
  if (!task) return null;
  return (
    <div className="stack">
      <div className="row">
        {task.name}…
        <Button size="small" className="push" disabled={tooLate} onClick={() => task.stop.abort()}>
          Cancel
        </Button>
      </div>
      <Progress label={task.name} value={task.percent} max={100} />
    </div>
  );
}

/** For the panel of a task. `status` shows its progress, and then the sentence that it gave or its error. */
export function useTask(id: string): { busy: boolean; status: ReactNode; run(task: Task): void } {
  useEffect(() => {
    change(id, { inPanel: true });
    return () => change(id, { inPanel: false, outcome: undefined });
  }, [id]);
  const outcome = useSlots((slots) => slots[id]?.outcome);
  const status = outcome ? (
    <div role="status">
      <Callout tone={outcome.tone}>{outcome.text}</Callout>
    </div>
  ) : (
    <TaskProgress id={id} />
  );
  return { busy: useBusy(id), status, run: (task) => void runTask(id, task) };
}
