import { baseName, resolve } from '../../paths';
import { folderOf } from '../arguments';
import { byErrors } from '../counts';
import { defineTool } from '../define';
import { also, own, visible, type Decide, type Rule } from '../rules';
import type { Invocation } from '../tool';

/** A project that was typed is a slip, and one that another extends or refers to is a fault. */
const byUnreadConfig: Decide = ({ groups }, { invocation }) => {
  const isTyped = (target: string): boolean => {
    const config = target.endsWith('.json') ? target : `${target}/tsconfig.json`;
    return `/${groups?.config}`.endsWith(resolve('/', config));
  };
  return invocation?.scope.targets.some(isTyped) ? 'not-run' : 'finding';
};

export const TSC_RULES: Rule[] = [
  also('restart', /^(?:\S.{0,15} )?File change detected\. Starting incremental/),
  own('empty', /^error TS18003: /),
  // With no place before them, these are faults of the command line.
  own('not-run', /^error TS(?:5023|5025|5042|5057|5058|5072|5093|5094|5112|6044|6046|6053|6369): /),
  own(byUnreadConfig, /^error TS5083: Cannot read file '(?<config>[^']+)'/),
  own('not-run', /^(?:This is not the tsc command|tsc: The TypeScript Compiler)/),
  own('finding', /^(?<file>[^\s:]+)(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+: /),
  own('finding', /^error TS\d+: /),
  also('finding', /^(?<file>[^:]+)\(\d+,\d+\): error TS\d+: /),
  also('finding', /^\S.* error TS\d+: /),
  own(byErrors, /^(?:\[?\d[\d:]+(?: [AP]M)?\]? (?:- )?)?Found (?<count>\d+) errors?\. Watching for file changes/),
  also('fatal', /^Errors {2}Files$/),
  also(
    'finding',
    /^(?:Types? (?:'|of )|Property '|Argument of type ').*(?:not assignable|incompatible|is missing|does not exist)/,
  ),
  also('failed', /^Found [1-9]\d* errors?(?: in (?:the same file|\d+ files\.$|\S+:\d+$))/),
];

const ERROR = /^([^\s:(]+)(?:\(\d+,\d+\):|:\d+:\d+ -) error (TS.*)/;
/** These ask for a target, a library, JSX, a way to import or a runtime's types, all of which a project sets. */
const WANTS_SETTING =
  /^TS(?:1259|1323|1343|1378|2550|258[03]|259[1-3]|2705|2732|2792|2802|286[78]|5097|6142|17004|18028):|^TS2307: Cannot find module '(?:[@~]\/|\w+:)/;

/** Any other error in a file that it was given is taken to be that file's own. */
function lacksProject(lines: readonly string[], { scope: { targets, variant } }: Invocation): boolean {
  if (!variant.includes('--ignoreConfig')) return false;
  const errors = lines.map((line) => ERROR.exec(visible(line))).filter((found) => found !== null);
  const others = errors.filter(([, file, words]) => !file!.includes('node_modules/') && !WANTS_SETTING.test(words!));
  // It names files from its own folder, however they were typed. A pattern stands for all that start like it.
  const isGiven = (file: string): boolean =>
    targets.some((target) => target.endsWith(`/${file}`) || file.startsWith(resolve('.', target).split('*')[0]!));
  return others.length < errors.length && !others.some(([, file]) => isGiven(file!));
}

export const tsc = defineTool({
  id: 'tsc',
  kind: 'typecheck',
  programs: ['tsc', 'tsgo', 'vue-tsc'],
  flags: {
    values: `--project|-p --outDir --outFile --rootDir --tsBuildInfoFile --declarationDir --baseUrl --typeRoots`,
    variant: '--target|-t= --module|-m= --moduleResolution= --lib= --jsx= --types= --strict --noUnusedLocals',
    noCheck: '-v --init --showConfig --listFilesOnly --clean --all',
  },
  refine(invocation, { given }) {
    const project = given.get('--project');
    // Given files, it reads no tsconfig.json, and so checks by other rules than the project's.
    if (invocation.scope.targets.some((target) => /\.[cm]?[jt]sx?$/.test(target)))
      invocation.scope.variant.push('--ignoreConfig');
    if (!project) return invocation;
    if (!project.endsWith('.json')) return project === '.' ? invocation : { ...invocation, dir: project };
    const config = baseName(project);
    if (config !== 'tsconfig.json') invocation.scope.variant.push(`-p ${config}`);
    return { ...invocation, dir: folderOf(project) };
  },
  lacksProject,
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'src/a.ts(1,7): error TS2322: …',
  rules: TSC_RULES,
});

export const svelteCheck = defineTool({
  id: 'svelte-check',
  kind: 'typecheck',
  flags: { values: '--tsconfig --output --threshold --compiler-warnings', dir: '--workspace=' },
  failureSample: 'svelte-check found 1 error and 0 warnings in 1 file',
  cause: /^(?:Error: |\d+ ERROR )/,
  rules: [
    own(byErrors, /^svelte-check found (?<count>\d+) errors? and/),
    own(byErrors, /^\d+ COMPLETED \d+ FILES (?<count>\d+) ERRORS/),
  ],
});
