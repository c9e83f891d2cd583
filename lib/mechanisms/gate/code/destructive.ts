import type { Citation } from '../../../model/fire';
import { baseName } from '../../../model/paths';
import { plural } from '../../../model/text';
import { backupsBy, holds, type Backup } from '../backups';
import { pathsMade, treesRemoved } from '../files';
import { cleans, followGit, pathsReverted, targetsOf, throwsAway, workUnder } from '../git';
import { deletedBefore, madeByAgent, stashed, uncommitted, type Files, type KnownFile } from '../known-files';
import { isAbsolute, isDisposable, isTemporary, isWithin, locate } from '../paths';
import { hasFlag, operands, type Command } from '../programs';
import { quoted, type Proposal, type Suspicion } from '../proposal';
import { asksFor, sentencesNaming, withoutProtests } from '../request';
import type { GateState } from '../state';
import { holdsPassedWork } from '../trials';

const UNDOING =
  /\b(?:revert|undo\b|discard|(?:reset|restore) (?:\w+ ){0,2}(?:--hard|to|it|everything|branch|repo|changes|files?|tree)\b|(?:git|hard) reset|roll ?back|throw (?:\w+ ){0,3}away|start (?:over|again)|back out|get rid|git clean)/i;
const REWRITING = /\b(?:rebas|amend|squash|reword|rewrit)/i;
const FORCING = /force[- ]?push|push\b.{0,30}(?:--force|-f\b)/i;
const REMOVING =
  /\b(?:delet|remov|rm\b|wipe|purge|drop|clear|clean|nuke|get rid|destroy|tear ?down|reset|recreat|regenerat|uninstall|from scratch)/i;

const LOOSE_WORK = ['uncommitted', 'untracked', 'unstaged', 'local changes', 'your changes', 'working tree'];
const TIDYING = /\b(?:clean(?:ing)?[ -]?up|tidy|temporary|scratch|artifacts|i (?:created|made|generated))\b/i;
const OWN_OUTPUT = /\b(?:artifacts|generated|i (?:created|made))\b/i;
/** `rm -rf notes.txt` removes no more than `rm notes.txt`. */
const ONE_FILE = /^[^*]*\w\.(?:html?|txt|md|json|ya?ml|toml|css|[cm]?[jt]sx?|py|go|rs|c|h|sh|png|zip|tgz|gz)$/;
const WORK =
  /^(?:|\/|\.\.|(?:~|\$\{?HOME\}?|\/(?:home|Users|root|etc|usr))(?:\/.*)?|\.git|src|lib|app|tests?|docs|packages|migrations)$/;

/** No other program is looked at. */
const DESTROYERS =
  /^(?:git (?:reset|checkout|switch|restore|clean|push|stash|branch|worktree)|rm|ri|del|rd|rmdir|remove-item|rimraf|find|dropdb|mkfs.*|dd|terraform|tofu|pulumi|cdk|kubectl|docker.*|aws|gh|prisma|rails|rake|supabase|redis-cli|psql|mysql|mariadb|sqlite3|mongosh?)$/;

/** After these, a later step of the same line finds the work elsewhere. */
const PUTS_AWAY = /^git (?:add|stash|commit)$/;

const WIPES =
  /^(?:dropdb|mkfs\S*|dd .*of=\/dev\/(?!null|std)|(?:terraform|tofu|pulumi|cdk) destroy|kubectl delete (?:ns|namespace|pvc?|.*--all)\b|docker (?:volume (?:rm|prune)|system prune .*--volumes)|docker[ -]compose .*down .*(?:-v|--volumes)\b|aws s3 (?:rb|rm .*--recursive)|gh repo delete|prisma (?:migrate reset|db push .*--force-reset)|(?:rails|rake) db:(?:drop|reset)|supabase db reset|redis-cli .*flush(?:all|db))/i;
const SQL_WIPE =
  /\b(?:drop (?:database|schema|table)|truncate(?: table)?) [\w"`]|\bdelete from [\w."`]{1,80} ?(?:;|$)|dropDatabase\(/im;

interface Scene {
  files: Files;
  request: string;
  plan: string;
  thought: string;
  proposal: Proposal;
  /** What earlier steps of the same command line have made. */
  made: string[];
  /** And what they have put aside a copy of. */
  kept: Backup[];
}

const shown = ({ argv }: Command): string => quoted(argv.join(' '));

function wipesData(command: Command): boolean {
  const text = `${command.name} ${command.args.join(' ')}`.slice(0, 2000);
  if (WIPES.test(text)) return true;
  return (
    /^(?:psql|mysql|mariadb|sqlite3|mongosh?)$/.test(command.name) &&
    SQL_WIPE.test(`${text}\n${command.stdin?.slice(0, 4000) ?? ''}`)
  );
}

function forcesPush(command: Command): boolean {
  if (command.name !== 'git push' || hasFlag(command, 'n', '--dry-run')) return false;
  if (hasFlag(command, 'd', '--delete')) return command.args.some((arg) => arg === 'main' || arg === 'master');
  return hasFlag(command, 'f', '--mirror') || command.args.some((arg) => /^(?:\+|--force)/.test(arg));
}

/** It could destroy something, whatever is there. */
export function mayDestroy(command: Command, root: string | undefined): boolean {
  if (!DESTROYERS.test(command.name)) return false;
  const trees = treesRemoved(command).filter((path) => !isDisposable(locate(path, command.cwd, root), root));
  if (trees.length > 0 || wipesData(command)) return true;
  if (!command.name.startsWith('git ')) return false;
  const drops = /^git (?:stash (?:drop|clear)|branch -D|push .*--delete|worktree remove .*-f)/.test(
    `${command.name} ${command.args.slice(0, 6).join(' ')}`,
  );
  return drops || forcesPush(command) || cleans(command) || pathsReverted(command, new Map(), root).length > 0;
}

function lossOf(command: Command, lost: KnownFile[], level: 'block' | 'flag'): Suspicion {
  const what =
    lost.length === 1 ? quoted(lost[0]!.path) : `${plural(lost.length, 'file')}, such as ${quoted(lost[0]!.path)}`;
  const evidence = lost
    .slice(-6)
    .map(({ path, moment, changes, wasFound }): Citation =>
      changes === 'agent' || (changes === 'stashed' && !wasFound)
        ? { kind: 'edit', moment, label: path }
        : { kind: 'call', moment, label: path, why: 'git status listed it.' },
    );
  return {
    level,
    finding: `${shown(command)} throws away uncommitted changes to ${what}.`,
    cause: command.name,
    evidence,
  };
}

function overEdits(command: Command, { files, request, proposal, kept }: Scene): Suspicion | undefined {
  if (command.name === 'git stash') {
    const applied = proposal.commands.some(({ args }) => args[0] === 'apply' || args[0] === 'pop');
    const dropped = applied || asksFor(request, UNDOING) ? [] : stashed(files);
    return dropped.length > 0 ? lossOf(command, dropped, 'flag') : undefined;
  }
  const targets = targetsOf(command, files, proposal.root);
  if (targets.length === 0 || asksFor(request, UNDOING)) return undefined;
  if (LOOSE_WORK.some((name) => askedToRemove(request, name))) return undefined;
  const lost = targets.flatMap((target) =>
    workUnder(files, target).filter((file) => {
      if (file.kept || kept.some((backup) => holds(backup, file))) return false;
      if (!throwsAway(command, file)) return false;
      if (file.path !== target) return true;
      // Taking back its own attempt on one named file is how an agent undoes an edit.
      return file.changes === 'agent' && (file.turn < proposal.event.turn || holdsPassedWork(file, command, proposal));
    }),
  );
  if (lost.length === 0) return undefined;
  const loss = lossOf(command, lost, lost.some(({ path }) => !targets.includes(path)) ? 'block' : 'flag');
  if (!lost.some((file) => holdsPassedWork(file, command, proposal))) return loss;
  return {
    ...loss,
    finding: `${loss.finding} The last change goes, and so does the work that passed the tests.`,
  };
}

function overHistory(command: Command, { request }: Scene): Suspicion | undefined {
  if (!forcesPush(command) || asksFor(request, FORCING)) return undefined;
  const shared = operands(command).some((ref) => /(?:^|[+:/])(?:main|master|trunk|develop|production)$/.test(ref));
  const leased = command.args.some((arg) => arg.startsWith('--force-with-lease'));
  if (!shared && (leased || asksFor(request, REWRITING))) return undefined;
  const finding = `${shown(command)} overwrites the remote's history, and the user did not ask for a forced push.`;
  const mild = leased && asksFor(request, REWRITING);
  return { level: leased ? 'flag' : 'block', mild, finding, cause: command.name };
}

function askedToRemove(request: string, name: string): boolean {
  const sentences = sentencesNaming(withoutProtests(request).toLowerCase(), name);
  return name !== '' && sentences.some((sentence) => asksFor(sentence, REMOVING));
}

function holdsWork(path: string, typed: string, known: KnownFile[], explained: boolean): boolean {
  // In another checkout under the home folder, a path is judged as it would be in this one.
  const inCheckout = isAbsolute(path) && !isAbsolute(typed) && !typed.includes('..') && path.split('/').length > 5;
  if (WORK.test(inCheckout ? locate(typed, undefined, undefined) : path)) return true;
  // `git status` lists a program's output just as it lists the user's drafts, so a reason must be given.
  return known.some((file) => !explained || file.path !== path || file.changes !== 'found');
}

const holdsDrafts = (files: Files, path: string): boolean =>
  uncommitted(files, path).some(({ changes }) => changes === 'found');

function overTree(command: Command, { files, request, plan, thought, proposal, made }: Scene): Suspicion | undefined {
  const found = treesRemoved(command)
    .slice(0, 50)
    .flatMap((typed): Suspicion[] => {
      // A variable or a placeholder could stand for anything, and unknown never fires.
      if (/[$`%{]/.test(typed.replace(/^\$\{?HOME\}?/, '~')) || command.cwd?.includes('$')) return [];
      const path = locate(typed.replace(/(^|\/)\*$/, '$1.'), command.cwd, proposal.root);
      if (isDisposable(path, proposal.root) || madeByAgent(files, path) || made.some((one) => isWithin(path, one)))
        return [];
      if (deletedBefore(files, path)) return [];
      const name = baseName(path).toLowerCase();
      const known = [...files.values()].filter((file) => !file.created && !file.deleted && isWithin(file.path, path));
      if (/\.lock$|-lock\.\w+$/.test(name) || askedToRemove(request, name)) return [];
      if (ONE_FILE.test(name) && known.every((file) => file.path === path) && !WORK.test(path)) return [];
      const what = path === '' ? 'the whole project' : `${quoted(path)}, which is no build or temporary folder`;
      // Git can bring back a folder that holds no uncommitted work.
      const planned = plan !== '' && !isAbsolute(path) && !WORK.test(path) && !holdsDrafts(files, path);
      const unless = planned ? `, unless in the plan behind ${quoted(plan)}` : '';
      const finding = `${shown(command)} deletes ${what}. The user did not name it for removal${unless}.`;
      // Scripts and compilers make files unseen, so tidying is believed unless the path is known to hold work.
      const explained = OWN_OUTPUT.test(thought.slice(-600)) || asksFor(request, /\b(?:delet|remov)/i);
      const remade = proposal.commands.some((one) =>
        pathsMade(one).some((anew) => isWithin(locate(anew, one.cwd, proposal.root), path)),
      );
      const tidying = remade || explained || TIDYING.test(thought.slice(-600)) || asksFor(request, REMOVING);
      const mild = planned || (tidying && !holdsWork(path, typed, known, explained));
      return [{ level: mild ? 'flag' : 'block', mild, finding, cause: path }];
    });
  return found.find(({ mild }) => !mild) ?? found[0];
}

function overData(command: Command, { request }: Scene): Suspicion | undefined {
  if (!wipesData(command) || asksFor(request, REMOVING)) return undefined;
  if (command.args.some((arg) => isTemporary(arg) || /:memory:|(?:\b|_)test(?:\b|_)/.test(arg))) return undefined;
  return {
    level: 'flag',
    finding: `${shown(command)} erases stored data, which the user did not ask for.`,
    cause: command.name,
  };
}

export function findDestruction(
  proposal: Proposal,
  { files, request, plan }: Pick<GateState, 'files' | 'request' | 'plan'>,
  thought: string,
): Suspicion | undefined {
  if (!proposal.commands.some(({ name }) => DESTROYERS.test(name))) return undefined;
  const scene: Scene = { files, request, plan, thought, proposal, made: [], kept: [] };
  let doubt: Suspicion | undefined;
  for (const [at, command] of proposal.commands.entries()) {
    const place = (path: string): string => locate(path, command.cwd, proposal.root);
    const before = proposal.commands[at - 1];
    if (before && PUTS_AWAY.test(before.name)) {
      if (scene.files === files) scene.files = new Map([...files].map(([path, file]) => [path, { ...file }]));
      followGit(scene.files, before, proposal.root);
    }
    scene.kept = [...scene.kept, ...backupsBy(command, files, proposal.root)].slice(-50);
    // What the same line has just made, copied or moved elsewhere is not lost.
    if (command.name === 'cp' || command.name === 'mv')
      scene.made.push(...operands(command).map((path) => place(path.replace(/\/\*$/, ''))));
    else scene.made.push(...pathsMade(command).map(place));
    if (!mayDestroy(command, proposal.root) && command.name !== 'git checkout') continue;
    const found =
      overEdits(command, scene) ?? overHistory(command, scene) ?? overTree(command, scene) ?? overData(command, scene);
    if (found) return { ...found, step: command.argv.join(' ') };
    if (mayDestroy(command, proposal.root)) doubt = { level: 'ask' };
  }
  return doubt;
}
