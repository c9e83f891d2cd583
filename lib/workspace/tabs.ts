import type { LogName } from '../model/logs';

/** What was stored. All but `erasing` is sent only after the commit. It reaches every page but the sender. */
export type News =
  | { kind: 'entries'; log: LogName; entries: { id: string }[] }
  | { kind: 'transcripts' | 'examples-deleted'; ids: string[] }
  | { kind: 'values' | 'everything' | 'erasing' | 'erased' };

let channel: BroadcastChannel | undefined;

function tabs(): BroadcastChannel | undefined {
  try {
    return (channel ??= new BroadcastChannel('doubletake/1'));
  } catch {
    // Where site data is blocked, Firefox refuses the channel too. Nothing is stored then, so there is no news.
    return undefined;
  }
}

export function tellOtherTabs(news: News): void {
  tabs()?.postMessage(news);
}

export function listenToOtherTabs(listener: (news: News) => void): void {
  tabs()?.addEventListener('message', (event: MessageEvent<News>) => listener(event.data));
}
