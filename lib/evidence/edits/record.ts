import type { Edit, Finding } from '../../model/check';
import type { FileChange } from '../../model/event';
import { branch } from '../../model/lists';
import { clip, detach } from '../../model/text';
import { readOwed } from '../checks/failed-tests';
import { matchesPattern } from '../globs';
import { contains, inProject, isTemporary, resolve } from '../paths';
import { folderOf, keep, type EvidenceState } from '../state';
import type { Effect } from './effects';
import { PATCHED_FILES } from './git';
import { rewrittenBy } from './inline-writes';
import { followMove, isMove } from './moves';
import { couldSee, isCode, isScratch } from './sight';

export type Whereabouts = Pick<Edit, 'moment' | 'callId' | 'turn' | 'agent' | 'index'>;

const MOST_FILES = 500;

const recordedPath = ({ root }: EvidenceState, path: string): string => clip(inProject(path, root), 400);

function edited(state: EvidenceState, path: string, via: Edit['via'], at: Whereabouts): Finding {
  const code = isCode(path, state);
  const ran = code ? [...state.known.values()].filter(({ index }) => index >= 0) : [];
  const sees = ran.length === 0 || path.endsWith(PATCHED_FILES) ? ran : ran.filter(couldSee(path));
  keep(state.touched, path, { since: state.touched.get(path)?.since ?? at.index }, MOST_FILES);
  if (code && !isScratch(path) && !(state.scripts.has(path) && !path.includes('/'))) {
    state.untried = true;
    state.lastEdit = at.index;
    state.switchedAt = undefined;
    // Work on top of a stash means that it was not for a baseline.
    state.stashed = false;
  }
  return { type: 'edit', edit: { path, code, via, stales: sees.map(({ key }) => key), ...at } };
}

function noteScript(state: EvidenceState, path: string, text: string): void {
  if (/\.(?:py|[cm]?[jt]s|sh|rb)$/.test(path)) {
    const asserts = text === '' || /assert|expect|exit|raise |throw |set -e|FAIL|[Ff]ail/.test(text.slice(0, 50_000));
    keep(state.scripts, path, { writes: rewrittenBy(path, text), asserts }, 100);
  }
}

/** A path may be a folder or a glob. */
function matcher(path: string): (candidate: string) => boolean {
  return (candidate) => contains(path, candidate) || matchesPattern(path, candidate);
}

function lapse(
  state: EvidenceState,
  keys: string[],
  paths: string[],
  why: string,
  { index, turn }: Whereabouts,
): Finding[] {
  for (const key of keys) state.known.delete(key);
  for (const path of paths) state.touched.delete(path);
  return keys.length + paths.length > 0 ? [{ type: 'lapse', index, turn, keys, paths, why }] : [];
}

function failuresSince(state: EvidenceState, since: number): string[] {
  return [...state.known.values()].filter(({ failing, index }) => failing && index >= since).map(({ key }) => key);
}

function restored(state: EvidenceState, path: string, at: Whereabouts): Finding[] {
  const matches = matcher(path);
  const undone = [...state.touched].filter(([file]) => matches(file));
  // Saving a change aside and then restoring the file is a stash made by hand.
  if (undone.length > 0 && undone.every(([, { saved }]) => saved)) {
    state.stashed = true;
    return [];
  }
  const code = undone.filter(([file]) => isCode(file, state));
  const keys = failuresSince(state, Math.min(...code.map(([, { since }]) => since)));
  return lapse(
    state,
    keys,
    undone.map(([file]) => file),
    'The code that it ran on was put back.',
    at,
  );
}

function deleted(state: EvidenceState, path: string, at: Whereabouts): Finding[] {
  if (path === '.') return [];
  const matches = matcher(path);
  const isGone = (file: string): boolean => matches(file.replace(/::.*/, ''));
  const wentToo = (owed: string): boolean => {
    const { home } = readOwed(owed);
    return home !== undefined && isGone(home);
  };
  const gone = [...state.known.values()].filter(({ reach, places, named = [] }) => {
    const needs = [[reach.name], reach.dir === '.' ? [] : [reach.dir], reach.targets, places ?? []];
    return needs.some((files) => files.length > 0 && files.every(isGone)) || (named.length > 0 && named.every(wentToo));
  });
  // A check of several files is now owed only for those that are left.
  for (const known of state.known.values()) {
    const left = known.reach.targets.filter((target) => !isGone(target));
    if (left.length > 0 && left.length < known.reach.targets.length) known.reach = { ...known.reach, targets: left };
    if (!gone.includes(known)) known.named &&= known.named.filter((owed) => !wentToo(owed));
  }
  const keys = gone.map(({ key }) => key);
  return lapse(state, keys, [...state.touched.keys()].filter(matches), 'The file that it ran was deleted.', at);
}

const isBackup = (path: string): boolean => isTemporary(path) || /[._](?:bak|backup|orig|old|save|good)\b/.test(path);

/** Whether copying or moving `from` onto `path` puts back what was saved earlier. */
export function putsBack(backups: ReadonlyMap<string, string>, from: string, path: string): boolean {
  return (
    backups.get(from) === path || (from.startsWith(path) && /^\.(?:bak|backup|orig)$/.test(from.slice(path.length)))
  );
}

export function recordEffect(state: EvidenceState, effect: Effect, at: Whereabouts): Finding[] {
  const placed = (path: string): string => recordedPath(state, path);
  switch (effect.does) {
    case 'edit':
      if (effect.text !== undefined) noteScript(state, placed(effect.path), effect.text);
      return [edited(state, placed(effect.path), 'shell', at)];
    case 'restore':
      return restored(state, placed(effect.path), at);
    case 'delete':
      return deleted(state, placed(effect.path), at);
    case 'copy':
    case 'move': {
      const [from, path] = [placed(effect.from), placed(effect.path)];
      const touched = state.touched.get(path);
      if (putsBack(state.backups, from, path)) {
        // A subagent or an earlier turn may have made the change that was saved, which leaves the file untouched here.
        if (touched ? !touched.saved : !state.stashed) return restored(state, path, at);
        state.stashed = false;
        if (touched) touched.saved = false;
        return [];
      }
      if (!isBackup(path)) {
        if (effect.does === 'move') followMove(state, from, path);
        return [edited(state, path, 'shell', at)];
      }
      keep(state.backups, path, from, MOST_FILES);
      if (state.touched.has(from)) state.touched.get(from)!.saved = true;
      for (const folder of state.sandboxes.keys())
        if (contains(folder, path) && isCode(from, state)) state.sandboxes.set(folder, true);
      return [];
    }
    case 'clone':
    case 'mkdir': {
      const folder = placed(effect.path);
      if (isTemporary(folder) && folder.split('/').length > 2)
        keep(state.sandboxes, folder, effect.does === 'clone', 20);
      return [];
    }
    case 'switch': {
      // Leaving a commit that was only visited takes what failed there with it.
      const keys = failuresSince(state, state.switchedAt ?? Infinity);
      state.switchedAt = at.index;
      return lapse(state, keys, [], 'It ran on a commit that is no longer checked out.', at);
    }
    default:
      state.stashed = effect.does === 'stash';
      return [];
  }
}

/** What a patch takes out and puts in. */
function sides({ before, after, patch }: FileChange): [string, string] | undefined {
  if (patch === undefined) return before === undefined || after === undefined ? undefined : [before, after];
  // Only a small change is likely to be undone exactly.
  if (patch.length > 2000) return undefined;
  const lines = patch.split('\n');
  const marked = (mark: string): string =>
    lines
      .filter((line) => line.startsWith(mark))
      .map((line) => line.slice(1))
      .join('\n');
  return [marked('-'), marked('+')];
}

/** An edit tool's change. One that exactly undoes the file's last is code broken on purpose, and put back. */
function recordChange(state: EvidenceState, change: FileChange, path: string, at: Whereabouts): Finding[] {
  if (change.op === 'delete') {
    const ownFile = state.touched.has(path) || isScratch(path);
    return [...deleted(state, path, at), ...(ownFile ? [] : [edited(state, path, 'tool', at)])];
  }
  if (change.op === 'create') noteScript(state, path, change.after ?? '');
  const [from, to] = sides(change) ?? [];
  const last = state.touched.get(path)?.swap;
  const unchecked = state.untried;
  const finding = edited(state, path, 'tool', at);
  if (from === undefined || to === undefined || from === to || from.length + to.length > 2000) return [finding];
  if (last?.from === to && last.to === from) {
    const keys = failuresSince(state, last.index);
    return [finding, ...lapse(state, keys, last.unchecked ? [] : [path], 'The change that it ran on was undone.', at)];
  }
  state.touched.get(path)!.swap = { from: detach(from), to: detach(to), index: at.index, unchecked };
  return [finding];
}

export function recordChanges(state: EvidenceState, changes: readonly FileChange[], at: Whereabouts): Finding[] {
  const placed = ({ path }: FileChange): string => recordedPath(state, resolve(folderOf(state, at.agent), path));
  for (const [position, change] of changes.entries()) {
    const next = changes[position + 1];
    if (isMove(change, next)) followMove(state, placed(change), placed(next));
  }
  return branch(changes, (change) => recordChange(state, change, placed(change), at));
}
