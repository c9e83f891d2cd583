// Finds the model's call behind each step of the panel.
import { groupBy } from '../../model/lists';
import type { ToolStep } from './panel';
import type { ModelCall } from './rounds';

type Named = ToolStep | ModelCall;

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

/** Older versions give some or all steps ids of their own, so what is left of each tool's calls is paired in order. */
export function pair(steps: readonly ToolStep[], calls: readonly ModelCall[]): Map<ToolStep, ModelCall> {
  const pairs = new Map<ToolStep, ModelCall>();
  for (const keyOf of [({ id }: Named): string => id, ({ tool }: Named): string => kindOf(tool)]) {
    const paired = new Set(pairs.values());
    const made = groupBy(
      calls.filter((call) => !paired.has(call)),
      keyOf,
    );
    for (const [key, shown] of groupBy(
      steps.filter((step) => !pairs.has(step)),
      keyOf,
    )) {
      const ran = withoutUnshown(made.get(key) ?? [], shown.length);
      shown.slice(0, ran.length).forEach((step, index) => pairs.set(step, ran[index]!));
    }
  }
  return pairs;
}
