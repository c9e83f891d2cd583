import { z } from 'zod';
import { eventSchema } from '../../model/event';
import { storedAnswerSchema } from '../../model/records';
import { settingsSchema } from '../../model/settings';
import { AUDIT_VERDICTS, FIRE_VERDICTS, MECHANISM_IDS, OUTCOMES, VERDICTS } from '../../model/words';
import { EVAL_SCHEMA } from './names';

// Every object is loose, so that fields which a user or a later release adds survive an import and an export.

const share = z.number().positive().max(1);

const inputSchema = z
  .looseObject({
    events: z.array(eventSchema).describe('The turn, from its first event up to the moment'),
    clipped: z.boolean().default(false).describe('Some long text was shortened'),
    head: z
      .looseObject({
        format: z.string(),
        carries: z.object({
          exitCodes: z.boolean(),
          thinking: z.boolean(),
          times: z.boolean(),
          prompts: z.boolean(),
          stops: z.boolean(),
          results: z.literal(false).optional(),
        }),
        cwd: z.string().optional(),
        persistentShell: z.boolean().optional(),
      })
      .optional()
      .describe("What the transcript's format records, and the project's folder"),
    carried: z
      .looseObject({ evidence: z.unknown().optional(), mechanisms: z.record(z.string(), z.unknown()).default({}) })
      .optional()
      .describe('What the turn inherits from earlier ones, such as the checks that were already failing'),
  })
  .describe('All that a detector may see');

const passageSchema = z.object({
  transcriptId: z.string(),
  moment: z.string(),
  project: z.string().optional(),
  at: z.string(),
  speaker: z.enum(['user', 'agent']),
  text: z.string(),
});

const needsSchema = z
  .looseObject({
    settings: settingsSchema.optional().describe('Present where they were not the defaults'),
    corrections: z
      .array(
        z.object({
          moment: z.string(),
          position: z.number().int(),
          key: z.string().optional(),
          outcome: z.enum(OUTCOMES),
        }),
      )
      .optional()
      .describe('Outcomes of checks that a reviewer set'),
    answers: z
      .array(
        z.object({ topic: z.string(), moment: z.string(), ask: z.string(), answer: storedAnswerSchema.shape.answer }),
      )
      .optional()
      .describe("A model's answers, by where they were asked and a hash of the question's wording"),
    recalled: z
      .array(z.object({ passage: passageSchema, words: z.array(z.string()) }))
      .optional()
      .describe("What the gate's memory found in earlier transcripts for the prompt at this moment"),
  })
  .describe('What Doubletake needs, besides the input, to give the same fire again');

const exampleLabelSchema = z.looseObject({
  id: z.string().optional(),
  reviewer: z.string(),
  source: z.enum(['human', 'model']),
  verdict: z.enum(VERDICTS),
  at: z.string(),
  note: z.string().default(''),
  tag: z.string().optional(),
  expectedReason: z.string().optional(),
  sawHindsight: z.boolean().optional(),
  drawId: z.string().optional(),
  ruling: z.boolean().optional().describe('It settles a disagreement among the other labels'),
});

export const exampleSchema = z
  .looseObject({
    schema: z.literal(EVAL_SCHEMA),
    id: z.string().min(1),
    mechanism: z.enum(MECHANISM_IDS),
    transcriptId: z.string(),
    moment: z.string().describe('The event of the input that is judged'),
    subject: z.string().optional().describe("Tells apart one mechanism's fires at one moment"),
    split: z.string().describe('dev or test, by a hash of the family'),
    transcript: z
      .looseObject({
        family: z.string(),
        title: z.string().optional(),
        agent: z.string().optional(),
        model: z.string().optional(),
        project: z.string().optional(),
        task: z.string().optional(),
        nativeId: z.string().optional(),
      })
      .optional(),
    input: inputSchema,
    needs: needsSchema.optional(),
    fire: z
      .looseObject({
        reason: z.string(),
        message: z.string(),
        claim: z.string().optional().describe('A digest of what it asserts'),
        title: z.string().optional(),
        hints: z.array(z.string()).optional(),
        queued: z.boolean().optional(),
        interrupts: z.boolean().optional(),
        followsFire: z.boolean().optional(),
      })
      .nullable()
      .describe('The fire that was labelled. Null for missed and clean'),
    verdict: z.enum([...FIRE_VERDICTS, ...AUDIT_VERDICTS]),
    shouldFire: z.boolean().describe('True for catch and missed'),
    factTrue: z.boolean().optional().describe('True for catch and harmless, false for noise'),
    expectedReason: z.string().optional().describe('The right class, where a reviewer named one'),
    groupId: z.string().optional().describe('Shared by fires of one cause'),
    sampledFrom: z
      .looseObject({
        queue: z.string().describe('fires, audit, or hand for a moment that a reviewer picked'),
        probability: share.nullable().describe('The chance that the moment was put in its queue'),
        labelledShare: share.optional().describe('How much of that part of the queue has a settled verdict'),
        stratum: z.string().optional(),
      })
      .default({ queue: 'hand', probability: null }),
    labels: z.array(exampleLabelSchema).default([]).describe("Every reviewer's latest label"),
    hindsight: z.record(z.string(), z.unknown()).default({}).describe('What came after the moment'),
    engine: z
      .looseObject({ version: z.string(), settings: z.string().describe('A hash of the settings') })
      .default({ version: '', settings: '' }),
  })
  .meta({ title: 'An example of a Doubletake eval set', description: 'One line of a JSON Lines file' });

export type Example = z.infer<typeof exampleSchema>;
export type ExampleLabel = Example['labels'][number];
export type Needs = NonNullable<Example['needs']>;

/** public/schemas/eval-1.json holds this. */
export function exampleJsonSchema(): object {
  return z.toJSONSchema(exampleSchema, { io: 'input' });
}
