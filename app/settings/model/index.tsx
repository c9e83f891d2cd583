'use client';

import { useMemo, type ReactElement } from 'react';
import { plural } from '@/lib/model/text';
import { useWorkspace } from '@/lib/workspace';
import { Callout, Panel } from '../../components/kit';
import { useProgress } from '../../hooks/use-progress';
import { useAsking } from './asking';
import { ConnectionForm } from './connection-form';
import { PlanView } from './plan-view';
import { useRelay } from './relay';
import { Ended, Working } from './run-view';

function Step(): ReactElement | null {
  const asking = useProgress(useAsking);
  switch (asking.step) {
    case 'idle':
      return asking.error ? <Callout tone="bad">{asking.error}</Callout> : null;
    case 'planning':
      return <Working label="Working out what would be sent" done={asking.done} total={asking.total} />;
    case 'planned':
      return <PlanView {...asking} />;
    case 'sending': {
      const { plan, report } = asking;
      const done = report ? report.answered + report.unanswered : 0;
      return <Working label="Asking the model" done={done} total={plan.questions} report={report} />;
    }
    case 'ended':
      return <Ended {...asking} />;
  }
}

export function ModelPanel(): ReactElement {
  const relay = useRelay();
  const ready = useWorkspace(({ status }) => status === 'ready');
  const answers = useWorkspace(({ logs }) => logs.answers);
  const models = useMemo(() => [...new Set(answers.map(({ answer }) => answer.model))].join(', '), [answers]);
  return (
    <Panel
      id="model"
      title="Model"
      description="Optional. A model answers what code cannot: most gate rules, the class of a failure, how sure a reply sounds. Nothing is sent until you have seen the plan and pressed Send."
    >
      {ready && relay !== undefined && <ConnectionForm relay={relay} />}
      <Step />
      {answers.length > 0 && (
        <p className="muted">
          The workspace holds {plural(answers.length, 'answer')}, from {models}. Replays use the latest to each
          question.
        </p>
      )}
    </Panel>
  );
}
