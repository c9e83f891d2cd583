import { createContext, useContext, useState, type ReactElement, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Logs } from '@/lib/model/logs';
import { useWorkspace, type WorkspaceState } from '@/lib/workspace';

type Rows = Pick<WorkspaceState, 'transcripts' | 'fires' | 'stops'> & Pick<Logs, 'predictions'>;

/** Figures over more fires than this take too long to work out twice a second. */
const MOST_FOLLOWED = 3000;

function rowsOf({ transcripts, fires, stops, logs }: WorkspaceState): Rows {
  return { transcripts, fires, stops, predictions: logs.predictions };
}

/** Whether an import, a restore, a deletion or a replay is still changing the rows. */
export function useUnsettled(): boolean {
  return useWorkspace((state) =>
    Boolean(state.importing || state.restoring || state.deleting || state.relisting || state.catchingUp),
  );
}

const Held = createContext<Rows | undefined>(undefined);

/** For screens of figures. The rows of a large workspace stand still until an import or a replay of it has ended. */
export function SteadyRows({ children }: { children: ReactNode }): ReactElement {
  const now = useWorkspace(useShallow(rowsOf));
  const unsettled = useUnsettled();
  const [held, hold] = useState(now);
  if (held !== now && !(unsettled && held.fires.length > MOST_FOLLOWED)) hold(now);
  return <Held value={held}>{children}</Held>;
}

export function useSteadyRows(): Rows {
  const rows = useContext(Held);
  if (!rows) throw new Error('This component must stand inside SteadyRows.');
  return rows;
}
