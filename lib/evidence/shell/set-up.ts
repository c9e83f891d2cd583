// The steps that agents put ahead of their real work.

import type { Step } from './plan';

const QUIET =
  /^(?:|cd|pushd|popd|export|set|unset|true|false|:|mkdir|rm|cp|mv|touch|sleep|chmod|exit|wait|\[|\[\[|test|local|trap)$/;
const SETS_AN_OPTION = /^(?:ulimit|umask|shopt|setopt)$/;

/** It runs a file, or what a program such as `mise activate` prints, in this shell. */
export const loadsCode = ({ name, argv }: Step): boolean =>
  name === 'source' || name === '.' || (name === 'eval' && argv.length === 2 && argv[1]!.startsWith('$('));

export const setsAnOption = ({ name }: Step): boolean => SETS_AN_OPTION.test(name);

export const activatesConda = ({ name, argv }: Step): boolean =>
  argv[1] === 'activate' && /^(?:conda|mamba|micromamba)$/.test(name);

export const picksNode = ({ name, argv }: Step): boolean => argv[1] === 'use' && (name === 'nvm' || name === 'fnm');

/** It prints nothing unless it fails. */
export const isQuiet = (step: Step): boolean => QUIET.test(step.name) || loadsCode(step) || activatesConda(step);
