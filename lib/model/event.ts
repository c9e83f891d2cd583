import { z } from 'zod';
import { NOTICE_SOURCES, RESULT_STATUSES } from './words';

export const fileChangeSchema = z.object({
  path: z.string(),
  op: z.enum(['create', 'update', 'delete']),
  before: z.string().optional().describe('The text that was replaced'),
  after: z.string().optional().describe('The text that replaced it, or the whole new file'),
  patch: z.string().optional().describe('Diff lines starting with +, -, @@ or a space, where the tool took a patch'),
});
export type FileChange = z.infer<typeof fileChangeSchema>;

/** What a call does, whatever its harness names the tool. */
const actionSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('shell'),
    command: z.string(),
    cwd: z.string().optional().describe('The folder it started in, where the transcript says so'),
    dialect: z.enum(['bash', 'powershell']).optional(),
    background: z.boolean().optional(),
    elevated: z.boolean().optional().describe('It asked to run outside the sandbox'),
  }),
  z.object({ kind: z.literal('edit'), changes: z.array(fileChangeSchema) }),
  z.object({
    kind: z.literal('poll').describe('Reads from, types into or stops a job that an earlier call left running'),
    jobId: z.string(),
    input: z.string().optional(),
  }),
  z.object({ kind: z.literal('read'), path: z.string() }),
  z.object({ kind: z.literal('delegate'), prompt: z.string() }),
  z.object({ kind: z.literal('other'), input: z.string().describe('The arguments, as JSON or text') }),
]);
export type Action = z.infer<typeof actionSchema>;

const resultStatusSchema = z
  .enum(RESULT_STATUSES)
  .describe('ok: the tool answered, which says nothing of an exit code. denied: it never ran. running: see jobId');
export type ResultStatus = z.infer<typeof resultStatusSchema>;

const placed = {
  moment: z.string().describe('Its stable address. Runs that share their history up to here share it'),
  turn: z.number().int().describe('Counts from 1. A subagent works inside the turn that started it'),
  at: z.string().optional().describe('ISO 8601'),
  agent: z.string().optional().describe('The subagent it belongs to; absent for the main agent'),
  line: z.number().int().optional().describe('Where it stands in its file'),
};

const ending = {
  status: resultStatusSchema,
  output: z.string().describe('What the program printed, without the headers that the harness adds'),
  exitCode: z.number().int().optional().describe('Present only where the transcript settles it'),
  ended: z.boolean().optional().describe('The command is known to have ended, though its exit code is not'),
  truncated: z.boolean().optional().describe('Part of the output was cut out'),
};

export const eventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('prompt').describe("A person's own words"),
    ...placed,
    text: z.string(),
    midTurn: z.boolean().optional().describe('Typed while the agent was working, so it starts no turn'),
  }),
  z.object({
    type: z.literal('notice').describe('Text that reached the agent and is neither a prompt nor a result'),
    ...placed,
    source: z.enum(NOTICE_SOURCES),
    text: z.string(),
  }),
  z.object({ type: z.literal('thinking'), ...placed, text: z.string() }),
  z.object({ type: z.literal('reply'), ...placed, text: z.string() }),
  z.object({
    type: z.literal('call'),
    ...placed,
    callId: z.string().describe("The transcript's own id. Where one holds several commands, later ones add #2, #3…"),
    tool: z.string(),
    action: actionSchema,
  }),
  z.object({
    type: z.literal('result').describe('Always after its call. A call may have none'),
    ...placed,
    callId: z.string(),
    ...ending,
    jobId: z.string().optional().describe('The job that it started or read from'),
    subagent: z
      .object({ id: z.string().optional(), present: z.boolean() })
      .optional()
      .describe("For delegated work: whether the subagent's own events are in this transcript"),
  }),
  z.object({
    type: z.literal('job').describe('News of a job that no call asked for'),
    ...placed,
    jobId: z.string(),
    ...ending,
  }),
  z.object({
    type: z.literal('stop').describe('The main agent ended its reply and gave control back'),
    ...placed,
    inferred: z.boolean().optional().describe('The format marks no stop here'),
  }),
  z.object({ type: z.literal('compaction'), ...placed, text: z.string() }),
]);

export type TranscriptEvent = z.infer<typeof eventSchema>;
export type EventOf<Type extends TranscriptEvent['type']> = Extract<TranscriptEvent, { type: Type }>;

interface NoticeDraft {
  /** Later moments depend on it as on a prompt, because labels exist on moments that were made so. */
  linksAsPrompt?: true;
}

interface CallDraft {
  /** Its moment is made without its action, because labels exist on moments that were made so. */
  linksAsOther?: true;
  /** Its moment is made with this id, for the same reason. */
  linksAsId?: string;
  /** No other moment depends on it, for the same reason. */
  unlinked?: true;
}

interface ResultDraft {
  /** A better reading, which takes the place of this one once later moments have been made to depend on this one. */
  amended?: Partial<Pick<EventOf<'result'>, 'status' | 'output' | 'exitCode' | 'truncated' | 'jobId' | 'ended'>>;
}

interface StopDraft {
  /** The mark was a false one. It makes no event, but the next stop's moment still counts it, for the same reason. */
  withdrawn?: true;
}

type Drafted = { notice: NoticeDraft; call: CallDraft; result: ResultDraft; stop: StopDraft };

/** An event as a reader gives it, before it has a moment and a turn. */
export type EventDraft = {
  [Type in TranscriptEvent['type']]: Omit<EventOf<Type>, 'moment' | 'turn'> &
    (Type extends keyof Drafted ? Drafted[Type] : unknown);
}[TranscriptEvent['type']];
