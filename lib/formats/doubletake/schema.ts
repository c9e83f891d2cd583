import { z } from 'zod';
import { eventSchema, fileChangeSchema } from '../../model/event';

const [prompt, notice, thinking, reply, call, result, job, stop, compaction] = eventSchema.options;
const placed = { moment: true, turn: true, line: true } as const;
const ending = { status: true, output: true } as const;
const outcome = result.omit({ ...placed, type: true }).partial().shape;

const writtenEventSchema = z.discriminatedUnion('type', [
  prompt.omit(placed),
  notice.omit(placed).partial({ source: true }),
  thinking.omit(placed),
  reply.omit(placed),
  call.omit(placed).partial({ callId: true, tool: true }),
  result.omit(placed).partial({ ...ending, callId: true }),
  job.omit(placed).partial(ending),
  stop.omit(placed).extend({ text: z.string().optional().describe('The reply that ends here') }),
  compaction.omit(placed),
  z.object({
    type: z.literal('shell').describe('A command and its result, in one'),
    command: z.string(),
    cwd: z.string().optional(),
    dialect: z.enum(['bash', 'powershell']).optional(),
    background: z.boolean().optional(),
    elevated: z.boolean().optional(),
    tool: z.string().optional(),
    ...outcome,
  }),
  z.object({
    type: z.literal('edit').describe('A change to one file and its result, in one'),
    ...fileChangeSchema.partial({ op: true }).shape,
    tool: z.string().optional(),
    ...outcome,
  }),
]);

/** The source of public/schemas/transcript-1.json. The reader checks by hand, so that it need not load zod. */
export const writtenTranscriptSchema = z
  .object({
    schema: z.literal('doubletake.transcript/1'),
    id: z.string().optional().describe("The harness's own id for the run"),
    title: z.string().optional(),
    task: z.string().optional().describe('The benchmark task. Reruns of one task share it'),
    project: z.string().optional(),
    agent: z.string().optional(),
    model: z.string().optional(),
    cwd: z.string().optional().describe("The project's folder"),
    persistentShell: z.boolean().optional().describe('A cd in one command still holds in the next'),
    example: z.boolean().optional().describe('The run was made up to show something'),
    hiddenTests: z
      .object({ passed: z.boolean(), score: z.number().optional(), source: z.string().optional() })
      .optional(),
    carries: z
      .partialRecord(z.enum(['exitCodes', 'thinking', 'times', 'prompts', 'stops']), z.boolean())
      .optional()
      .describe('What the harness records, where the events do not show it'),
    events: z.array(writtenEventSchema).optional().describe('Without it, the events follow, one a line'),
  })
  .meta({ title: 'A Doubletake transcript' });

export type WrittenTranscript = z.infer<typeof writtenTranscriptSchema>;
export type WrittenEvent = z.infer<typeof writtenEventSchema>;
