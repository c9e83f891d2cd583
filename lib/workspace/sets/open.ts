import { proxy } from 'comlink';
import { disagreements, indexLabels, newEntries } from '../../labels';
import { DEFAULT_SETTINGS, settingsStamp } from '../../model/default-settings';
import type { LogName } from '../../model/logs';
import { clip, plural } from '../../model/text';
import type { Problem } from '../../model/transcript';
import type { JobOptions, PathedFile, ShownExample } from '../api';
import { showEntries, shownIds } from '../entries';
import { append, loadLog } from '../logs';
import { WorkerDied } from '../pool';
import { useWorkspace } from '../state';
import { askToPersist } from '../storage/persistence';
import { tellOtherTabs } from '../tabs';
import { runJob } from './session';
import { adoptSettings, firesAlike } from './teams';

export interface Opened {
  /** What came of it, for the import report. */
  message: string;
  /** Transcripts that it held, which are still to be imported. */
  files?: PathedFile[];
}

const MOST_PROBLEMS = 5;

function describeProblems(problems: readonly Problem[]): string {
  const listed = problems.slice(0, MOST_PROBLEMS).map(({ line, message }) => `Line ${line}: ${message}`);
  const rest = problems.slice(MOST_PROBLEMS).map(({ line }) => line);
  return [...listed, ...(rest.length ? [`Also ${clip(`lines ${rest.join(', ')}`, 200)}.`] : [])].join(' ');
}

/** Shows what a worker added to these logs, here and in the other tabs. */
async function showStored(...logs: LogName[]): Promise<void> {
  tellOtherTabs({ kind: 'everything' });
  await Promise.all(logs.map(loadLog));
}

export async function openEvalSet(file: PathedFile, { signal, onProgress }: Required<JobOptions>): Promise<Opened> {
  const known = { examples: shownIds('examples'), labels: shownIds('labels'), queues: shownIds('queues') };
  const stored: ShownExample[] = [];
  const take = proxy((some: ShownExample[]) => void stored.push(...some));
  askToPersist();
  const { read, labels, problems } = await runJob(
    (jobs) => jobs.storeSet(file, known, proxy(onProgress), take),
    signal,
  ).catch(async (error: unknown) => {
    // A cancel or a dying worker can come just after the commit.
    if (signal.aborted || error instanceof WorkerDied) await showStored('examples', 'labels', 'queues');
    throw error;
  });
  if (!read) throw new Error(`It holds no example that can be read. ${describeProblems(problems)}`.trim());
  showEntries('examples', stored);
  if (stored.length || labels) await showStored('labels', 'queues');
  const here = read - stored.length;
  const sentences = [
    `Imported ${plural(stored.length, 'example')} and ${plural(labels, 'label')}.`,
    here > 0 && `${plural(here, 'example was', 'examples were')} here already.`,
    problems.length > 0 && `${plural(problems.length, 'line')} could not be read. ${describeProblems(problems)}`,
  ];
  return { message: sentences.filter(Boolean).join(' ') };
}

async function openPack(file: PathedFile, { signal, onProgress }: Required<JobOptions>): Promise<Opened> {
  const { queue, logs, files } = await runJob((jobs) => jobs.openPack(file, proxy(onProgress)), signal);
  const { document } = queue;
  const { settings, transcripts } = useWorkspace.getState();
  // Settings are taken unasked only where that changes nothing of the user's own.
  const untouched = !transcripts.length && settingsStamp(settings) === settingsStamp(DEFAULT_SETTINGS);
  if (untouched && !firesAlike(document)) await adoptSettings(document);
  await append('answers', logs.answers);
  await append('corrections', logs.corrections);
  await append('draws', logs.draws);
  await append('queues', [queue]);
  const differs = firesAlike(document) ? '' : ' It was made with other settings, which you can take up there.';
  const what = `${plural(document.fireIds.length, 'fire')}${logs.draws.length ? ' and an audit' : ''}`;
  return {
    message: `A review pack from ${clip(document.from, 60)}, with ${what}. Find it under Export, at “Packs sent to you”.${differs}`,
    files,
  };
}

export async function mergeLabels(file: PathedFile, signal?: AbortSignal): Promise<Opened> {
  const sent = await runJob((jobs) => jobs.readLabels(file), signal);
  const fresh = newEntries(useWorkspace.getState().logs.labels, sent.labels);
  await append('draws', sent.draws);
  await append('labels', fresh);
  await append('contests', sent.contests);
  await append('corrections', sent.corrections);

  const { logs, fires, settings } = useWorkspace.getState();
  const disputed = disagreements(indexLabels(logs.labels), fires).length;
  const sentences = [
    `Merged ${plural(fresh.length, 'new label')} from ${clip(sent.from, 60)}.`,
    disputed > 0 && `${plural(disputed, 'disagreement waits', 'disagreements wait')} for a ruling in Review.`,
    fresh.some(({ reviewer }) => reviewer === settings.reviewer) &&
      'Some bear your own reviewer name, so they count as yours, and the later verdict stands.',
  ];
  return { message: sentences.filter(Boolean).join(' ') };
}

/** Opens an eval set, a review pack or a file of labels. An error's message is fit to show after the file's name. */
export function openSetFile(
  { path, blob, schema }: PathedFile & { schema: string },
  options: Required<JobOptions>,
): Promise<Opened> {
  switch (schema.split('/')[0]) {
    case 'doubletake.eval':
      return openEvalSet({ path, blob }, options);
    case 'doubletake.pack':
      return openPack({ path, blob }, options);
    case 'doubletake.labels':
      return mergeLabels({ path, blob }, options.signal);
    default:
      throw new Error(`It is a ${schema} file, which the app does not open.`);
  }
}
