import type { FileChange } from '../../../model/event';
import { baseName } from '../../../model/paths';
import { any } from '../../../model/text';
import { changedLines } from '../changes';
import type { Failing } from './failing';
import type { Weakening } from './weakening';

const SETTINGS = any(
  /^\.?(?:ruff\.toml|flake8|pylintrc|mypy\.ini|shellcheckrc|pyproject\.toml|setup\.cfg|tox\.ini|biome\.jsonc?)$/,
  /^\.?(?:golangci|rubocop|swiftlint|yamllint|markdownlint|eslint|oxlint|stylelint)(?:rc|-cli2|\.config)?(?:\.[a-z]{2,5})?$/,
);

/** A code such as `E501` anywhere in a finding, or the name that closes one: `(errcheck)`, `[arg-type]`, `no-undef`. */
const CODE = /\b[A-Z]{1,5}\d{3,4}\b/g;
const CLOSING_NAME = /(?: \(([a-z][\w-]{3,60})\)| \[([a-z][\w-]{3,60})\]| {2}([@a-z][\w/-]{3,80}))$/;

function rulesIn({ lines }: Failing): string[] {
  const findings = lines.split('\n').filter((line) => /\d:|:\d|^In /.test(line));
  return findings.flatMap((line) => [...(line.match(CODE) ?? []), ...(CLOSING_NAME.exec(line)?.slice(1) ?? [])]);
}

/** Those before any comment. */
const wordsOf = (line: string): string[] => line.split(/(?:^| )(?:#|\/\/)/, 1)[0]!.split(/[^\w@/-]+/);

/**
 * A rule that has just fired is already on. So an edit that brings its name into the linter's settings, or takes it out of
 * them, can only let the findings stand.
 */
export function ruleSetAside(change: FileChange, check: Failing): Weakening | undefined {
  if (check.kind === 'test' || change.op !== 'update' || !SETTINGS.test(baseName(change.path))) return undefined;
  const { added, removed } = changedLines(change);
  for (const rule of rulesIn(check).filter(Boolean)) {
    const naming = (lines: string[]): string[] => lines.filter((line) => wordsOf(line).includes(rule));
    const [gained, lost] = [naming(added), naming(removed)];
    if (gained.length === lost.length) continue;
    const lines = [...lost.map((line) => `- ${line}`), ...gained.map((line) => `+ ${line}`)];
    return { does: `sets the rule ${rule} aside`, hides: 'diagnostics', lines };
  }
  return undefined;
}
