// A user also speaks through a tool's result: in answering a question, in refusing a call, or in approving a plan.
// The wording is the harness's, and is the same in every format that its runs are saved in.

import type { EventOf } from '../model/event';
import type { UserWords } from '../model/said';
import { commentIn } from './cline/answers';
import { decoded, fields, objects, string, type Fields } from './common/fields';

const LONGEST = 40_000;
const MOST_ANSWERS = 20;

const QUESTION_TOOL =
  /^(?:AskUserQuestion|question|request_user_input|ask_user|ask_followup_question|(?:vscode|copilot)_askQuestions)$/;
const PLAN_TOOL = /^(?:ExitPlanMode|exit_plan_mode)$/;

/** Claude Code's, then OpenCode's and Copilot's. */
const REFUSAL =
  /^(?:Error: )?(?:(?:The user doesn't want|Permission for this tool)[^\n]{1,240}?[Tt]he user said:|The user rejected [^\n]{1,80}? feedback:)/;
const NOTE_TO_AGENT = "\n\nNote: The user's next message";
/** Claude Code puts these words in the mouth of a user who would rather chat than choose. */
const WANTS_TO_CHAT = 'The user wants to clarify these questions';

const ONE_ANSWER = /^(?:The user responded|User (?:selected|responded)): /;
const AFTER_ANSWERS = /\. (?:You can now continue with|Read the answers carefully|Call AskUserQuestion again)/;
const NO_ANSWER = new Set(['', 'Unanswered', '(notes only)', 'None of the above']);

/** One question's answer: an option's label or typed words, and any note beside it. */
function answer(parts: string[], asked: Fields): UserWords[] {
  const text = [...new Set(parts.map((part) => part.trim()))].filter((part) => !NO_ANSWER.has(part)).join('\n');
  const chosen = objects(asked.options).find(({ label }) => label === parts[0]);
  return text ? [{ text, question: string(asked.question, asked.message), accepted: string(chosen?.description) }] : [];
}

/** `"question"="answer"`, joined by commas. Neither side escapes its quotes, and a preview or a note may follow each. */
function quotedAnswers(output: string, questions: Fields[]): UserWords[] {
  const [head = '', ...pieces] = output.split(AFTER_ANSWERS, 1)[0]!.split('"="', MOST_ANSWERS + 1);
  let next = head.slice(head.indexOf('"') + 1);
  return pieces.flatMap((piece, at) => {
    const question = next;
    const cut = at === pieces.length - 1 ? -1 : piece.indexOf('", "') + 1 || piece.lastIndexOf(', "');
    next = piece.slice(cut + 3);
    const own = cut < 0 ? piece : piece.slice(0, cut);
    const chosen = own.split(/" (?:selected preview:|(?:user )?notes: )|"\.?$/, 1)[0]!;
    const note = own.slice(chosen.length).split(/\s(?:user )?notes: /)[1] ?? '';
    return answer([chosen, note], questions.find((one) => one.question === question) ?? { question });
  });
}

/** Codex keys a list of answers by each question's id, VS Code by its header, and Gemini CLI one answer by its place. */
function keyedAnswers(answers: Fields, questions: Fields[]): UserWords[] {
  return Object.entries(answers)
    .slice(0, MOST_ANSWERS)
    .flatMap(([key, given]) => {
      const { answers: listed, selected, freeText } = fields(given);
      const parts = [listed ?? selected ?? given, freeText].flat().map((part) => string(part) ?? '');
      const asked = questions.find(({ id, header }) => (id ?? header) === key) ?? questions[Number(key)] ?? {};
      return answer(
        parts.map((part) => part.replace(/^user_note: /, '')),
        asked,
      );
    });
}

function answersIn(output: string, input: Fields): UserWords[] {
  const questions = objects(input.questions);
  if (output.startsWith('{')) return keyedAnswers(fields(fields(decoded(output)).answers), questions);
  const lead = ONE_ANSWER.exec(output)?.[0];
  const only = lead ? output.slice(lead.length) : commentIn(output);
  if (only === undefined) return quotedAnswers(output, questions);
  return answer([only], questions.length === 1 ? questions[0]! : input);
}

function feedbackIn(text: string, end: string): UserWords[] {
  const own = text.split(end, 1)[0]!.trim();
  return own && !own.startsWith(WANTS_TO_CHAT) ? [{ text: own }] : [];
}

function verdictOnPlan(output: string, input: Fields): UserWords[] {
  const rejected = 'Plan rejected. User feedback: ';
  if (output.startsWith(rejected)) return feedbackIn(output.slice(rejected.length), '\n\nThe plan is stored at');
  if (!/^(?:User has approved|Plan approved)/.test(output)) return [];
  // The user may have edited the plan, so the result's copy comes first.
  const shown = /\n## Approved Plan[^\n]{0,40}\n/.exec(output);
  const accepted = shown ? output.slice(shown.index + shown[0].length) : string(input.plan);
  return [{ text: '', accepted, approvesPlan: true }];
}

/** What the user says in this result of this call. */
export function saidIn({ tool, action }: EventOf<'call'>, { status, output }: EventOf<'result'>): UserWords[] {
  if (status === 'denied') {
    const lead = REFUSAL.exec(output)?.[0];
    return lead ? feedbackIn(output.slice(lead.length, LONGEST), NOTE_TO_AGENT) : [];
  }
  if (status !== 'ok' || action.kind !== 'other') return [];
  const read = QUESTION_TOOL.test(tool) ? answersIn : PLAN_TOOL.test(tool) ? verdictOnPlan : undefined;
  return read ? read(output.slice(0, LONGEST), fields(decoded(action.input))) : [];
}
