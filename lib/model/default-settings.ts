import { hash } from './hash';
import { canonicalJson } from './json';
import type { Settings } from './settings';
import { MECHANISM_IDS, type MechanismId } from './words';

/** Written out, so that code which only needs the defaults does not load zod. A test holds it to the schema. */
export const DEFAULT_SETTINGS: Settings = {
  schema: 'doubletake.settings/1',
  reviewer: '',
  off: [],
  checks: [],
  remoteCi: false,
  handBack: { off: [], unless: [], onlyIf: [] },
  verdict: { changeSaved: false },
  gate: { off: [], rules: [], block: 0.85, flag: 0.75, clarity: 0.6 },
  redaction: { patterns: [] },
};

/** Switches off every other mechanism. This one stays off if it was. */
export function withOnly(mechanism: MechanismId, settings: Settings = DEFAULT_SETTINGS): Settings {
  return { ...settings, off: [...settings.off, ...MECHANISM_IDS.filter((other) => other !== mechanism)] };
}

/** A hash of the settings that can change a fire. */
export function settingsStamp(settings: Settings): string {
  const { reviewer, model, redaction, ...deciding } = settings;
  return hash(canonicalJson(deciding));
}
