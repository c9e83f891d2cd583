// The arguments of a plain utility that name files.

export const operands = (args: readonly string[]): string[] => args.filter((arg) => arg !== '' && !arg.startsWith('-'));

const takesProgram = (arg: string | undefined): boolean => /^(?:-[\dpnlawEr]*[ef]|--expression)$/.test(arg ?? '');

/** The files of `sed` or `perl -p`: what is left once the program is taken out. */
export function filesAfterProgram(args: readonly string[]): string[] {
  const rest = operands(
    args.filter((arg, at) => !takesProgram(args[at - 1]) && !(args[at - 1] === '-i' && /^\.\w+$/.test(arg))),
  );
  return args.some(takesProgram) ? rest : rest.slice(1);
}
