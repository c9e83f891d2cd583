import type { ReactElement } from 'react';
import { groupBy } from '@/lib/model/lists';
import { FAILURE_CLASSES } from '@/lib/mechanisms/diagnosis/classes';
import { tallyOf, type DiagnosisDigest, type Tally } from '@/lib/mechanisms/diagnosis/tally';
import type { TranscriptSummary } from '@/lib/model/summary';
import { grouped, plural } from '@/lib/model/text';
import { Panel } from '../../components/kit';
import { useSteadyRows } from '../../components/steady-rows';
import { Opens, percent, Table, TableRow } from '../figures';

const tallyFor = (transcripts: readonly TranscriptSummary[]): Tally =>
  tallyOf(transcripts.map(({ digests }) => digests.diagnosis as DiagnosisDigest | undefined));

function cellsOf({ tried, passedFirst, passedInEnd, escalations, blindRetries }: Tally): string[] {
  const share = (passed: number): string => (tried ? `${percent(passed / tried)} (${grouped(passed)})` : '–');
  return [grouped(tried), share(passedFirst), share(passedInEnd), grouped(escalations), grouped(blindRetries)];
}

function Attempts(): ReactElement {
  const { transcripts } = useSteadyRows();
  const agents = [...groupBy(transcripts, ({ info }) => info.agent)]
    .map(([agent, own]) => ({ agent, tally: tallyFor(own) }))
    .filter(({ tally }) => tally.tried + tally.failures > 0)
    .sort((a, b) => b.tally.tried - a.tally.tried);
  const all = tallyFor(transcripts);
  return (
    <Panel
      title="First try against the end"
      description="Each check that ran after a turn changed code: did its first run pass, and did its last in that turn?"
    >
      {agents.length === 0 ? (
        <p className="muted">No check with a known outcome ran after a change in these transcripts.</p>
      ) : (
        <Table
          label="Passes by agent"
          heads={['Agent', 'Checks', 'Passed first try', 'Passed in the end', 'Escalations', 'Blind retries']}
        >
          <TableRow head="All" cells={cellsOf(all)} />
          {agents.length > 1 &&
            agents.map(({ agent, tally }) => <TableRow key={agent} inner head={agent} cells={cellsOf(tally)} />)}
        </Table>
      )}
      {all.escalations > 0 && (
        <p className="muted">
          An escalation is a change that left the same class of failure on the same check, which Jev Gate would hand to
          a stronger model.
        </p>
      )}
      {all.blindRetries > 0 && (
        <p className="muted">
          A blind retry repeats a failed command with no change seen. {grouped(all.blindRetriesPassed)} of{' '}
          {grouped(all.blindRetries)} passed.
        </p>
      )}
    </Panel>
  );
}

function Classes(): ReactElement | null {
  const all = useSteadyRows();
  const fires = all.fires.filter(({ mechanism }) => mechanism === 'diagnosis');
  const { diagnosed, failures } = tallyFor(all.transcripts);
  const byClass = groupBy(fires, ({ reason }) => reason);
  const rows = Object.entries(FAILURE_CLASSES)
    .map(([id, { name }]) => ({ name, own: byClass.get(id) ?? [] }))
    .filter(({ own }) => own.length > 0)
    .sort((a, b) => b.own.length - a.own.length);
  if (rows.length === 0) return null;
  return (
    <Panel
      title="Why checks failed"
      description={`${plural(fires.length, 'failed check')} got a class${failures > 0 ? `, which is ${percent(diagnosed / failures)} of all` : ''}. Where neither patterns nor a model could tell, there is none.`}
    >
      <Table label="Failures by class" heads={['Class', 'Failures', 'Share']}>
        {rows.map(({ name, own }) => (
          <TableRow
            key={name}
            head={name}
            cells={[<Opens key="fires" targets={own} of={name} />, percent(own.length / fires.length)]}
          />
        ))}
      </Table>
    </Panel>
  );
}

export function DiagnosisResults(): ReactElement {
  return (
    <>
      <Attempts />
      <Classes />
    </>
  );
}
