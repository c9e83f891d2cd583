// Make, GCC, javac and bash speak the user's language. Unread, their errors would pass for silence.

/** How a compiler opens an error's message, in English and in its translations. */
export const ERROR_OPENING = '(?:error|Fehler|erreur|ошибка|错误|錯誤|エラー)(?:: |：)';

/** What make says of a recipe that failed: its target, a word for "error", and the exit code. */
export const RECIPE_FAILED = /^g?make(?:\[\d+\])?: \*\*\* \[.*\] \S{1,12} \d+$/;

/** Any error of a compiler's or of make's, and a complaint of bash's with another word for "line". */
export const TRANSLATED_TROUBLE = new RegExp(
  String.raw`: ${ERROR_OPENING}|^g?make(?:\[\d+\])?: \*\*\* |^\S{1,200}sh: (?!line )\S{1,12} \d+: `,
);
