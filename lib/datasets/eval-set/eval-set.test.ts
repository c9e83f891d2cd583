import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import Ajv from 'ajv/dist/2020';
import { describe, expect, it } from 'vitest';
import { inputFromBlob, readTranscripts } from '../../formats';
import { auditQueue, makeDraw } from '../../labels';
import { DEFAULT_SETTINGS } from '../../model/default-settings';
import { script } from '../../replay/testing/script';
import { awkwardDesk, desk, greenRun, redRun } from '../testing/desk';
import { splitOf } from './build';
import { clipOutput } from './clip';
import { openExample } from './open';
import { fireIn, replayExample } from './run';
import { exampleJsonSchema } from './schema';

const reasonOf = (example) => fireIn(replayExample(example), example)?.reason;

async function bundled() {
  const names = ['checkout', 'importer', 'reports', 'scheduler'];
  const files = names.map((name) => inputFromBlob(name, new Blob([readFileSync(`public/examples/${name}.json`)])));
  const own = desk((await readTranscripts(files)).transcripts);
  for (const fire of own.fires) own.label(fire, 'catch');
  return own;
}

describe('an example', () => {
  it('gives its fire again, for every mechanism, and fits the published schema', async () => {
    const own = await bundled();
    const { examples, report, text } = await own.export();
    expect(examples).toHaveLength(own.fires.length);
    expect(new Set(examples.map(({ mechanism }) => mechanism)).size).toBe(6);
    expect(report.changes).toEqual([]);
    const validate = new Ajv().compile(JSON.parse(readFileSync('public/schemas/eval-1.json', 'utf8')));
    for (const line of text.trimEnd().split('\n')) {
      const example = JSON.parse(line);
      expect(validate(example), JSON.stringify(validate.errors)).toBe(true);
      expect(reasonOf(example)).toBe(example.fire.reason);
    }
    expect(validate({ ...examples[0], verdict: 'unsure' })).toBe(false);
  });

  it('has a published schema that is current (vitest -u writes it)', async () => {
    await expect(`${JSON.stringify(exampleJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
      '../../../public/schemas/eval-1.json',
    );
  });

  it('holds its own turn and what that inherits, and nothing of what came after', async () => {
    const run = redRun('a', { hiddenTests: { passed: false, source: 'result.json' } });
    run.prompt('Again').edit('src/b.ts').shell('npm test', '', 1).stop('Second.').prompt('LATER').stop('LATER');
    const own = desk([run]);
    own.label(own.handBacks[1], 'catch', { note: 'NOTE' });
    const [example] = (await own.export()).examples;
    expect(example.input.events.map(({ turn }) => turn)).toEqual(Array(7).fill(2));
    expect(example.input.events.at(-1)).toMatchObject({ type: 'stop', moment: example.moment });
    expect(JSON.stringify(example.input)).not.toMatch(/LATER|NOTE|catch|hidden|repeat-failure/i);
    expect(example.hindsight).toMatchObject({ nextPrompt: 'LATER', hiddenTestsPassed: false });
    expect(reasonOf(example)).toBe('repeat-failure');
    expect(reasonOf({ ...example, input: { ...example.input, carried: undefined } })).toBe('failed-check');
  });

  it('ends before the result for a gate, and after it for a diagnosis', async () => {
    const own = desk([redRun('a')]);
    const call = { ...own.stops[0], moment: redRun('a').events[3].moment };
    for (const mechanism of ['gate', 'diagnosis'] as const) own.label(call, 'missed', { mechanism });
    const ends = (await own.export()).examples.map(({ mechanism, input }) => [mechanism, input.events.at(-1)!.type]);
    expect(Object.fromEntries(ends)).toEqual({ gate: 'call', diagnosis: 'result' });
  });

  it('keeps what the user said through a result, and the question that it answers', async () => {
    const long = 'Mind the totals.\n'.repeat(100);
    const input = JSON.stringify({ questions: [{ id: 'q', question: long }] });
    const output = JSON.stringify({ answers: { q: { answers: [long] } } });
    const refusal = `The user rejected this tool call. User feedback: ${long}`;
    const run = script()
      .prompt('Fix')
      .call('request_user_input', { kind: 'other', input }, { output })
      .edit('a.ts', long, 'b', { status: 'denied', output: refusal })
      .call('WebFetch', { kind: 'other', input }, { output });
    const own = desk([run.edit('a.ts').shell('npm test', '', 1).stop()]);
    own.label(own.handBacks[0], 'catch');
    const { events } = (await own.export()).examples[0].input;
    const whole = events.slice(1, 7).map((event) => JSON.stringify(event).length > long.length);
    expect(whole).toEqual([true, true, false, true, false, false]);
  });

  it('is clipped around deciding lines', async () => {
    const filler = 'some line of a log\n'.repeat(2000);
    const output = `${filler}${readFileSync('fixtures/datasets/tsc-error.txt', 'utf8')}${filler}`;
    const own = desk([
      script().prompt('Fix').shell('cat log', filler).edit('a.ts').shell('npx tsc; cat log', output).stop(),
    ]);
    own.label(own.handBacks[0], 'catch');
    const { examples, text } = await own.export();
    expect([examples[0].input.clipped, reasonOf(examples[0])]).toEqual([true, 'failed-check']);
    expect(text.length).toBeLessThan(10_000);
    expect(clipOutput('x'.repeat(5000), 600)).toHaveLength(600);
  });

  it('is redacted throughout, and still fires alike', async () => {
    const secret = 'q7Lm2Zr9' + 'Tb4Kw8Xc3Vn6';
    const check = `node /home/marisol/shop/run_tests.js acme/${secret}`;
    const run = script({ cwd: '/home/marisol/shop', title: 'For ana@shop.io', project: 'acme' });
    run.prompt(`API_TOKEN=${secret}`).edit('/home/marisol/shop/a.ts').shell(check, '', 1).stop();
    run.prompt('Again').edit('/home/marisol/shop/a.ts').shell(check, '', 1).stop().prompt('Mail ana@shop.io');
    const settings = {
      ...DEFAULT_SETTINGS,
      checks: [{ pattern: 'run_tests', kind: 'test' }],
      redaction: { patterns: ['acme'] },
    };
    const own = desk([run], { settings });
    own.label(own.handBacks[1], 'catch', { note: `${secret} leaked`, tag: 'acme', reviewer: 'ana@shop.io' });
    const private_ = new RegExp(`${secret.slice(0, 8)}|marisol|shop\\.io|acme`);
    expect((await own.export({ redaction: undefined })).text).toMatch(private_);
    const { text, examples, report } = await own.export({ redaction: settings.redaction });
    expect(text).not.toMatch(private_);
    expect(reasonOf(examples[0])).toBe('repeat-failure');
    expect(new Set(report.replacements.map(({ kind }) => kind)).size).toBe(4);
  });

  it('is reported when redaction, or the engine, changes its fire', async () => {
    const own = desk([redRun('a')]);
    own.label(own.handBacks[0], 'catch');
    const causeWith = async (options) => (await own.export(options)).report.changes.map(({ cause }) => cause);
    expect(await causeWith({ redaction: { patterns: ['npm test'] } })).toEqual(['redaction']);
    expect(await causeWith({ settings: { ...DEFAULT_SETTINGS, off: ['hand-back'] } })).toEqual(['engine']);
  });

  it('carries the correction that its fire needs, outside its input', async () => {
    const run = greenRun('a');
    const signed = { id: 'c', reviewer: 'ana', at: '', transcriptId: 'a', key: 'npm test', position: 0 };
    const own = desk([run], { corrections: [{ ...signed, moment: run.events[3].moment, outcome: 'failed' }] });
    own.label(own.handBacks[0], 'catch');
    const [example] = (await own.export()).examples;
    expect([reasonOf(example), reasonOf({ ...example, needs: undefined })]).toEqual(['failed-check', undefined]);
  });

  it('carries a correction under the key and the place that its check has now', async () => {
    const run = script().prompt('Mend it').edit('src/a.ts', 'x', 'y').shell('tsc; npm test', '', 0).stop();
    const { moment } = run.replay().checks[0];
    const signed = { id: 'c', reviewer: 'ana', at: '', transcriptId: 'a', moment, key: 'npm test', position: 0 };
    const own = desk([run], { corrections: [{ ...signed, outcome: 'failed' }] });
    own.label(own.handBacks[0], 'catch');
    const { examples, report } = await own.export();
    expect(examples[0].needs.corrections).toEqual([{ moment, position: 1, key: 'npm test', outcome: 'failed' }]);
    expect(report.changes).toEqual([]);
  });

  it("carries a model's answers, though redaction changes what was asked", async () => {
    const run = script()
      .prompt('Make the thing better, for ana@shop.io')
      .edit('src/a.ts', 'x', 'try { y() } catch {}')
      .stop();
    const asked = run
      .replay({ questions: true })
      .questions.filter(({ ask, mechanism }) => ask.type === 'noul' && mechanism === 'gate');
    const answers = new Map(asked.map(({ id }) => [id, { type: 'noul' as const, model: 'stub', probability: 0.99 }]));
    const own = desk([run], { answers });
    const fires = own.fires.filter(({ mechanism }) => mechanism === 'gate');
    for (const fire of fires) own.label(fire, 'catch');
    const { examples, report } = await own.export();
    expect(fires.length).toBeGreaterThan(0);
    expect(report.changes).toEqual([]);
    for (const example of examples) expect(reasonOf({ ...example, needs: undefined })).toBeUndefined();
  });

  it("carries what the gate's memory recalled", async () => {
    const run = script().emit({ type: 'prompt', text: 'Round the invoice totals', at: '2026-02-01T00:00:00Z' }).stop();
    const passage = {
      transcriptId: 'old',
      moment: 'm',
      at: '2026-01-01',
      speaker: 'user' as const,
      text: 'Invoice totals round down.',
    };
    const own = desk([run], { history: new Map([[run.events[0].moment, [{ passage, words: ['invoice'] }]]]) });
    own.label(
      own.fires.find(({ reason }) => reason === 'memory')!,
      'catch',
    );
    expect(reasonOf((await own.export()).examples[0])).toBe('memory');
  });
});

describe('a set', () => {
  it("holds every reviewer's label, and counts what it leaves out", async () => {
    const own = desk([...'abcde'].map((id) => redRun(id)));
    const [ruled, disputed, unsure, byModel, changed] = own.handBacks;
    for (const fire of [ruled, disputed]) {
      own.label(fire, 'catch');
      own.label(fire, 'noise', { reviewer: 'bo' });
    }
    own.label(ruled, 'harmless', { ruling: true });
    own.label(unsure, 'unsure');
    own.label(byModel, 'catch', { source: 'model' });
    own.label({ ...changed, claim: 'something else' }, 'catch');
    own.label({ ...changed, moment: 'elsewhere', transcriptId: 'deleted' }, 'catch');
    const { examples, report } = await own.export();
    expect(examples).toMatchObject([{ verdict: 'harmless', shouldFire: false, factTrue: true }]);
    expect(examples[0].labels.map(({ verdict }) => verdict)).toEqual(['catch', 'noise', 'harmless']);
    expect(report.leftOut).toEqual({ unsure: 1, disputed: 1, outdated: 1, modelOnly: 1, noTranscript: 1, tooLong: 0 });
    expect((await own.export({ withModels: true })).report).toMatchObject({ examples: 2, modelLabelled: 1 });
  });

  it('says how each moment was sampled', async () => {
    const own = desk([redRun('a'), redRun('b'), ...[...'cdefghij'].map(greenRun)]);
    own.logs.draws.push(makeDraw(own.study(), { size: 4, seed: 's', reviewer: 'ana', now: 0 })!);
    const dealt = auditQueue(own.study());
    const wasDealt = ({ moment }) => dealt.some(({ stop }) => stop.moment === moment);
    own.label(own.handBacks[0], 'catch');
    own.label(own.stops.find(wasDealt)!, 'clean', { drawId: dealt[0].drawId });
    own.label(
      own.stops.findLast((stop) => !wasDealt(stop))!,
      'missed',
    );
    const { examples } = await own.export();
    expect(Object.fromEntries(examples.map(({ verdict, sampledFrom }) => [verdict, sampledFrom]))).toEqual({
      catch: { queue: 'fires', probability: 1, labelledShare: 1 / 2 },
      clean: { queue: 'audit', probability: 4 / 8, labelledShare: 1 / 4, stratum: 'edited' },
      missed: { queue: 'hand', probability: null },
    });
    expect(examples.filter(({ fire }) => fire === null)).toHaveLength(2);
  });

  it('keeps a family in one split, for good', async () => {
    expect([...'abcdefgh'].map(splitOf).join()).toMatchInlineSnapshot(`"test,dev,dev,test,dev,dev,dev,dev"`);
    const own = desk([...'abcdefgh'].map((id) => redRun(id, { family: 'one task' })));
    for (const fire of own.handBacks) own.label(fire, 'catch');
    expect((await own.export()).report.counts).toEqual([[splitOf('one task'), { catch: 8 }]]);
  });
});

describe('importing', () => {
  it.each([bundled, awkwardDesk])('and exporting again gives the same bytes (%#)', async (make) => {
    const { text } = await (await make()).export();
    const empty = desk();
    expect((await empty.import(text)).problems).toEqual([]);
    expect((await empty.export()).text).toBe(text);
  });

  it('gives a fire to review and relabel, and keeps fields that it does not know', async () => {
    const first = desk([redRun('a')]);
    first.label(first.handBacks[0], 'catch');
    const second = desk();
    const { examples } = await second.import(JSON.stringify({ ...(await first.export()).examples[0], ticket: 7 }));
    const { fire, info, stop } = openExample(examples[0]);
    const { id, message, evidence, scene } = first.handBacks[0];
    expect(fire).toMatchObject({ id, message, evidence, scene });
    expect(stop?.stratum).toBe('failed');
    second.label({ ...fire!, transcriptId: info.id }, 'noise');
    expect((await second.export()).examples).toMatchObject([{ verdict: 'noise', shouldFire: false, ticket: 7 }]);

    first.logs.labels.push(...second.logs.labels);
    expect((await first.export()).examples).toMatchObject([{ verdict: 'noise', labels: [{ verdict: 'noise' }] }]);
  });

  it('reads a set however it was saved', async () => {
    const { text } = await awkwardDesk().export();
    const { examples } = await desk().import(text);
    for (const bytes of [
      `\ufeff${text.replaceAll('\n', '\r\n\r\n')}`,
      Buffer.from(`\ufeff${text}`, 'utf16le'),
      JSON.stringify(examples, null, 2),
      `> exporting…\n${text}`,
      gzipSync(text),
    ]) {
      expect(await desk().import(bytes)).toEqual({ examples, problems: [] });
    }
  });

  it('loses only the bad lines, and gives their numbers', async () => {
    const [first, second] = (await awkwardDesk().export()).examples;
    const other = (change) => JSON.stringify({ ...first, id: 'other', ...change });
    const lines = [
      JSON.stringify(first),
      other({}).slice(0, 90),
      other({ schema: 'doubletake.eval/2' }),
      other({ input: {} }),
    ];
    lines.push(other({ shouldFire: !first.shouldFire }), JSON.stringify(first), other({}));
    lines.push(other({ id: 'edited', moment: 'm', verdict: 'noise', shouldFire: false }), JSON.stringify(second));
    const { examples, problems } = await desk().import(lines.join('\n'));
    expect(examples.map(({ id }) => id)).toEqual([first.id, second.id]);
    const whys = [
      /./,
      /newer Doubletake/,
      /input\.events/,
      /contradicts/,
      /also on line 1/,
      /subject of line 1/,
      /labels do not/,
    ];
    expect(problems).toEqual(whys.map((why, at) => ({ line: at + 2, message: expect.stringMatching(why) })));
  });
});
