// tox and nox give their own verdict, and run other tools in environments that have names. Those are a run's parts.

import { readersOf } from '../edits/languages';
import type { Known } from '../state';
import { readAnyOutput } from '../tools';
import { environmentsAmong, kindOfEnvironment } from '../tools/python/environments';
import { visible } from '../tools/rules';
import { expand } from './expansion';
import type { Planned, Reach } from './planned';
import type { Said } from './said';

interface Wording {
  flag: string;
  /** The line that sums up an environment. */
  result: RegExp;
  /** The line ahead of an environment's first command, and the line that gives any command. */
  start: RegExp;
  command: RegExp;
}

const WORDINGS: Readonly<Record<string, Wording>> = {
  tox: {
    flag: '-e',
    result: /^(?<name>[\w.-]+): (?:(?<passed>OK)|FAIL code -?\d+) \(/,
    start: /^([\w.-]+): commands\[0\]/,
    command: /^[\w.-]+: commands\[\d+\][^>]*> (.+)/,
  },
  nox: {
    flag: '-s',
    result: /^nox > (?:Session|\*) (?<name>\S+?):? (?:(?<passed>was successful|success)|failed)/,
    start: /^nox > Running session (\S+)/,
    command: /^nox > (?!Creating |Re-using |Command |Session |Running |Ran |\* |python -m pip )(.+)/,
  },
};

const MOST = 12;
/** The name of a part that stands for commands that were out of view. */
const UNSEEN = '(environment)';

export const hasEnvironments = ({ name }: Reach): boolean => Object.hasOwn(WORDINGS, name);

const otherFilters = ({ filters }: Reach): string[] => filters.filter((one) => environmentsAmong([one]).length === 0);

const confinedTo = (reach: Reach, name: string): Reach => ({
  ...reach,
  kind: kindOfEnvironment(name) ?? reach.kind,
  filters: [...otherFilters(reach), `${WORDINGS[reach.name]!.flag} ${name}`].sort(),
});

/** The one tool that failed in every failed environment, unless an environment like them passed with it. */
function culpritOf(said: Said, failed: readonly string[], passed: readonly string[]): Partial<Said> {
  const [culprit, another] = readAnyOutput(said.view.lines).filter(
    ({ reader, reading }) => reading.verdict === 'failed' && reader.id !== said.tool,
  );
  if (!culprit || another) return {};
  const { kind, id } = culprit.reader;
  const isAlike = (name: string): boolean => kindOfEnvironment(name) === kind;
  if ((failed.length > 1 && !failed.every(isAlike)) || (kind === 'test' && passed.some(isAlike))) return {};
  const { failedTests, homes, files } = culprit.reading;
  return { reading: { ...said.reading!, failedTests, homes, files }, kind, toolsFailed: [id] };
}

/** Adds what a pass took in, or the environments that a failure is owed. */
export function withEnvironments({ reach }: Planned, said: Said, root: string | undefined): Said {
  const wording = WORDINGS[reach.name]!;
  const lines = said.view.lines.map(visible).filter((line) => line !== '');
  const results = lines.map((line) => wording.result.exec(line)?.groups).filter((groups) => groups !== undefined);
  const named = (passed: boolean): string[] => [
    ...new Set(results.filter((one) => Boolean(one.passed) === passed).map(({ name }) => name!)),
  ];
  const nothing = expand(reach, [], root);
  if (said.reading?.verdict === 'failed') {
    const failed = named(false);
    const { filters, cut, others } = said.view;
    const listed = filters.every(({ is }) => is === 'tail' || is === 'whole') && !wording.result.test(lines[0] ?? '');
    if (!listed || cut || others.length > 0 || failed.length === 0 || failed.length > MOST)
      return { ...said, expansion: { ...nothing, parts: [reach] } };
    const parts = failed.map((name) => confinedTo(reach, name));
    const expansion = { ...nothing, parts };
    return { ...said, expansion, lastStarted: parts.length - 1, ...culpritOf(said, failed, named(true)) };
  }
  const found = (pattern: RegExp): string[] => [...new Set(lines.flatMap((line) => pattern.exec(line)?.[1] ?? []))];
  const { parts, tools } = expand(reach, found(wording.command).slice(0, MOST), root);
  const names = [...new Set([...named(true), ...environmentsAmong(reach.filters)])].slice(0, MOST);
  const shown = found(wording.start);
  const hidden = names.flatMap((name) => (shown.includes(name) ? [] : (kindOfEnvironment(name) ?? [])));
  const unseen = [...new Set(hidden)].map((kind) => ({ ...reach, name: UNSEEN, kind, filters: otherFilters(reach) }));
  const all = [reach, ...names.map((name) => confinedTo(reach, name)), ...unseen, ...parts];
  return { ...said, expansion: { ...nothing, parts: all }, toolsSeen: tools.map(({ reader }) => reader.id) };
}

/** An environment whose commands are out of view is like a task that is named for its kind, and runs Python's tools. */
export function environmentsAsTasks(run: Known, old: Known): Known[] {
  const unseen = run.parts.filter(({ name }) => name === UNSEEN);
  if (unseen.length === 0 || hasEnvironments(old.reach) || !readersOf('conftest.py')(old.tools)) return [];
  return unseen.map((part) => ({ ...run, reach: { ...part, name: `task ${part.kind}` }, parts: [], tools: [] }));
}
