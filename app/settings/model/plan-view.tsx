import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { bodyOf, type Plan } from '@/lib/judges/plan';
import { describePlan } from '@/lib/judges/wording';
import { grouped, plural } from '@/lib/model/text';
import { Badge, Button, Callout } from '../../components/kit';
import { forgetPlan, sendPlan, type Asking } from './asking';
import styles from './model.module.css';

function Preview({ plan, redacted }: { plan: Plan; redacted: number }): ReactElement {
  const [shown, setShown] = useState(0);
  const count = plan.batches.length;
  return (
    <>
      <div className="row">
        <span className="muted">
          Each request, exactly as it will be sent.{' '}
          {plural(redacted, 'secret or personal detail has', 'secrets and personal details have')} been replaced.
        </span>
        <Button
          size="small"
          className="push"
          aria-label="Previous request"
          disabled={shown === 0}
          onClick={() => setShown(shown - 1)}
        >
          <ChevronLeft />
        </Button>
        <span className="number">
          {shown + 1} of {grouped(count)}
        </span>
        <Button
          size="small"
          aria-label="Next request"
          disabled={shown + 1 === count}
          onClick={() => setShown(shown + 1)}
        >
          <ChevronRight />
        </Button>
      </div>
      <pre className={styles.request} tabIndex={0} role="group" aria-label="Request">
        {JSON.stringify(bodyOf(plan.connection, plan.batches[shown]!), null, 2)}
      </pre>
    </>
  );
}

export function PlanView({ plan, route, redacted, unread }: Extract<Asking, { step: 'planned' }>): ReactElement {
  const [first, ...rest] = describePlan(plan, unread);
  return (
    <section className={`stack ${styles.step}`} aria-label="Plan">
      <p>
        <strong>{first}</strong> {rest.join(' ')}
      </p>
      {plan.malformed.map(({ message, questions }) => (
        <Callout key={message} tone="bad">
          {message} ({plural(questions, 'question')})
        </Callout>
      ))}
      {plan.batches.length > 0 && (
        <>
          <div className="row">
            {Object.entries(plan.byAsker).map(([asker, count]) => (
              <Badge key={asker}>
                {asker} × {grouped(count)}
              </Badge>
            ))}
          </div>
          <Preview plan={plan} redacted={redacted} />
          <div className="row">
            <Button variant="primary" onClick={() => void sendPlan(plan, route)}>
              Send {plural(plan.batches.length, 'request')}
            </Button>
            <Button onClick={forgetPlan}>Discard the plan</Button>
            <span className="muted">Nothing has been sent yet.</span>
          </div>
        </>
      )}
    </section>
  );
}
