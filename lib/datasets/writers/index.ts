import { groupBy } from '../../labels';
import { compareText } from '../../model/text';
import type { Example } from '../eval-set/schema';
import { zipOf, type Member } from '../zip';
import type { SetFormat } from './about';
import { csvOf } from './csv';
import { huggingFaceFolder, splitName, type CardFacts } from './hugging-face';
import { jsonLines, linesBySplit } from './lines';
import { answerTo, INSTRUCTION, questionFor } from './question';
import { rowOf } from './row';

/** Never the fire's message: a harness may show metadata to the model. */
function metadataOf(example: Example): object {
  const { message, ...row } = rowOf(example);
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null));
}

function inspectSample(example: Example): object {
  const input = `${INSTRUCTION}\n\n${questionFor(example)}`;
  return { id: example.id, input, target: answerTo(example), metadata: metadataOf(example) };
}

/** promptfoo renders a variable as a template, and loads one that starts with `file://`. The instruction comes first. */
function promptfooTest(example: Example): object {
  const transcript = `${INSTRUCTION}\n\n${questionFor(example)}`.replace(/[{#]/g, "{{ '$&' }}");
  const answer = answerTo(example);
  const either = [...answer].map((letter) => `[${letter.toUpperCase()}${letter}]`).join('');
  return {
    description: example.id,
    vars: { transcript },
    assert: [{ type: 'regex', value: `^\\W*${either}\\b` }],
    metadata: metadataOf(example),
  };
}

function chatExample(example: Example): object {
  return {
    messages: [
      { role: 'system', content: INSTRUCTION },
      { role: 'user', content: questionFor(example) },
      { role: 'assistant', content: answerTo(example) },
    ],
  };
}

const WRITERS: Record<
  SetFormat,
  { name: string; write(examples: Example[], facts: CardFacts): Promise<Blob | Member[]> }
> = {
  doubletake: { name: 'doubletake-eval.jsonl', write: (examples) => jsonLines(examples, (example) => example) },
  csv: { name: 'doubletake-eval.csv', write: async (examples) => new Blob([csvOf(examples)]) },
  inspect: { name: 'doubletake-inspect.jsonl', write: (examples) => jsonLines(examples, inspectSample) },
  promptfoo: { name: 'doubletake-promptfoo.jsonl', write: (examples) => jsonLines(examples, promptfooTest) },
  chat: {
    name: 'doubletake-chat.zip',
    write: (examples) => linesBySplit(groupBy(examples, splitName), (name) => `${name}.jsonl`, chatExample),
  },
  huggingface: { name: 'doubletake-dataset.zip', write: huggingFaceFolder },
};

export interface Written {
  name: string;
  blob: Blob;
  /** The start of the file, or of a zip's first member. */
  preview: string;
}

const PREVIEW_BYTES = 6000;

/** The same examples give the same bytes, whatever their order and wherever they came from. */
export async function writeSet(examples: readonly Example[], format: SetFormat, facts: CardFacts): Promise<Written> {
  const { name, write } = WRITERS[format];
  const written = await write(
    examples.toSorted((a, b) => compareText(a.id, b.id)),
    facts,
  );
  const first = Array.isArray(written) ? written[0]?.blob : written;
  const preview = (await first?.slice(0, PREVIEW_BYTES).text()) ?? '';
  return { name, blob: Array.isArray(written) ? await zipOf(written) : written, preview };
}
