'use client';

import { Import } from 'lucide-react';
import { useEffect, type ReactElement, type ReactNode } from 'react';
import { openWorkspace, useWorkspace } from '@/lib/workspace';
import { Dock } from './dock';
import { Erasing } from './erasing';
import { FaultBanner } from './fault-banner';
import { useDrops } from './use-drops';
import styles from './workspace.module.css';

// zod would otherwise try `new Function`, which the Content-Security-Policy forbids. `z.config` would load all of it.
Object.assign(globalThis, {
  __zod_globalConfig: Object.assign(Reflect.get(globalThis, '__zod_globalConfig') ?? {}, { jitless: true }),
});

function warnIfBusy(event: BeforeUnloadEvent): void {
  const { saving, importing, erasing } = useWorkspace.getState();
  if ((saving || importing) && !erasing) event.preventDefault();
}

/** Opens the workspace for every screen, takes drops and pastes, and shows what is going on. */
export function Workspace({ children }: { children: ReactNode }): ReactElement {
  const hovering = useDrops();
  const erasing = useWorkspace((state) => state.erasing);
  useEffect(() => {
    void openWorkspace();
    addEventListener('beforeunload', warnIfBusy);
    return () => removeEventListener('beforeunload', warnIfBusy);
  }, []);
  if (erasing) return <Erasing {...erasing} />;
  return (
    <>
      <FaultBanner />
      {children}
      <Dock />
      {hovering && (
        <div className={styles.dropping}>
          <Import />
          Drop to import
        </div>
      )}
    </>
  );
}
