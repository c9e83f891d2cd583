import { ArrowRight } from 'lucide-react';
import { useDeferredValue, useMemo, type ReactElement } from 'react';
import { fireStanding, indexLabels } from '@/lib/labels';
import { plural } from '@/lib/model/text';
import { useWorkspace } from '@/lib/workspace';
import { LinkButton, Panel } from '../components/kit';

export function NextSteps(): ReactElement {
  // Counted in a task of its own, after the one that listed them.
  const transcripts = useDeferredValue(useWorkspace((state) => state.transcripts.length));
  const fires = useDeferredValue(useWorkspace((state) => state.fires));
  const labels = useWorkspace((state) => state.logs.labels);
  const waiting = useMemo(() => {
    const index = indexLabels(labels);
    return fires.filter((fire) => fire.queued && ['unlabelled', 'outdated'].includes(fireStanding(index, fire).state))
      .length;
  }, [fires, labels]);
  return (
    <Panel
      title="Your workspace"
      description={`${plural(transcripts, 'transcript')}, with ${waiting ? plural(waiting, 'fire') : 'no fire'} waiting for review.`}
      actions={
        <>
          <LinkButton href="/transcripts/" variant={waiting ? 'plain' : 'primary'}>
            See the transcripts
          </LinkButton>
          {waiting > 0 && (
            <LinkButton href="/review/" variant="primary">
              Start reviewing <ArrowRight />
            </LinkButton>
          )}
        </>
      }
    />
  );
}
