import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { collectCases, redactCase, type AbCase } from '../../judges/ab/cases';
import { AB_SCHEMA, readAbResult, type AbResult } from '../../judges/ab/result';
import { planAb, runAb, type AbPlan, type AbSetup } from '../../judges/ab/run';
import { summariseAb, type AbSummary } from '../../judges/ab/summary';
import { ARM_NAMES, armRows, COMPARISONS, describeComparison } from '../../judges/ab/wording';
import { endpointOf } from '../../judges/endpoint';
import type { Link } from '../../judges/transport';
import { describeDestination, describeHalt } from '../../judges/wording';
import { settingsStamp } from '../../model/default-settings';
import { hashToUnit } from '../../model/hash';
import { countBelow } from '../../model/lists';
import type { Settings } from '../../model/settings';
import { plural } from '../../model/text';
import { ENGINE_VERSION } from '../../model/words';
import { wantsModel } from '../model/flags';
import { openJournal } from '../model/journal';
import { cancellable, linkFrom, redactorFor } from '../model/link';
import { readAll } from '../read-all';
import { loadSettings } from '../settings';
import { SkipLog } from '../skips';
import { print, say, showStatus } from '../terminal';
import { causeOf } from '../walk';
import type { AbFlags } from './command';

const callSchema = z.object({
  id: z.string(),
  completion: z.object({
    model: z.string(),
    text: z.string(),
    calledTool: z.boolean(),
    inputTokens: z.number().optional(),
    outputTokens: z.number().optional(),
  }),
});

/** Stops come in a seeded shuffle, so a run that is limited or cut short is still a fair sample. */
async function findCases(paths: string[], settings: Settings, flags: AbFlags): Promise<AbCase[]> {
  const skips = new SkipLog(flags.verbose);
  const places = new Map<string, number>();
  const { limit = Infinity } = flags;
  /** The first `limit` places so far, in order. */
  const first: number[] = [];
  function wanted(moment: string): boolean {
    // Forks share stops, which count once.
    if (places.has(moment)) return false;
    const place = hashToUnit(flags.seed, moment);
    places.set(moment, place);
    const rank = countBelow(first, place);
    first.splice(rank, 0, place);
    first.splice(limit);
    return rank < limit;
  }
  const cases: AbCase[][] = [];
  const options = { settings, contextCharacters: flags.context, wanted };
  await readAll(paths, skips, (head) => collectCases(head, options, (found) => void cases.push(found)));
  skips.finish();
  if (skips.errors > 0) process.exitCode = 2;
  return cases
    .flat()
    .sort((a, b) => places.get(a.moment)! - places.get(b.moment)!)
    .slice(0, limit);
}

/** The result is replaced on every run, and no other kind of file may be lost to a slip in `--out`. */
function checkReplaceable(path: string): void {
  try {
    const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
    if (text) readAbResult(text);
  } catch (error) {
    throw new Error(`${path}: ${causeOf(error)} Give another --out.`);
  }
}

function resumeFrom(path: string): AbSetup['journal'] & { checkWritable(): void } {
  const file = openJournal(path, 'ab-call', callSchema);
  const known = new Map(file.entries.map(({ id, completion }) => [id, completion]));
  return {
    get: (id) => known.get(id),
    add: (id, completion) => file.append([{ id, completion }]),
    checkWritable: () => file.append([]),
  };
}

function describeAbPlan(
  { calls, tokens, done }: AbPlan,
  { cases, design, links }: AbSetup,
  connected: boolean,
): string {
  const { agent, judge } = links;
  const models = [...new Set([agent.connection.model, judge.connection.model])].join(' and ');
  const to = connected ? `, to ${describeDestination(endpointOf(agent.connection), models)}` : '';
  const handedBack = cases.filter(({ handBack }) => handBack).length;
  const { budget } = agent.connection;
  return [
    `${plural(cases.length, 'affected stop')} (${handedBack} with a hand-back), ${plural(design.samples, 'sample')} an arm.`,
    `To send: at most ${plural(calls, 'call')}, about ${plural(tokens, 'input token')}${to}.`,
    done > 0 && `Already done, and kept: ${plural(done, 'call')}.`,
    tokens > budget && `That is over the budget of ${plural(budget, 'token')}, where the run will pause.`,
  ]
    .filter(Boolean)
    .join('\n');
}

function describeSummary(summary: AbSummary): string {
  const rows = [['', ARM_NAMES.a, ARM_NAMES.b], ...armRows(summary)];
  return [
    ...COMPARISONS.map(([field, title]) => `${title}:\n  ${describeComparison(summary[field])}`),
    '',
    ...rows.map(([label, a, b]) => label!.padEnd(20) + a!.padStart(16) + b!.padStart(28)),
  ].join('\n');
}

async function send(setup: AbSetup, settings: Settings, flags: AbFlags): Promise<void> {
  const planned = setup.cases.length;
  const { stops, models, judges, tokensEstimated, ...run } = await cancellable((signal) => {
    const links = { agent: { ...setup.links.agent, signal }, judge: { ...setup.links.judge, signal } };
    return runAb({ ...setup, links }, (done, calls) => showStatus(`${done} of ${planned} stops, ${calls} calls`));
  });
  say(`Sent ${plural(run.calls, 'call')}, ${plural(run.tokens, 'input token')}.`);
  for (const [message, count] of run.failures) say(`warning: no answer to ${plural(count, 'call')}. ${message}`);

  const engine = { version: ENGINE_VERSION, settings: settingsStamp(settings) };
  const facts = { at: new Date().toISOString(), engine, models, judges, seed: flags.seed, planned, tokensEstimated };
  const summary = summariseAb({ stops, seed: flags.seed });
  const measured = summary.a.noAnswer + summary.b.noAnswer < summary.a.samples + summary.b.samples;
  if (measured) {
    const result = { schema: AB_SCHEMA, ...facts, summary, stops } satisfies AbResult & { summary: AbSummary };
    writeFileSync(`${flags.out}.part`, `${JSON.stringify(result, null, 2)}\n`);
    renameSync(`${flags.out}.part`, flags.out);
    await print(
      `${flags.json ? JSON.stringify({ schema: 'doubletake.ab-summary/1', ...facts, summary }) : describeSummary(summary)}\n`,
    );
    say(`Wrote ${flags.out}, with ${stops.length} of ${plural(planned, 'stop')}. Open it in the app, under Results.`);
  }
  if (run.halt) throw new Error(describeHalt(run.halt));
  if (!summary.overall && run.failures.size > 0) throw new Error('The model is failing: no stop could be compared.');
  if (run.failures.size > 0) say('Run the same command again to retry only those calls.');
}

export async function ab(paths: string[], flags: AbFlags): Promise<void> {
  const settings = await loadSettings(flags.settings);
  const saved = settings.model?.api === 'chat' ? settings.model : undefined;
  // A dry run can count calls before any model is chosen.
  const connected = wantsModel({ ...flags, preview: undefined }) || saved !== undefined;
  const placeholder = connected ? {} : { modelUrl: 'http://localhost', model: 'MODEL' };
  const agent = linkFrom({ ...flags, ...placeholder, modelApi: 'chat' }, saved);
  const judge: Link = {
    ...agent,
    connection: { ...agent.connection, model: flags.judgeModel ?? agent.connection.model },
  };
  checkReplaceable(flags.out);
  const journal = resumeFrom(`${flags.out}.calls.jsonl`);
  // A redactor for each stop, so that its requests, and with them its place in the journal, depend on nothing else.
  const cases = (await findCases(paths, settings, flags)).map((found) =>
    redactCase(found, redactorFor(settings, agent)),
  );
  const design = { samples: flags.samples, seed: flags.seed, tools: flags.tools };
  const setup: AbSetup = { cases, design, links: { agent, judge }, journal };

  const requests: string[] = [];
  const plan = await planAb(setup, ({ role, request }) => {
    if (flags.preview) requests.push(`${JSON.stringify({ model: setup.links[role].connection.model, ...request })}\n`);
  });
  if (flags.preview) writeFileSync(flags.preview, requests.join(''));
  if (flags.send && cases.length > 0) {
    say(describeAbPlan(plan, setup, connected));
    journal.checkWritable();
    return send(setup, settings, flags);
  }
  const counted = { schema: 'doubletake.ab-plan/1', stops: cases.length, ...plan };
  await print(`${flags.json ? JSON.stringify(counted) : describeAbPlan(plan, setup, connected)}\n`);
  if (cases.length === 0) say('No stop here has a hand-back or a verdict, so there is nothing to compare.');
  else say(`This is a dry run: nothing was sent. Add ${connected ? '' : '--model-url, --model and '}--send to run it.`);
}
