import { script } from '../../replay/testing/script';

export type Script = ReturnType<typeof script>;
export const start = () => script({ persistentShell: true }).prompt('Fix the totals');
export const handBacks = (run: Script, options?) =>
  run.replay(options).fires.filter((fire) => fire.mechanism === 'hand-back' && fire.queued);
export const reasonAtStop = (run: Script) => handBacks(run.stop())[0]?.reason ?? 'quiet';

/** A turn of recorded runs, in the folder where they were recorded. */
export function turnOf(...runs) {
  const turn = script({ persistentShell: true, cwd: '/home/dev/app' }).prompt('Fix the totals');
  for (const { command, output = '', exitCode = 0 } of runs) turn.shell(command, output, exitCode);
  return turn;
}
export const reasonAfter = (...runs) => reasonAtStop(turnOf(...runs));
