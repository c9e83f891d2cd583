import { proxy } from 'comlink';
import type { PackSelection } from '../../datasets/teams/choose';
import type { PackQueue } from '../../datasets/teams/queue';
import { settingsStamp } from '../../model/default-settings';
import type { JobOptions } from '../api';
import { reviewerName } from '../labelling';
import { saveSettings } from '../settings';
import { useWorkspace } from '../state';
import { runJob } from './session';

const slug = (name: string): string =>
  name
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 40)
    .toLowerCase();

export async function makePack(
  name: string,
  { fireIds, transcriptIds, draws }: PackSelection,
  { signal, onProgress }: Required<JobOptions>,
): Promise<File> {
  const { settings, logs } = useWorkspace.getState();
  const packed = new Set(transcriptIds);
  const contents = {
    ...{ name, from: reviewerName(), at: new Date().toISOString(), fireIds, transcriptIds, draws, settings },
    corrections: logs.corrections.filter(({ transcriptId }) => packed.has(transcriptId)),
    answers: logs.answers,
  };
  const blob = await runJob((jobs) => jobs.makePack(contents, proxy(onProgress)), signal);
  return new File([blob], `doubletake-pack-${slug(name)}.zip`);
}

/** The labels on one review pack, or with none named, all of them. */
export async function labelsToSend(queue?: PackQueue): Promise<File> {
  const { labelsFile } = await import('../../datasets/teams/labels-file');
  const from = reviewerName();
  const file = labelsFile(useWorkspace.getState().logs, from, new Date().toISOString(), queue);
  return new File([`${JSON.stringify(file)}\n`], `doubletake-labels-${slug(from)}.json`);
}

export function firesAlike(queue: PackQueue): boolean {
  return settingsStamp(queue.settings) === settingsStamp(useWorkspace.getState().settings);
}

/** Takes from a pack only the settings that decide fires. */
export function adoptSettings(queue: PackQueue): Promise<void> {
  const { reviewer, model, redaction } = useWorkspace.getState().settings;
  return saveSettings({ ...queue.settings, reviewer, model, redaction });
}
