import { DEFAULT_SETTINGS, settingsStamp } from '../../model/default-settings';
import type { Settings } from '../../model/settings';
import { replay } from '../../replay/replay';
import type { ReplayOptions } from '../../replay/types';
import { exampleInfo } from './rows';
import { optionsFor, placeOf, type Runnable } from './run';
import type { Needs } from './schema';

/** Settings without the user's name, model and redaction patterns, none of which changes a fire. */
export function sharedSettings(settings: Settings): Settings {
  return { ...settings, reviewer: '', model: undefined, redaction: { patterns: [] } };
}

/** The settings, corrections, recalled passages and model answers that bear on one example. Undefined if none does. */
export function needsOf(example: Runnable, options: ReplayOptions): Needs | undefined {
  const needs: Needs = {};
  const settings = sharedSettings(options.settings ?? DEFAULT_SETTINGS);
  if (example.mechanism !== 'lens') settings.lensCsv = undefined;
  if (settingsStamp(settings) !== settingsStamp(DEFAULT_SETTINGS)) needs.settings = settings;

  const moments = new Set([example.moment, ...example.input.events.map(({ moment }) => moment)]);
  const corrections = (options.corrections ?? []).filter(({ moment }) => moments.has(moment));
  if (corrections.length) {
    const correcting = { ...optionsFor({ ...example, needs }), corrections };
    const corrected = replay(exampleInfo(example), example.input.events, correcting)
      .checks.filter(({ basis }) => basis === 'correction')
      .map(({ moment, position, key, outcome }) => ({ moment, position, key, outcome }));
    if (corrected.length) needs.corrections = corrected;
  }

  const { history } = options;
  if (example.mechanism === 'gate' && history && 'get' in history && history.has(example.moment)) {
    needs.recalled = history.get(example.moment) as Needs['recalled'];
  }

  if (options.answers?.size) {
    const asking = { ...optionsFor({ ...example, needs }), answers: options.answers, questions: true };
    const answers = replay(exampleInfo(example), example.input.events, asking).questions.flatMap((question) => {
      const answer = options.answers!.get(question.id);
      return answer ? [{ ...placeOf(question), answer }] : [];
    });
    if (answers.length) needs.answers = answers;
  }
  return Object.keys(needs).length ? needs : undefined;
}
