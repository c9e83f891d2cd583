import { Send } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { queuesIn, type PackQueue } from '@/lib/datasets/teams/queue';
import { auditQueue, ownLabel, wasAudited, type Study } from '@/lib/labels';
import { plural } from '@/lib/model/text';
import { useWorkspace } from '@/lib/workspace';
import { adoptSettings, firesAlike, labelsToSend } from '@/lib/workspace/sets/teams';
import { download } from '../components/download';
import { Button, Callout, LinkButton, Panel } from '../components/kit';
import { useTask } from '../components/tasks';
import { href } from '../hooks/use-query';
import { useStudy } from '../hooks/use-study';

function Pack({ queue, study }: { queue: PackQueue & { id: string }; study: Study }): ReactElement {
  const { reviewer } = useWorkspace((state) => state.settings);
  const { busy, status, run } = useTask(`pack ${queue.id}`);
  const labelled = queue.fireIds.filter((id) => ownLabel(study.labels, id, reviewer)).length;
  const dealt = auditQueue(study).filter(({ drawId }) => queue.drawIds.includes(drawId));
  const audited = dealt.filter(({ stop }) => wasAudited(study.labels, stop.moment, reviewer)).length;

  async function send(): Promise<string> {
    const file = await labelsToSend(queue);
    download(file.name, file);
    return `Saved ${file.name}. Send it to ${queue.from}, who drops it on their Doubletake.`;
  }

  const adopt = (): Promise<string> => adoptSettings(queue).then(() => "The pack's settings are now in use.");

  return (
    <div className="stack">
      <div className="row">
        <strong>{queue.name}</strong>
        <span className="muted">
          from {queue.from}: {labelled} of {plural(queue.fireIds.length, 'fire')} labelled
          {dealt.length > 0 && `, ${audited} of ${plural(dealt.length, 'stop')} audited`}
        </span>
        <span className="row push">
          {queue.fireIds.length > 0 && (
            <LinkButton href={href('/review/', { queue: queue.id })}>Review its fires</LinkButton>
          )}
          {dealt.length > 0 && <LinkButton href="/review/?queue=audit">Audit its stops</LinkButton>}
          <Button
            disabled={busy || labelled + audited === 0}
            onClick={() => run({ name: 'Saving the labels', work: send })}
          >
            <Send /> Send labels back
          </Button>
        </span>
      </div>
      {!firesAlike(queue) && (
        <Callout tone="warn">
          <div className="row">
            It was made with other checks, rules or lenses than yours, so some of its fires may be missing here.
            <Button
              size="small"
              className="push"
              disabled={busy}
              onClick={() => run({ name: 'Changing the settings', work: adopt })}
            >
              Replace mine with its settings
            </Button>
          </div>
        </Callout>
      )}
      {status}
    </div>
  );
}

export function ReceivedPacks(): ReactElement | null {
  const log = useWorkspace((state) => state.logs.queues);
  const queues = useMemo(() => queuesIn(log).sort((a, b) => (a.at < b.at ? 1 : -1)), [log]);
  const study = useStudy();
  if (!queues.length) return null;
  return (
    <Panel title="Packs sent to you">
      {queues.map((queue) => (
        <Pack key={queue.id} queue={queue} study={study} />
      ))}
    </Panel>
  );
}
