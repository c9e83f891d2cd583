import { respell } from '../../model/paths';

export function isAbsolute(path: string): boolean {
  return /^(?:[/~$%]|[A-Za-z]:)/.test(path);
}

/** With forward slashes and no dots, and relative to `root` when inside it, where the root itself is ''. */
export function locate(path: string, cwd: string | undefined, root: string | undefined): string {
  if (root && path[root.length] === '/' && path.startsWith(root) && !/\/[./]|\\|\/$/.test(path)) {
    return path.slice(root.length + 1);
  }
  const slashed = (text: string): string => text.replaceAll('\\', '/');
  const project = root && slashed(root);
  const from = cwd === undefined || isAbsolute(slashed(cwd)) || !root ? (cwd ?? root) : `${root}/${cwd}`;
  const whole = respell(slashed(isAbsolute(slashed(path)) || !from ? path : `${from}/${path}`), project);
  const parts: string[] = [];
  for (const part of whole.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  const full = (whole.startsWith('/') ? '/' : '') + parts.join('/');
  const top = project && respell(project, project).replace(/\/$/, '');
  return top && isWithin(full, top) ? full.slice(top.length + 1) : full;
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '' ? !isAbsolute(path) : path === folder || path.startsWith(`${folder}/`);
}

export function isProse(path: string): boolean {
  return /\.(?:mdx?|rst|txt|adoc)$/i.test(path);
}

const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/(?:tmp|folders)|dev)(?:\/|$)|\/AppData\/Local\/Temp\b/i;
const MADE_BY_TOOLS =
  /(?:^|\/)(?:node_modules|bower_components|vendor|deps|Pods|DerivedData|target|obj|bin|out(?:puts?)?|[._]?(?:build|dist|site)(?:[-_.][\w.-]*)?|[\w-]+-dist|cmake-build[\w-]*|CMakeFiles|coverage|htmlcov|\.?v?env\d*|[\w.-]*venv|site-packages|logs?|test-results|playwright-report|[\w.*-]*\.(?:egg-info|pyc|o|class|log|bak|orig|tsbuildinfo)|\.(?:next|nuxt|turbo|svelte-kit|vite|astro|output|gradle|tox|nox|eggs|nyc_output|terraform|dart_tool|expo|wrangler|vercel)|[\w.-]*caches?_{0,2})\*?(?:\/|$)|(?:^|[/._-])(?:te?mp|scratch|generated|repro(?:duce|duction)?)(?:[/._\d*-]|$)/i;

/** What package managers, site builders, language servers and a team of agents keep for themselves. */
const KEPT_BY_TOOLS =
  /(?:^|\/)(?:\.(?:angular|docusaurus|hypothesis|coverage|elixir_ls|stack-work|npm|pnpm-store|cxx|lake|pixi|direnv|luarocks|bloop|metals|bsp)|\.claude\/(?:teams|tasks)\/[^/*]+|\.m2\/repository|\.cargo\/registry|go\/pkg|\.git\/rebase-(?:merge|apply)|storybook-static|lcov-report|zig-out|builddir|_opam|lua_modules|resources\/_gen|bazel-[\w-]{1,40}|var\/lib\/apt\/lists)(?:\/|$)/;

export function isTemporary(located: string): boolean {
  return TEMPORARY.test(located);
}

/** What a path outside the project does not have in common with it. Empty for a folder that holds the project. */
function beyondShared(located: string, root: string): string {
  const [names, above] = [located.split('/'), locate(root, undefined, undefined).split('/')];
  const own = names.findIndex((name, at) => name !== above[at]);
  return own < 0 ? '' : names.slice(own).join('/');
}

/** A build, cache or scratch path: losing it loses no work. A project may lie in `~/scratch`, and other work beside it. */
export function isDisposable(located: string, root: string | undefined): boolean {
  const own = root && isAbsolute(located) ? beyondShared(located, root) : located;
  if (own === '') return false;
  if (isTemporary(located)) return true;
  return (
    !/^\/(?:usr\/)?bin\b/.test(located) &&
    (MADE_BY_TOOLS.test(own.slice(-300)) || KEPT_BY_TOOLS.test(located.slice(-300)))
  );
}
