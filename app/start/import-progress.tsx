import type { ReactElement } from 'react';
import { nameOf } from '@/lib/formats/paths';
import { clip, plural } from '@/lib/model/text';
import { cancelImport, useWorkspace } from '@/lib/workspace';
import { Button, Progress } from '../components/kit';
import { useProgress } from '../hooks/use-progress';
import { byteSize } from './byte-size';

export function ImportProgress(): ReactElement | null {
  const { importing: progress, restoring } = useProgress(useWorkspace);
  if (!progress) return null;
  const { bytes, totalBytes, transcripts, opening } = progress;
  const read = totalBytes
    ? `${plural(transcripts, 'transcript')} · ${byteSize(bytes)} of ${byteSize(totalBytes)}`
    : 'Looking at the files…';
  return (
    <div className="stack">
      <div className="row">
        <strong>{opening ? 'Opening' : 'Importing'}</strong>
        <span className="muted number">{opening ? clip(nameOf(opening.path), 40) : read} </span>
        <Button size="small" className="push" disabled={Boolean(opening && restoring)} onClick={cancelImport}>
          Cancel
        </Button>
      </div>
      <Progress label="Import" value={opening?.percent ?? bytes} max={opening ? 100 : totalBytes || 1} />
    </div>
  );
}
