import { branch } from '../../model/lists';
import type { Flow, Plan, Step } from './plan';
import { stopsPipeline } from './powershell';
import { fateOfCode, merge, NONZERO, SKIPPED, someStep, statusOf, withFate, ZERO, type Status, type Way } from './ways';

/** What is known of a run, apart from the command line. */
export interface Facts {
  exitCode?: number;
  /** For each step, which of SKIPPED, ZERO and NONZERO it may be. */
  allowed: readonly number[];
  /** The statuses that `echo` steps were seen to print, by step. */
  echoed?: ReadonlyMap<number, readonly { source: string; value: number }[]>;
}

const MOST_WORK = 20_000;
const MOST_WAYS = 200;

/**
 * Follows every way that the shell can take through a command line, and keeps those that fit the facts.
 * Gives each step's possible fates, or undefined if no way fits or there are too many to follow.
 */
export function traceExits(plan: Plan, { exitCode, allowed, echoed }: Facts): number[] | undefined {
  let work = 0;

  /** The way, if `status` can be the number that was seen. */
  function seenAs(way: Way, status: Status | undefined, code: number): Way[] {
    if (status === undefined) return [way];
    if ((status === 0) !== (code === 0)) return [];
    const step = plan.steps[status - 1];
    if (!step || step.repeated) return [way];
    return [{ ...way, fates: withFate(way.fates, step.id, fateOfCode(code, step)) }];
  }

  function ended(way: Way, status: Status, tested: boolean, stages: readonly Status[] = [status]): Way {
    const { lastExit, errexit, pipefail, variables, fates } = way;
    const leaving = way.leaving ?? (status !== 0 && errexit && !tested ? 'exit' : undefined);
    return { status, stages, lastExit, leaving, errexit, pipefail, variables, fates };
  }

  function runStep(step: Step, before: Way, tested: boolean): Way[] {
    let ways = [before];
    for (const { source, value } of echoed?.get(step.id) ?? []) {
      ways = ways[0] ? seenAs(ways[0], statusOf(ways[0], source), value) : [];
    }
    let way = ways[0];
    if (!way) return [];
    const { control } = step;
    let statuses = [0, step.id + 1];
    const given = control && control.does !== 'set' ? statusOf(way, control.status) : undefined;
    if (control?.does === 'set') {
      way = { ...way, errexit: control.errexit ?? way.errexit, pipefail: control.pipefail ?? way.pipefail };
      statuses = [0];
    } else if (control?.does === 'assign') {
      const { [`$${control.name}`]: _old, ...others } = way.variables;
      way = { ...way, variables: given === undefined ? others : { ...others, [`$${control.name}`]: given } };
      statuses = [0];
    } else if (control?.does === 'compare') {
      const values = given === undefined ? [0, -1] : control.blankInZsh ? [given, 0] : [given];
      statuses = values.map((value) => ((value === 0) === control.trueIfZero ? 0 : -1));
    } else if (control) {
      way = { ...way, leaving: control.does };
      statuses = given === undefined ? [0, -1] : control.blankInZsh ? [given, way.status] : [given];
    }
    const after: Way[] = [];
    for (const status of statuses) {
      const fate = status === 0 ? ZERO : NONZERO;
      if (!(allowed[step.id]! & fate)) continue;
      // A step that runs again keeps its earlier fates, but is no longer one that may never have run.
      const fates = withFate(way.fates, step.id, (way.fates[step.id]! & ~SKIPPED) | fate);
      after.push(
        ended({ ...way, fates, lastExit: step.powershell === 'program' ? status : way.lastExit }, status, tested),
      );
    }
    return after;
  }

  /** Drops the ways that pass over a step which is known to have run. It must be done before ways merge. */
  function skipping(ways: Way[], flow: Flow | undefined): Way[] {
    return ways.length > 0 && someStep(flow, (step) => !step.repeated && !(allowed[step.id]! & SKIPPED)) ? [] : ways;
  }

  function inChild(body: Flow, way: Way, tested: boolean, options: Partial<Way> = {}): Way[] {
    return run(body, [{ ...way, ...options }], tested).map(({ status, fates, lastExit }) => ({
      ...way,
      status,
      fates,
      lastExit,
    }));
  }

  function runPipe(flow: Extract<Flow, { type: 'pipe' }>, before: Way, tested: boolean): Way[] {
    let runs: { way: Way; stages: Status[] }[] = [{ way: before, stages: [] }];
    for (const item of flow.items) {
      runs = branch(runs, ({ way, stages }) =>
        merge(inChild(item, { ...before, fates: way.fates, lastExit: way.lastExit }, tested)).map((after) => ({
          way: after,
          stages: [...stages, after.status],
        })),
      );
    }
    if (runs.length > MOST_WAYS) work += MOST_WORK;
    runs = runs.slice(0, MOST_WAYS);
    if (flow.powershell && someStep(flow, stopsPipeline))
      return branch(runs, ({ way }) => [0, -1].map((status) => ended({ ...way, lastExit: undefined }, status, tested)));
    const pipefail = before.pipefail || flow.powershell;
    return runs.map(({ way, stages }) =>
      ended(way, pipefail ? (stages.findLast(Boolean) ?? 0) : way.status, tested, stages),
    );
  }

  function runIf(flow: Extract<Flow, { type: 'if' }>, ways: Way[], tested: boolean): Way[] {
    const yes: Way[] = [];
    const no: Way[] = [];
    for (const before of ways) {
      for (const after of run(flow.test, [before], true)) {
        // In PowerShell neither the condition nor an `if` that is passed over changes `$?`.
        const holds = after.leaving || after.status === 0;
        const status = flow.powershell ? before.status : holds || flow.otherwise ? after.status : 0;
        (holds ? yes : no).push({ ...after, status });
      }
    }
    const [taken, passedOver] = [skipping(merge(yes), flow.otherwise), skipping(merge(no), flow.then)];
    return [
      ...run(flow.then, taken, tested),
      ...(flow.otherwise ? run(flow.otherwise, passedOver, tested) : passedOver),
    ];
  }

  function runLoop(flow: Extract<Flow, { type: 'loop' }>, start: Way[], tested: boolean): Way[] {
    const done: Way[] = [];
    let ways = start;
    // Further rounds add no fate that three have not.
    for (let round = 0; round <= 3; round++) {
      let going = ways;
      if (flow.test) {
        going = [];
        for (const way of ways) {
          for (const after of run(flow.test, [way], true)) {
            if (after.leaving) done.push(after);
            else if ((after.status === 0) !== Boolean(flow.until)) going.push(after);
            else done.push({ ...after, status: round === 0 ? 0 : way.status });
          }
        }
      } else if (round > 0) done.push(...ways);
      else if (!flow.atLeastOnce) done.push(...ways.map((way) => ({ ...way, status: 0 })));
      ways = [];
      for (const way of round < 3 ? run(flow.body, going, tested) : []) {
        if (way.leaving === 'break') done.push({ ...way, leaving: undefined });
        else if (way.leaving && way.leaving !== 'continue') done.push(way);
        else ways.push({ ...way, leaving: undefined });
      }
    }
    return done;
  }

  /** `tested` is true where a failure does not end a shell under `set -e`. */
  function advance(flow: Flow, ways: Way[], tested: boolean): Way[] {
    const succeeded = (way: Way): Way => ({ ...way, status: 0 });
    switch (flow.type) {
      case 'step':
        return branch(ways, (way) => runStep(flow.step, way, tested));
      case 'list':
        return flow.items.reduce((now, item) => run(item, now, tested), ways);
      case 'chain':
        return flow.items.reduce((now, item, at) => {
          const goes = (way: Way): boolean => at === 0 || (way.status === 0) === (flow.operators[at - 1] === '&&');
          const passedOver = skipping(
            now.filter((way) => !goes(way)),
            item,
          );
          return merge([...run(item, now.filter(goes), tested || at < flow.items.length - 1), ...passedOver]);
        }, ways);
      case 'pipe':
        return branch(ways, (way) => runPipe(flow, way, tested));
      case 'not':
        // Whether `!` also inverts an `exit` inside it depends on how bash has optimised the line.
        return branch(run(flow.body, ways, true), (way) => [
          ...(way.leaving ? [way] : []),
          { ...way, status: way.status ? 0 : -1 },
        ]);
      case 'if':
        return runIf(flow, ways, tested);
      case 'case':
        return [...flow.items.flatMap((item) => run(item, ways, tested)), ...skipping(ways, flow).map(succeeded)];
      case 'loop':
        return runLoop(flow, ways, tested);
      case 'function':
        return run(flow.body, ways, tested).map((way) =>
          ended(way.leaving === 'return' ? { ...way, leaving: undefined } : way, way.status, tested),
        );
      case 'background':
        return branch(ways, (way) => inChild(flow.body, way, tested)).map(succeeded);
      case 'subshell':
        return branch(ways, (way) => {
          const options = { errexit: flow.errexit ?? way.errexit, pipefail: flow.pipefail ?? way.pipefail };
          // A new shell program does not know that its caller is being tested.
          const inner = inChild(flow.body, way, tested && flow.pipefail === undefined, options);
          return inner.map((after) => ended(after, after.status, tested));
        });
    }
  }

  function run(flow: Flow, ways: Way[], tested: boolean): Way[] {
    work += ways.length > MOST_WAYS ? MOST_WORK : ways.length;
    if (ways.length === 0 || work > MOST_WORK) return [];
    if (!ways.some((way) => way.leaving)) return merge(advance(flow, ways, tested));
    const going = ways.filter((way) => !way.leaving);
    const left = skipping(
      ways.filter((way) => way.leaving),
      flow,
    );
    return merge([...advance(flow, going, tested), ...left]);
  }

  const start = {
    status: 0,
    stages: [],
    lastExit: undefined,
    leaving: undefined,
    errexit: false,
    pipefail: false,
    variables: {},
    fates: plan.steps.map(() => 0),
  };
  let ways = run(plan.flow, [start], false);
  if (exitCode !== undefined) ways = branch(ways, (way) => seenAs(way, way.status, exitCode));
  if (ways.length === 0 || work > MOST_WORK) return undefined;
  return plan.steps.map(({ id }) => ways.reduce((fates, way) => fates | (way.fates[id] || SKIPPED), 0));
}
