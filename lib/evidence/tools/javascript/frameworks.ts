import { byErrors } from '../counts';
import { defineTool, targetsAsFilters } from '../define';
import { also, borrowed, own, type Rule } from '../rules';
import { TSC_RULES } from './typescript';

/** Astro ends on a stack whatever stopped it: a page that threw, or content that does not fit its schema. */
const ASTRO_CRASH: Rule = also('finding', /^Stack trace:$/);
/** What a page threw follows its name on one line. */
const ASTRO_CAUSE = /^(?:\[\w+Error\] |[\d:]{8} +[└├]─ \S+\.html[A-Z])/;

export const astroCheck = defineTool({
  id: 'astro-check',
  kind: 'typecheck',
  subcommands: ['check'],
  flags: { values: '--minimumSeverity', variant: '--tsconfig= --minimumFailingSeverity=', dir: '--root=' },
  failureSample: '- 1 error',
  cause: ASTRO_CAUSE,
  rules: [
    own('start', /^Result \(\d+ files?\):$/),
    also(byErrors, /^- (?<count>\d+) errors?$/),
    own('finding', /^(?<file>[^:]+):\d+:\d+ - error (?:ts|astro)\(\d+\): /),
    ASTRO_CRASH,
  ],
});

export const astroBuild = defineTool({
  id: 'astro-build',
  kind: 'build',
  subcommands: ['build'],
  flags: { values: '--outDir --site --base', variant: '--config= --mode=', dir: '--root=' },
  summarySpan: Infinity,
  failureSample: '  Stack trace:',
  cause: ASTRO_CAUSE,
  rules: [
    own('start', /^[\d:]{8} \[build\] Collecting build info/),
    own('passed', /^[\d:]{8} \[build\] Complete!$/),
    own('failed', /^[\d:]{8} \[ERROR\] \[vite\] [✗x] Build failed/),
    ASTRO_CRASH,
  ],
});

const NUXT = { programs: ['nuxt', 'nuxi'], leavesOtherChecks: true };

export const nuxtBuild = defineTool({
  ...NUXT,
  id: 'nuxt-build',
  kind: 'build',
  subcommands: ['build', 'generate'],
  flags: { values: '--logLevel --dotenv', variant: '--preset= --envName=', dir: '--cwd=' },
  summarySpan: 4,
  failureSample: ' ERROR  …',
  cause: /Nuxt [Bb]uild [Ee]rror: /,
  rules: [
    own('start', /^┌ +Building Nuxt for production/),
    own(
      'passed',
      /^(?:└ +✨ Build complete!|.{0,24}You can (?:preview this build using|now deploy) .{0,16}\.output\/)/,
    ),
    own('fatal', /^(?:■ +|ERROR +|\[error\] )?(?:Nuxt [Bb]uild [Ee]rror: |Exiting due to prerender errors)/),
    own('finding', /^\[nitro\] +ERROR /),
    // A page may log an error while it is rendered, and the build go on.
    also('finding', /^(?:ERROR {2}|\[error\] )/),
  ],
});

export const nuxtTypecheck = defineTool({
  ...NUXT,
  id: 'nuxt-typecheck',
  kind: 'typecheck',
  subcommands: ['typecheck'],
  flags: { values: '--logLevel --dotenv', dir: '--cwd=' },
  silentOnSuccess: true,
  endsOnFailure: true,
  failureSample: 'app.vue(1,7): error TS2322: …',
  rules: borrowed(TSC_RULES),
});

export const ngBuild = defineTool({
  id: 'ng-build',
  kind: 'build',
  subcommands: ['build'],
  leavesOtherChecks: true,
  flags: { values: '--output-path --base-href', filters: '--project=', variant: '--configuration|-c=' },
  // Its plain argument is a project of the workspace, and no path.
  refine: (invocation) => targetsAsFilters(invocation, invocation.scope.targets),
  summarySpan: Infinity,
  failureSample: '✘ [ERROR] TS2322: …',
  cause: /^[✘X] \[ERROR\] /,
  rules: [
    own('passed', /^Application bundle generation complete\./),
    also('passed', /^Output location: /),
    own('failed', /^Application bundle generation failed\./),
    also('finding', /^[✘X] \[ERROR\] /),
    own(
      'not-run',
      /^An unhandled exception occurred: Configuration '.*' (?:for target .* )?is not set in the workspace/,
    ),
  ],
});
