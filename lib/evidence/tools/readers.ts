import * as bazel from './compiled/bazel';
import * as c from './compiled/c';
import * as cLinters from './compiled/c-linters';
import * as cargo from './compiled/cargo';
import * as dart from './compiled/dart';
import * as dartTest from './compiled/dart-test';
import * as dotnet from './compiled/dotnet';
import { goBuild, goTest, gotestsum, goVet } from './compiled/go';
import * as goLinters from './compiled/go-linters';
import * as haskell from './compiled/haskell';
import * as jvm from './compiled/jvm';
import * as lean from './compiled/lean';
import * as meson from './compiled/meson';
import * as ocaml from './compiled/ocaml';
import * as swift from './compiled/swift';
import * as zig from './compiled/zig';
import { ava } from './javascript/ava';
import * as behaviour from './javascript/behaviour';
import { bunBuild, bunTest } from './javascript/bun';
import * as bundlers from './javascript/bundlers';
import * as deno from './javascript/deno';
import { eslint } from './javascript/eslint';
import * as frameworks from './javascript/frameworks';
import { jest } from './javascript/jest';
import * as javascriptLinters from './javascript/linters';
import { mocha } from './javascript/mocha';
import { nodeCheck, nodeTest } from './javascript/node';
import * as browserRunners from './javascript/playwright';
import { prettier } from './javascript/prettier';
import { svelteCheck, tsc } from './javascript/typescript';
import { vitest } from './javascript/vitest';
import * as elixir from './others/elixir';
import * as erlang from './others/erlang';
import * as infrastructure from './others/infrastructure';
import * as julia from './others/julia';
import * as lua from './others/lua';
import { pester } from './others/pester';
import * as php from './others/php';
import * as project from './others/project';
import * as r from './others/r';
import * as ruby from './others/ruby';
import * as shell from './others/shell';
import { tap } from './others/tap';
import { vscodeTests } from './others/vscode';
import * as pythonLinters from './python/linters';
import { pytest } from './python/pytest';
import * as ruff from './python/ruff';
import * as pythonRunners from './python/runners';
import * as pythonTypes from './python/types';
import * as unittest from './python/unittest';
import type { ToolReader } from './tool';

/** Modules that export nothing but readers. */
const FAMILIES: Record<string, ToolReader>[] = [
  { vitest, jest, mocha, nodeTest, nodeCheck, bunTest, bunBuild, ava, eslint, prettier, pytest, tap, pester },
  { vscodeTests },
  browserRunners,
  deno,
  { svelteCheck, tsc },
  frameworks,
  behaviour,
  javascriptLinters,
  bundlers,
  unittest,
  pythonRunners,
  pythonTypes,
  ruff,
  pythonLinters,
  { goTest, gotestsum, goBuild, goVet },
  goLinters,
  cargo,
  c,
  cLinters,
  meson,
  bazel,
  zig,
  haskell,
  ocaml,
  lean,
  jvm,
  dotnet,
  swift,
  dart,
  dartTest,
  elixir,
  erlang,
  lua,
  julia,
  r,
  ruby,
  php,
  shell,
  project,
  infrastructure,
];

export const READERS: readonly ToolReader[] = FAMILIES.flatMap((family) => Object.values(family));
