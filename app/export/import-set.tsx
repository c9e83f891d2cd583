import { Upload } from 'lucide-react';
import type { ReactElement } from 'react';
import { SET_QUEUE_SCHEMA } from '@/lib/datasets/eval-set/names';
import { useWorkspace } from '@/lib/workspace';
import { LinkButton, Panel } from '../components/kit';
import { useTask } from '../components/tasks';
import { href } from '../hooks/use-query';
import { PickButton } from '../start/pick-button';

export function ImportSet(): ReactElement {
  const { busy, status, run } = useTask('import-set');
  const sets = useWorkspace((state) => state.logs.queues).filter(
    ({ document }) => document.schema === SET_QUEUE_SCHEMA,
  );
  return (
    <Panel
      title="Import an eval set"
      description="Its examples can be reviewed, relabelled and exported again without their transcripts."
    >
      <div className="row">
        <PickButton
          label="Eval set to import"
          pick="file"
          disabled={busy}
          onPick={([file]) =>
            run({
              name: 'Importing the set',
              about: file!.path,
              work: async (options) =>
                (await (await import('@/lib/workspace/sets/open')).openEvalSet(file!, options)).message,
            })
          }
        >
          <Upload /> Import a set
        </PickButton>
        <a
          href={`${process.env.NEXT_PUBLIC_BASE_PATH ?? ''}/schemas/eval-1.json`}
          download="doubletake-eval.schema.json"
        >
          JSON Schema of an example
        </a>
      </div>
      {sets.map(({ id, document }) => (
        <div key={id} className="row">
          <span className="truncate">{String(document.name)}</span>
          <LinkButton size="small" href={href('/review/', { queue: id })}>
            Review its examples
          </LinkButton>
        </div>
      ))}
      {status}
    </Panel>
  );
}
