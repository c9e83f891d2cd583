// Finds the model's call behind each step of the panel.
import { groupBy } from '../../model/lists';
import type { ToolStep } from './panel';
import type { ModelCall } from './rounds';

const MODEL_NAMES = new Map([
  ['replacestring', 'replacestringinfile'],
  ['multireplacestring', 'multireplacestringinfile'],
  ['insertedit', 'inserteditintofile'],
  ['editnotebook', 'editnotebookfile'],
  ['listdirectory', 'listdir'],
  ['findfiles', 'filesearch'],
  ['findtextinfiles', 'grepsearch'],
  ['searchcodebase', 'semanticsearch'],
  ['runtests1', 'runtests'],
  ['runvscodetask', 'runtask'],
]);

/** One name for a tool, whether the panel or the model gives it. */
export function kindOf(tool: string): string {
  const plain = tool.replace(/^copilot_|_/g, '').toLowerCase();
  return MODEL_NAMES.get(plain) ?? plain;
}

/** The panel never shows the first of these errors, and shows only some of the others. */
const UNSHOWN = [/^ERROR(?:: Your input| while calling tool: (?:Invalid input|Tool \S{1,200} is currently))/, /^ERROR/];

function withoutUnshown(calls: ModelCall[], shown: number): ModelCall[] {
  let surplus = calls.filter(({ answer }) => answer !== undefined).length - shown;
  return UNSHOWN.reduce(
    (left, error) => left.filter(({ answer }) => !(error.test(answer ?? '') && surplus-- > 0)),
    calls,
  );
}

/** Older versions give the panel ids of its own, so there the calls of each tool are paired in order. */
export function pair(steps: readonly ToolStep[], calls: readonly ModelCall[]): Map<ToolStep, ModelCall> {
  const ids = new Set(steps.map(({ id }) => id));
  const sharesIds = calls.some(({ id }) => ids.has(id));
  const keyOf = ({ id, tool }: ToolStep | ModelCall): string => (sharesIds ? id : kindOf(tool));
  const made = groupBy(calls, keyOf);
  const pairs = new Map<ToolStep, ModelCall>();
  for (const [key, shown] of groupBy(steps, keyOf)) {
    const ran = withoutUnshown(made.get(key) ?? [], shown.length);
    shown.slice(0, ran.length).forEach((step, index) => pairs.set(step, ran[index]!));
  }
  return pairs;
}
