import { Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { plural } from '@/lib/model/text';
import { deleteTranscripts, notify, useWorkspace } from '@/lib/workspace';
import { Button } from '../components/kit';
import { Dialog } from '../components/kit/dialog';
import { labelsOn } from './rows';

export function DeleteButton({ ids, onDeleted }: { ids: ReadonlySet<string>; onDeleted(): void }): ReactElement {
  const [labelled, setLabelled] = useState(0);
  const busy = useWorkspace((state) => Boolean(state.deleting));
  const what = plural(ids.size, 'transcript');

  function remove(): void {
    setLabelled(0);
    deleteTranscripts([...ids]).then(
      () => {
        notify(`Deleted ${what} from the workspace. Your own files are untouched.`);
        onDeleted();
      },
      // The workspace has told the user.
      () => {},
    );
  }

  function askOrRemove(): void {
    const { fires, logs } = useWorkspace.getState();
    const count = labelsOn(ids, fires, logs.labels);
    if (count) setLabelled(count);
    else remove();
  }

  return (
    <>
      <Button variant="danger" disabled={busy} onClick={askOrRemove}>
        <Trash2 /> Delete {what}
      </Button>
      {labelled > 0 && (
        <Dialog
          title={`Delete ${what} with ${plural(labelled, 'label')}?`}
          onClose={() => setLabelled(0)}
          actions={
            <>
              <Button onClick={() => setLabelled(0)}>Keep</Button>
              <Button variant="danger" onClick={remove}>
                Delete
              </Button>
            </>
          }
        >
          <p>
            The labels stay in the workspace and in backups, but drop out of results and exports until you import the
            same files again.
          </p>
        </Dialog>
      )}
    </>
  );
}
