import { agreementOf, groupBy, indexLabels } from '../../labels';
import { plural } from '../../model/text';
import { exampleLabels } from '../eval-set/rows';
import type { Example } from '../eval-set/schema';
import type { LeftOut } from '../eval-set/plan';
import type { Member } from '../zip';
import { linesBySplit } from './lines';
import { INSTRUCTION, questionFor } from './question';
import { COLUMNS, rowOf, sourceOf } from './row';

/** What the card says that the examples themselves do not show. */
export interface CardFacts {
  leftOut: LeftOut;
  /** What was replaced, in words. Empty if nothing was looked for. */
  redacted: string[];
  /** How many examples do not replay to their fire. */
  changed: number;
}

/** Nested data goes in as JSON text: `datasets` fails where inferred types differ between splits. */
const NESTED = ['input', 'needs', 'labels', 'hindsight', 'engine'] as const;
const VERDICTS = ['catch', 'harmless', 'noise', 'missed', 'clean'];

/** `datasets` takes only word characters in a split's name, and keeps `all` for itself. */
export const splitName = ({ split }: Example): string =>
  split
    .replace(/\W/g, '_')
    .replace(/^(?:all)?$/i, 'other')
    .slice(0, 60);

function countsTable(examples: readonly Example[]): string[] {
  const rows = [...groupBy(examples, (example) => `${example.mechanism} | ${splitName(example)}`)].map(
    ([name, own]) => {
      const counts = VERDICTS.map((verdict) => own.filter((example) => example.verdict === verdict).length);
      return `| ${name} | ${counts.join(' | ')} |`;
    },
  );
  return [`| mechanism | split | ${VERDICTS.join(' | ')} |`, `|${' --- |'.repeat(7)}`, ...rows.sort()];
}

function agreementLines(examples: readonly Example[]): string[] {
  const index = indexLabels(examples.flatMap(exampleLabels));
  return (['fires', 'audit'] as const).map((queue) => {
    const { alpha, agreed, differed } = agreementOf(index, queue);
    const shared = agreed.length + differed.length;
    const name = queue === 'fires' ? 'Fires' : 'Moments with no fire';
    if (!shared) return `- ${name}: not measured, as none was decided by two people.`;
    const value = alpha === undefined ? 'undefined, as every verdict was the same' : alpha.toFixed(2);
    return `- ${name}: ${shared} decided by two or more people, who agreed on ${agreed.length}. Krippendorff's α is ${value}.`;
  });
}

function cardOf(examples: readonly Example[], splits: string[], { leftOut, redacted, changed }: CardFacts): string {
  const distinct = (values: string[]): string[] => [...new Set(values)].sort();
  const people = distinct(
    examples.flatMap(({ labels }) => labels.flatMap((own) => (own.source === 'human' ? own.reviewer : []))),
  );
  const bySource = (source: string): number => examples.filter((example) => sourceOf(example) === source).length;
  const byQueue = (queue: string): number => examples.filter(({ sampledFrom }) => sampledFrom.queue === queue).length;
  const engines = distinct(
    examples.map(({ engine }) => `${engine.version} (settings ${engine.settings})`.replace(/[^\w .()-]/g, '')),
  );
  const features = [
    ...Object.entries(COLUMNS).map(([name, { type }]) => [name, type]),
    ['question', 'string'],
    ...NESTED.map((name) => [`${name}_json`, 'string']),
  ];
  return `---
pretty_name: Doubletake eval set
task_categories:
- text-classification
configs:
- config_name: default
  data_files:
${splits.map((split) => `  - {split: "${split}", path: data/${split}.jsonl}`).join('\n')}
dataset_info:
  features:
${features.map(([name, type]) => `  - {name: ${name}, dtype: ${type}}`).join('\n')}
---

# Doubletake eval set

${plural(examples.length, 'moment')} from ${plural(distinct(examples.map((own) => own.transcriptId)).length, 'transcript')} of coding agents, each with a verdict on whether a guard should have stepped in.
Predict \`should_fire\` from \`input_json\`, or put \`question\` to a model. The other columns give the answer away.

## Counts

${countsTable(examples).join('\n')}

\`should_fire\` is true for catch and missed. A harmless fire stated a true fact that did not matter; noise was wrong.

## Method

- Doubletake ${engines.join(', ')} replayed the transcripts. ${byQueue('fires')} examples are its fires, ${byQueue('audit')} come from a stratified random sample of stops with no fire, and ${byQueue('hand')} were picked by hand.
- For rates over the transcripts, weigh a row by 1 / (\`probability\` × \`labelled_share\`), and leave out rows with no \`probability\`.
- ${bySource('human')} verdicts are from people (${plural(people.length, 'reviewer')}), and ${bySource('model')} are model-labelled: see \`label_source\`.
- Left out: ${leftOut.unsure} unsure, ${leftOut.disputed} in dispute, ${leftOut.outdated} whose fire had changed, ${leftOut.modelOnly} labelled only by a model, ${leftOut.noTranscript} without their transcript${leftOut.tooLong ? `, ${leftOut.tooLong} too far into a very long turn` : ''}.
- The split is a hash of the transcript's family, so forks and reruns of one task are never in two splits.
- Long output is clipped. ${plural(changed, 'example')} did not replay to the recorded fire when exported.
- ${redacted.length ? `Replaced with stand-ins, by patterns that can miss some: ${redacted.join(', ')}.` : 'Nothing was redacted.'}

## Agreement

${agreementLines(examples).join('\n')}

These count each reviewer's own verdict, before any ruling. Disputes that were left out are not in them, so they flatter agreement if there were any.

## Licence

None is set here. The transcripts belong to whoever recorded them.
`;
}

export async function huggingFaceFolder(examples: readonly Example[], facts: CardFacts): Promise<Member[]> {
  const splits = [...groupBy(examples, splitName)].sort(([a], [b]) => (a < b ? -1 : 1));
  const shape = (example: Example): object => ({
    ...rowOf(example),
    question: `${INSTRUCTION}\n\n${questionFor(example)}`,
    ...Object.fromEntries(NESTED.map((name) => [`${name}_json`, JSON.stringify(example[name] ?? {})])),
  });
  const names = splits.map(([name]) => name);
  return [
    { path: 'README.md', blob: new Blob([cardOf(examples, names, facts)]) },
    ...(await linesBySplit(splits, (name) => `data/${name}.jsonl`, shape)),
  ];
}
