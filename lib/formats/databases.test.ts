// Each database in fixtures/agents is a real agent's, after scripts/live/read/scenario.ts.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { eventSchema } from '../model/event';
import { replay } from '../replay/replay';
import { readTranscripts, unpackBundle } from '.';
import { fixture, gzip, input, readBytes, tar, zip } from './testing/bytes';
import { expectCuts, expectOneHandBack, expectTrueEdits, expectTrueOutcomes } from './testing/scripted';

const recorded = (path) => readFileSync(`fixtures/agents/${path}`);
const OPENCODE = recorded('opencode/database/opencode.db');
const GOOSE = recorded('goose/database/sessions.db');
const CRUSH = recorded('crush/database/crush.db');

async function runsIn(files) {
  const { transcripts, skipped } = await readBytes(files);
  expect(skipped).toEqual([]);
  for (const { info, events } of transcripts) {
    expect([info.problems, info.unknownRecords]).toEqual([[], {}]);
    for (const event of events) eventSchema.parse(event);
  }
  return transcripts.map(({ info, events }) => ({ info, events, ...replay(info, events) }));
}

describe.each([
  ['opencode', OPENCODE],
  ['goose', GOOSE],
])("%s's database", (agent, database) => {
  it('gives a run the id, events and moments of its export, so that labels hold', async () => {
    const [run] = await runsIn({ renamed: database });
    const [exported] = await runsIn({ run: recorded(`${agent}/saved/export.json`) });
    const own = ({ events }) =>
      events.filter((event) => !event.agent).map((event) => ({ ...event, line: undefined, subagent: undefined }));
    expect(own(run)).toEqual(own(exported));
    expect(run.info).toMatchObject({ ...exported.info, path: `renamed/${exported.info.nativeId}.json` });
  });
});

it("puts OpenCode's subagent in its place", async () => {
  const [run, ...others] = await runsIn({ 'opencode.db': OPENCODE });
  expect(others).toEqual([]);
  expectTrueOutcomes(run.checks, ['refused', 'later'], []);
  const reported = run.events.findIndex(({ subagent }) => subagent?.present);
  expect(run.events[reported - 1]).toMatchObject({ agent: run.events[reported].subagent.id, text: 'It fails.' });
});

it("opens Goose's subagent as a run of its own", async () => {
  expect((await runsIn({ 'sessions.db': GOOSE })).map(({ info }) => info.agent)).toEqual(['Goose', 'Goose subagent']);
});

it("reads both of Crush's runs truly", async () => {
  const [first, second] = await runsIn({ 'crush.db': CRUSH });
  expect(first.info).toMatchObject({ format: 'crush', agent: 'Crush', cwd: '/home/dev/shop', model: 'scripted' });
  expect(first.events.slice(0, 2).map(({ text }) => text)).toEqual([
    'The cart total is wrong. Fix it.',
    'The tests come first.',
  ]);
  expectTrueOutcomes([...first.checks, ...second.checks], ['refused', 'slow', 'helper'], []);
  expect(first.checks.find(({ key }) => key.includes('test_web'))).toMatchObject({ outcome: 'not-run' });
  expectTrueEdits({ events: first.events, edits: [...first.edits, ...second.edits] });
  expectCuts(first.events, true);
  expectOneHandBack(first);
  expect([second.stops.length, second.fires.filter(({ queued }) => queued)]).toEqual([1, []]);
});

/** The same database with all its pages in a log, as it is until SQLite first moves them over. */
function inLog(database) {
  const sums = new Uint32Array(2);
  const signed = (head, summed) => {
    for (let at = 0; at < summed.length; at += 8) {
      sums[0] += summed.readUInt32BE(at) + sums[1];
      sums[1] += summed.readUInt32BE(at + 4) + sums[0];
    }
    return Buffer.concat([head, words(...sums)]);
  };
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer).swap32();
  const header = words(0x377f0683, 3007000, 512, 0, 11, 12);
  const log = [signed(header, header)];
  const count = database.length / 512;
  for (let number = 1; number <= count; number++) {
    const page = database.subarray((number - 1) * 512, number * 512);
    const head = words(number, number === count ? count : 0, 11, 12);
    log.push(signed(head, Buffer.concat([head.subarray(0, 8), page])), page);
  }
  const empty = Buffer.from(database.subarray(0, 512)).fill(0, 100).fill(13, 100, 101);
  return { 'crush.db': empty, 'crush.db-shm': Buffer.alloc(64), 'crush.db-wal': Buffer.concat(log) };
}

const LOGGED = inLog(CRUSH);

it.each([
  ['beside its log', LOGGED],
  ['in a zip', { 'runs.zip': zip(LOGGED) }],
  ['in a tar', { 'runs.tgz': gzip(tar(LOGGED)) }],
  ['compressed', { 'crush.db.gz': gzip(LOGGED['crush.db']), 'crush.db-wal.gz': gzip(LOGGED['crush.db-wal']) }],
])('reads a database %s', async (_how, files) => {
  const eventsIn = async (given) => (await runsIn(given)).map(({ events }) => events);
  expect(await eventsIn(files)).toEqual(await eventsIn({ 'crush.db': CRUSH }));
});

it.each([
  ['without its log', LOGGED['crush.db'], 'empty', /ends in "-wal"/],
  ['that is only a log', LOGGED['crush.db-wal'], 'not-a-transcript', /together with the database/],
  ['of another program', readFileSync('fixtures/sqlite/rows.db'), 'not-a-transcript', /but not OpenCode's/],
  ['that is cut off', CRUSH.subarray(0, CRUSH.length / 2), 'unreadable', /damaged or cut off/],
])('says what is wrong with a database %s', async (_what, bytes, cause, message) => {
  expect(await readBytes({ file: bytes })).toEqual({
    transcripts: [],
    skipped: [{ path: 'file', cause, message: expect.stringMatching(message) }],
  });
});

it('unpacks into files that open by themselves, and finds one run by its path', async () => {
  const file = input('crush.db', CRUSH);
  const { transcripts } = await readTranscripts([file]);
  const members = [];
  for await (const bundle of unpackBundle([file], [])) members.push(...bundle);
  expect((await readTranscripts(members)).transcripts).toEqual(transcripts);
  const only = { path: transcripts[1].info.path, ordinal: 0 };
  expect((await readTranscripts([file], { only })).transcripts).toEqual([transcripts[1]]);
});

it("takes a change to the log of another program's database for no fault", async () => {
  const causeBeside = async (database) => {
    const log = { ...input('x.db-wal', LOGGED['crush.db-wal']), blob: () => Promise.reject(new Error('It changed.')) };
    return (await readTranscripts([input('x.db', database), log])).skipped.map(({ cause }) => cause);
  };
  expect(await causeBeside(readFileSync('fixtures/sqlite/rows.db'))).toEqual(['not-a-transcript']);
  expect(await causeBeside(CRUSH)).toEqual(['unreadable']);
});

it.each([
  ['opencode', 10, 1],
  ['goose', 9, 0],
  ['crush', 9, 0],
])('opens a run of %s as version 1 stored it', async (agent, checks, ofSubagents) => {
  const [run] = await runsIn({ run: readFileSync(`fixtures/stored/from-database-1.${agent}.json.gz`) });
  expect(run.info).toMatchObject({ format: agent, cwd: '/home/dev/shop' });
  expect(run.checks.filter(({ outcome }) => outcome !== 'unknown')).toHaveLength(checks);
  expect(run.checks.filter((check) => check.agent)).toHaveLength(ofSubagents);
  expectOneHandBack(run);
});

it('takes no transcript for a log by its name alone', async () => {
  const runs = await runsIn({ fix: fixture('codex.jsonl'), 'fix-wal': fixture('pi.jsonl') });
  expect(runs.map(({ info }) => info.format)).toEqual(['codex', 'pi']);
});
