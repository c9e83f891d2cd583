import { useEffect, useState, type ReactElement } from 'react';
import { plural } from '@/lib/model/text';
import { eraseWorkspace, notify, useWorkspace } from '@/lib/workspace';
import { Button, Callout, Panel, Progress } from '../components/kit';
import { Dialog } from '../components/kit/dialog';
import { byteSize } from '../start/byte-size';
import { ERASED_WHEN_UNUSED, useErasedWhenUnused } from './eviction';

interface Use {
  usage: number;
  quota: number;
  persistent: boolean;
}

async function measure(): Promise<Use> {
  const [{ usage = 0, quota = 0 }, persistent] = await Promise.all([
    navigator.storage.estimate(),
    navigator.storage.persisted(),
  ]);
  return { usage, quota, persistent };
}

function EraseButton(): ReactElement {
  const [asking, setAsking] = useState(false);
  const transcripts = useWorkspace((state) => state.transcripts.length);
  const labels = useWorkspace((state) => state.logs.labels.length);
  const unsafe = labels - useWorkspace((state) => state.backedUp?.labels ?? 0);
  return (
    <>
      <Button variant="danger" onClick={() => setAsking(true)}>
        Erase everything…
      </Button>
      {asking && (
        <Dialog
          title="Erase everything?"
          onClose={() => setAsking(false)}
          actions={
            <>
              <Button onClick={() => setAsking(false)}>Keep</Button>
              <Button variant="danger" onClick={eraseWorkspace}>
                Erase everything
              </Button>
            </>
          }
        >
          <p>
            This removes {plural(transcripts, 'transcript')}, {plural(labels, 'label')}, your settings and any model key
            from this browser, for good. Your own files are untouched.
          </p>
          {unsafe > 0 && <Callout tone="warn">No backup holds {plural(unsafe, 'label')} of these.</Callout>}
        </Dialog>
      )}
    </>
  );
}

export function Storage(): ReactElement {
  const [use, setUse] = useState<Use>();
  const erasable = useErasedWhenUnused() && !use?.persistent;
  const transcripts = useWorkspace((state) => state.transcripts);
  useEffect(() => {
    // Pages served over plain HTTP are told nothing of their storage.
    if (navigator.storage) measure().then(setUse, () => {});
  }, [transcripts]);

  async function askToKeep(): Promise<void> {
    if (await navigator.storage.persist()) setUse(await measure());
    else notify('The browser declined. Most agree once the page is bookmarked. Until then, keep a backup.');
  }

  return (
    <Panel
      id="storage"
      title="Storage"
      description={`The workspace lives in this browser, under ${location.origin}. Another address or port has a workspace of its own.`}
      actions={<EraseButton />}
    >
      {use ? (
        <>
          <Progress label="Storage used" value={use.usage} max={use.quota} />
          <p>
            {byteSize(use.usage)} used of {byteSize(use.quota)}.
          </p>
          <div className="row muted">
            {use.persistent
              ? 'Storage is persistent: the browser will not clear it by itself.'
              : 'The browser may clear this storage when the disk runs low.'}
            {!use.persistent && (
              <Button size="small" onClick={() => void askToKeep()}>
                Ask it not to
              </Button>
            )}
          </div>
        </>
      ) : (
        <p className="muted">This browser does not say how much is used.</p>
      )}
      {erasable && <Callout tone="warn">{ERASED_WHEN_UNUSED} Keep a backup.</Callout>}
    </Panel>
  );
}
