import { spellsFolder } from '../../model/paths';
import { operands, type Command } from './programs';

const COMPILERS = /^(?:cc|gcc|g\+\+|c\+\+|clang(?:\+\+)?|rustc|swiftc|go)$/;
/** Only a main package leaves a program, and by custom those are under `cmd`. */
const GO_MAIN = /(?:^|\/)cmd\/(\w[\w.-]*)\/?$/;

/** The program that a compiler writes, as typed. */
export function programsBuilt(command: Command): string[] {
  const { name, args } = command;
  if (!COMPILERS.test(name) || (name === 'go' && args[0] !== 'build' && args[0] !== 'test')) return [];
  const at = args.indexOf('-o');
  // Go takes a folder after `-o` too, and writes into it.
  if (at >= 0) return args.slice(at + 1, at + 2).filter((path) => !spellsFolder(path));
  if (name !== 'go' || args[0] !== 'build') return [];
  // Of several packages, Go keeps no program.
  const packages = operands(command).filter((word) => word.includes('/'));
  return packages.length === 1 ? (GO_MAIN.exec(packages[0]!)?.slice(1) ?? []) : [];
}
