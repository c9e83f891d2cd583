import { Download, Merge } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { disagreements } from '@/lib/labels';
import { plural } from '@/lib/model/text';
import { labelsToSend } from '@/lib/workspace/sets/teams';
import { download } from '../components/download';
import { Button, LinkButton, Panel } from '../components/kit';
import { useTask } from '../components/tasks';
import { PickButton } from '../start/pick-button';
import { useStudy } from '../hooks/use-study';

export function MergeLabels(): ReactElement {
  const study = useStudy();
  const disputed = useMemo(() => disagreements(study.labels, study.fires).length, [study]);
  const { busy, status, run } = useTask('labels');

  async function save(): Promise<string> {
    const file = await labelsToSend();
    download(file.name, file);
    return `Saved ${file.name}. It quotes the fires and notes, and is not redacted.`;
  }

  return (
    <Panel
      title="Merge labels"
      description="Add the file that a colleague sends back. Any order, or the same file twice, gives the same result."
    >
      <div className="row">
        <PickButton
          label="Labels to merge"
          pick="file"
          disabled={busy}
          onPick={([file]) =>
            run({
              name: 'Merging the labels',
              about: file!.path,
              work: async ({ signal }) =>
                (await (await import('@/lib/workspace/sets/open')).mergeLabels(file!, signal)).message,
            })
          }
        >
          <Merge /> Merge a file of labels
        </PickButton>
        <Button disabled={busy || !study.labels.size} onClick={() => run({ name: 'Saving the labels', work: save })}>
          <Download /> Save all labels
        </Button>
        {disputed > 0 && (
          <LinkButton href="/review/?queue=disagreements">Settle {plural(disputed, 'disagreement')}</LinkButton>
        )}
      </div>
      {status}
    </Panel>
  );
}
