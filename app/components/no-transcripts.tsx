import type { ReactElement } from 'react';
import { Empty, LinkButton } from './kit';

/** A screen that has nothing to show until transcripts are added, with the way to add them. */
export function NoTranscripts({
  title,
  description = 'Drop transcripts on this window, or try the examples.',
  action = 'Add transcripts',
}: {
  title: string;
  description?: string;
  action?: string;
}): ReactElement {
  const start = (
    <LinkButton href="/" variant="primary">
      {action}
    </LinkButton>
  );
  return <Empty title={title} description={description} actions={start} />;
}
