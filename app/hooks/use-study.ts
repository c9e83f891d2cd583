import { useMemo } from 'react';
import { studyOf, type Study } from '@/lib/labels';
import { useWorkspace } from '@/lib/workspace';
import { useSteadyRows } from '../components/steady-rows';

/** Keeps its identity until a transcript, a label or a draw changes. */
export function useStudy(withModels = false): Study {
  const { transcripts, fires, stops } = useSteadyRows();
  const labels = useWorkspace((state) => state.logs.labels);
  const draws = useWorkspace((state) => state.logs.draws);
  return useMemo(
    () => studyOf({ transcripts, fires, stops, logs: { labels, draws } }, withModels),
    [transcripts, fires, stops, labels, draws, withModels],
  );
}
