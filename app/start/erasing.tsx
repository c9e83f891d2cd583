import type { ReactElement } from 'react';
import { Button, Empty } from '../components/kit';

/** Stands in for every screen, in every tab: a label given now would be shown as saved, and not kept. */
export function Erasing({ failure }: { failure?: string }): ReactElement {
  return (
    <main>
      {failure === undefined ? (
        <div role="status">
          <Empty
            title="Erasing the workspace…"
            description="This page starts afresh when that is done. If it takes minutes, close the other Doubletake tabs."
          />
        </div>
      ) : (
        <div role="alert">
          <Empty
            title="Not everything was erased"
            description={failure}
            actions={<Button onClick={() => location.reload()}>Reload</Button>}
          />
        </div>
      )}
    </main>
  );
}
