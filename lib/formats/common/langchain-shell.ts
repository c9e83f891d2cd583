/** A command's own output, from the answer of one of LangChain's shells. */
export function withoutShellNotes(text: string, exitCode: number): string {
  const note = `\n\nExit code: ${exitCode}`;
  const printed = text.endsWith(note) ? text.slice(0, -note.length) : text;
  return printed === '<no output>' ? '' : printed.replace(/^\[stderr\] /gm, '');
}
