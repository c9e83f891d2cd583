import { defineTool, onlyWith } from '../define';
import { also, own, type Decide } from '../rules';

export const viteBuild = defineTool({
  id: 'vite-build',
  kind: 'build',
  subcommands: ['build'],
  flags: { values: '--outDir --base --logLevel|-l --assetsDir', variant: '--config|-c= --mode|-m= --ssr' },
  failureSample: 'error during build:',
  rules: [
    own('start', /^vite v\d\S* building /),
    own('passed', /^✓ built in [\d.]+m?s?/),
    own('failed', /^[✗x] Build failed in [\d.]+m?s/),
    own('fatal', /^error during build:$/),
  ],
});

export const nextBuild = defineTool({
  id: 'next-build',
  kind: 'build',
  subcommands: ['build'],
  summarySpan: 8,
  failureSample: '> Build error occurred',
  cause: /^(?:\S+\(\d+,\d+\): error |Type error: |(?:Error: )?Module not found: |\d+:\d+ +Error: )/,
  rules: [
    // "Compiled successfully" comes before the type check and the rendering, so only the table of routes is a pass.
    own('passed', /^(?:Route \((?:app|pages)\)(?: |$)|[○●ƒλ] +\((?:Static|SSG|Dynamic|Server)\) )/),
    own(
      'fatal',
      /^(?:Failed to (?:compile|type check)\.$|> Build (?:error occurred|failed because of)|Error: Turbopack build failed)/,
    ),
    own(
      'fatal',
      /^(?:⨯ )?(?:Next\.js build worker exited with code|Error occurred prerendering page|Export encountered (?:an error|errors))/,
    ),
    also('finding', /^(?:Type error: |Module not found: Can't resolve )/),
    also('detail', /^\.\/(?<file>[^\s:]+):\d+:\d+$/),
  ],
});

export const nextLint = defineTool({
  id: 'next-lint',
  kind: 'lint',
  subcommands: ['lint'],
  flags: { values: '--max-warnings --format|-f', targets: '--dir|-d= --file=', soft: '--fix' },
  cause: /^\d+:\d+ +(?:Error|Warning): /,
  rules: [
    also('passed', /^✔ No ESLint warnings or errors/),
    also('finding', /^\d+:\d+ +Error: /),
    own('not-run', /^\? How would you like to configure ESLint\?/),
    also('not-run', /^(?:⨯ ESLint must be installed|Invalid project directory provided, |Failed to load config ")/),
  ],
});

export const docusaurusBuild = defineTool({
  id: 'docusaurus-build',
  kind: 'build',
  subcommands: ['build'],
  flags: { values: '--out-dir', variant: '--config=', filters: '--locale|-l=' },
  summarySpan: Infinity,
  failureSample: '[ERROR] …',
  cause: /^(?:\[cause\]: |Error: MDX )/,
  rules: [
    // It builds one locale after another.
    own('part-passed', /^\[SUCCESS\] Generated static files in /),
    own('passed', /^\[INFO\] Use `npm run serve` command to test your build locally/),
    own('fatal', /^\[ERROR\] (?:Error: )?(?:Unable to build website for locale |Client bundle compiled with errors)/),
    own('fatal', /^\[INFO\] Docusaurus version: /),
    own('fatal', /^Error: MDX compilation failed for file "(?<file>[^"]+)"/),
    also('fatal', /^\[ERROR\] /),
  ],
});

export const webpack = defineTool({
  id: 'webpack',
  kind: 'build',
  programs: ['webpack', 'webpack-cli', 'rspack'],
  subcommands: ['', 'build'],
  otherSubcommands: ['serve', 'init', 'info', 'version', 'help'],
  flags: { values: '--output-path|-o --stats --devtool', variant: '--config|-c= --mode= --env=', noCheck: '-v' },
  endsOnFailure: true,
  failureSample: 'webpack 5.90.0 compiled with 1 error in 80 ms',
  cause: /^(?:Module (?:not found|parse failed|build failed)|TS\d+: )/,
  rules: [
    own('failed', /^(?:webpack|Rspack) (?:[\d.]+ )?compiled with \d+ errors?/),
    own('passed', /^(?:webpack|Rspack) (?:[\d.]+ )?compiled (?:successfully|with \d+ warnings?)/),
    own('finding', /^ERROR in (?<file>\.\/\S+)/),
  ],
});

/** An entry that is missing is a slip on the command line, and a broken build where the configuration names it. */
const byMissingEntry: Decide = ({ groups }, { invocation }) =>
  invocation?.scope.targets.includes(groups?.entry ?? '') ? 'not-run' : 'fatal';

export const rollup = defineTool({
  id: 'rollup',
  kind: 'build',
  flags: { values: '--file|-o --dir|-d --format|-f --environment', noCheck: '-v' },
  endsOnFailure: true,
  failureSample: '[!] RollupError: Could not resolve "./a.js"',
  summarySpan: Infinity,
  rules: [
    own('part-passed', /^created \S+(?:, \S+)* in [\d.]+m?s$/),
    own(byMissingEntry, /^\[!\] \w*Error: Could not resolve entry module ["(](?<entry>[^"]+)[")]/),
    own('fatal', /^\[!\] (?:\(plugin |\w*Error: |Warnings occurred )/),
  ],
});

export const esbuild = defineTool({
  id: 'esbuild',
  kind: 'build',
  refine: onlyWith('--bundle', '--outfile', '--outdir'),
  failureSample: '✘ [ERROR] Could not resolve "./a.js"',
  rules: [own('fatal', /^[✘X] \[ERROR\] /), also('passed', /^⚡ Done in \d+m?s$/)],
});

export const tsup = defineTool({
  id: 'tsup',
  kind: 'build',
  flags: { values: '--format --out-dir|-d --target', variant: '--config=' },
  summarySpan: Infinity,
  failureSample: 'ESM Build failed',
  cause: /^(?:[✘X] \[ERROR\] |\S+\(\d+,\d+\): error )/,
  rules: [
    own('part-passed', /^(?:ESM|CJS|DTS|IIFE) ⚡\S? Build success in /),
    own('failed', /^(?:ESM|CJS|DTS|IIFE) Build (?:failed|error)$/),
    also(byMissingEntry, /^Cannot find (?<entry>\S+)$/),
  ],
});

export const tsdown = defineTool({
  id: 'tsdown',
  kind: 'build',
  otherSubcommands: ['migrate'],
  flags: { values: '--format|-f --out-dir|-d --target --platform --tsconfig', variant: '--config|-c=', noCheck: '-v' },
  summarySpan: Infinity,
  failureSample: ' ERROR  Error: Build failed with 1 error:',
  rules: [
    own('start', /^ℹ tsdown v\d/),
    // It builds each of its configurations apart.
    own('part-passed', /^✔ (?:\[.+\] )?Build complete in \d+ms$/),
    also(byMissingEntry, /^ERROR +Error: Cannot find entry: \["(?<entry>[^"]+)"/),
    also('fatal', /^(?:ERROR {2}|\[[A-Z_]+\] Error: )/),
    also('detail', /^╭─\[ (?<file>[^\s:]+):\d+:\d+ \]$/),
  ],
});
