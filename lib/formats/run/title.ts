import { oneLine } from '../../model/text';

export const LONGEST_TITLE = 120;

/** A heading at the start, or under one line that leads in to it, such as "Implement the following plan:". */
const HEADING = /^(?:[^\n#]{1,80}:\s{1,8})?(?<=^|\n)#{1,3} ([^\n]+)/;
/** A shorter one, such as "Context" or "My request", names a section and not the task. */
const LEAST_HEADING = 16;
/** Stars that touch a word on their outer side belong to a glob or to code. */
const BOLD = /(?<=^|\s)\*\*(?=[^\s*/])([^*\n]{1,200})(?<=[^\s/])\*\*(?=$|[\s.,:;!?])/g;
/** A shorter prompt, such as "yes please", says no more of the task. */
const LEAST_SEQUEL = 20;

/** The name of a run that opens with this prompt. */
export function titleOf(prompt: string): string {
  const start = prompt.slice(0, 8 * LONGEST_TITLE).trim();
  const heading = HEADING.exec(start)?.[1] ?? '';
  const words = heading.length >= LEAST_HEADING ? heading : start.replace(/^#{1,6} /gm, '');
  return oneLine(words.replace(BOLD, '$1'), LONGEST_TITLE);
}

/** A title of one word, such as "hi", goes on with a later prompt. */
export function extendTitle(title: string, prompt: string): string {
  if (title.includes(' ')) return title;
  const sequel = titleOf(prompt);
  return sequel.length < LEAST_SEQUEL ? title : oneLine(title ? `${title} · ${sequel}` : sequel, LONGEST_TITLE);
}
