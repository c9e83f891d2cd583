import type { TranscriptEvent } from '../../model/event';
import { projectOf } from '../../model/project';
import { detach } from '../../model/text';
import type { TranscriptInfo } from '../../model/transcript';
import type { Passage } from '../mechanism';

const SHORTEST = 40;
const LONGEST = 700;
const MOST_PER_MESSAGE = 6;
const MOST_PER_TRANSCRIPT = 300;

/** Runs of whole lines, each short enough to inject word for word. */
function cut(text: string): string[] {
  const pieces: string[] = [];
  let rest = text.slice(0, LONGEST * MOST_PER_MESSAGE * 2).trim();
  while (rest && pieces.length < MOST_PER_MESSAGE) {
    const breaks = ['\n\n', '\n', '. ', ' '].map((mark) => rest.lastIndexOf(mark, LONGEST - 1) + 1);
    const end = rest.length <= LONGEST ? LONGEST : (breaks.find((at) => at > LONGEST / 3) ?? LONGEST);
    pieces.push(rest.slice(0, end).trim());
    rest = rest.slice(end).trim();
  }
  return pieces.filter((piece) => piece.length >= SHORTEST).map(detach);
}

export interface PassageCollector {
  event(event: TranscriptEvent): void;
  finish(info: TranscriptInfo): Passage[];
}

/** Gathers what the user said, and what the agent said as it stopped, while a transcript streams by. */
export function startPassages(): PassageCollector {
  const found: Omit<Passage, 'transcriptId'>[] = [];
  let reply: (TranscriptEvent & { text: string }) | undefined;
  return {
    event(event) {
      if (event.agent) return;
      const said = event.type === 'prompt' ? event : event.type === 'stop' ? reply : undefined;
      reply = event.type === 'reply' ? event : undefined;
      if (!said?.at) return;
      const speaker = said.type === 'prompt' ? 'user' : 'agent';
      for (const text of cut(said.text)) found.push({ moment: said.moment, at: said.at, speaker, text });
      if (found.length > MOST_PER_TRANSCRIPT) found.splice(0, found.length - MOST_PER_TRANSCRIPT);
    },
    finish({ id, cwd, task, hiddenTests }) {
      // Benchmark runs share a folder's name and nothing else.
      const project = task || hiddenTests ? undefined : projectOf(cwd);
      return project ? found.map((passage) => ({ transcriptId: id, project, ...passage })) : [];
    },
  };
}

export function collectPassages(info: TranscriptInfo, events: Iterable<TranscriptEvent>): Passage[] {
  const collector = startPassages();
  for (const event of events) collector.event(event);
  return collector.finish(info);
}
