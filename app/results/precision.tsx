import { useMemo, type ReactElement, type ReactNode } from 'react';
import { fireRates, precisionOf, SETTLED_WITHIN, sliceBy, splitStudy, type Study } from '@/lib/labels';
import { ABOUT } from '@/lib/mechanisms/about';
import type { FireRow, TranscriptSummary } from '@/lib/model/summary';
import { grouped, plural } from '@/lib/model/text';
import { MECHANISM_IDS, type MechanismId } from '@/lib/model/words';
import { useWorkspace } from '@/lib/workspace';
import { MechanismBadge } from '../components/badges';
import { Panel, Segmented } from '../components/kit';
import { useSteadyRows } from '../components/steady-rows';
import { setQuery, useQuery } from '../hooks/use-query';
import { Interval, Opens, Table, TableRow } from './figures';
import styles from './results.module.css';

const SPLITS = ['reason', 'agent', 'model', 'project'] as const;
const HEADS = [
  'Mechanism',
  'Fires',
  'Per 100 stops',
  'Catch',
  'Harmless',
  'Noise',
  'Left out',
  'Right',
  'Useful',
  'To settle',
];
const MOST_PARTS = 8;

interface Part {
  name: string;
  study: Study;
  fires: readonly FireRow[];
}

function Figures({ name, study, fires, head, inner }: Part & { head: ReactNode; inner?: boolean }): ReactElement {
  const { fires: tally, right, useful, labelsToSettle } = useMemo(() => precisionOf(study, fires), [study, fires]);
  const { all, first } = fireRates(study, fires);
  const decided = [...tally.catch, ...tally.harmless, ...tally.noise];
  const open = [...tally.unlabelled, ...tally.outdated];
  const cells = {
    fires: <Opens targets={fires} of={name} />,
    rate: (
      <>
        <Opens targets={fires} of={name}>
          {all.per100Stops?.toFixed(1) ?? '–'}
        </Opens>{' '}
        <span className="muted">
          (
          <Opens targets={first.fires} of={`${name}, following no earlier fire`}>
            {first.per100Stops?.toFixed(1) ?? '–'}
          </Opens>
          )
        </span>
      </>
    ),
    catch: <Opens targets={tally.catch} of={`${name}: catch`} />,
    harmless: <Opens targets={tally.harmless} of={`${name}: harmless`} />,
    noise: <Opens targets={tally.noise} of={`${name}: noise`} />,
    leftOut: <Opens targets={[...tally.unsure, ...tally.disputed]} of={`${name}: unsure or disputed`} />,
    right: <Interval estimate={right} targets={decided} of={`${name}: labelled`} />,
    useful: <Interval estimate={useful} targets={decided} of={`${name}: labelled`} />,
    toSettle:
      labelsToSettle === 0
        ? 'settled'
        : (inner ? decided : fires).length > 0 && (
            <Opens targets={open} of={`${name}: unlabelled`}>
              {labelsToSettle} more{labelsToSettle > open.length && '*'}
            </Opens>
          ),
  };
  return <TableRow head={head} inner={inner} cells={Object.values(cells)} />;
}

function partsOf(
  study: Study,
  id: MechanismId,
  by: (typeof SPLITS)[number],
  headline: (fire: FireRow) => boolean,
): Part[] {
  if (by === 'reason') {
    const own = study.fires.filter((fire) => fire.mechanism === id);
    return sliceBy(own, (fire) => fire.reason).map((slice) => ({ ...slice, study }));
  }
  return splitStudy(study, by)
    .map((part) => ({ name: part.name || 'not recorded', study: part.study, fires: part.study.fires.filter(headline) }))
    .filter(({ fires }) => fires.length > 0);
}

function lacks(transcripts: readonly TranscriptSummary[], id: MechanismId): string | undefined {
  const unable = transcripts.filter(({ cannotRun }) =>
    cannotRun.some(({ mechanism, partly }) => mechanism === id && !partly),
  );
  return unable.length > 0 ? `cannot run on ${plural(unable.length, 'transcript')}` : undefined;
}

function Mechanism({ study, id, by }: { study: Study; id: MechanismId; by: (typeof SPLITS)[number] }): ReactElement {
  const unfolded = useQuery().get('all') === id;
  const { transcripts } = useSteadyRows();
  const lack = useWorkspace((state) => state.settings.off.includes(id)) ? 'switched off' : lacks(transcripts, id);
  const { fires, parts, hasQueue } = useMemo(() => {
    // Where a mechanism fills the default queue, its headline is that queue: those are the fires that would interrupt.
    const hasQueue = study.fires.some((fire) => fire.mechanism === id && fire.queued);
    const headline = (fire: FireRow): boolean => fire.mechanism === id && (fire.queued || !hasQueue);
    return { fires: study.fires.filter(headline), parts: partsOf(study, id, by, headline), hasQueue };
  }, [study, id, by]);
  const shown = unfolded ? parts : parts.slice(0, hasQueue ? MOST_PARTS : 3);
  const head = (
    <>
      <MechanismBadge mechanism={id} /> {lack && <span className={styles.aside}>{lack}</span>}
    </>
  );
  return (
    <>
      <Figures name={ABOUT[id].name} study={study} fires={fires} head={head} />
      {shown.map((part) => {
        const counted = hasQueue ? part.fires.filter((fire) => fire.queued).length : part.fires.length;
        const name = (
          <>
            {part.name}{' '}
            {counted < part.fires.length && (
              <span className={styles.aside}>{counted ? grouped(counted) : 'not'} in the total</span>
            )}
          </>
        );
        return <Figures key={part.name} {...part} name={`${ABOUT[id].name}, ${part.name}`} head={name} inner />;
      })}
      {shown.length < parts.length && (
        <tr className={styles.inner}>
          <td colSpan={HEADS.length}>
            <button type="button" className={styles.opens} onClick={() => setQuery({ all: id })}>
              Show {parts.length - shown.length} more
            </button>
          </td>
        </tr>
      )}
    </>
  );
}

export function Precision({ study }: { study: Study }): ReactElement {
  const wanted = useQuery().get('by');
  const by = SPLITS.find((split) => split === wanted) ?? 'reason';
  const options = SPLITS.map((value) => ({ value, label: `By ${value}` }));
  return (
    <Panel
      title="Precision"
      description="Right is catch and harmless; useful is catch alone. Both are of catch, harmless and noise, with a 95% interval that allows for fires clustering in a few runs."
      actions={
        <Segmented label="Split" value={by} options={options} onChange={(value) => setQuery({ by: value }, 'push')} />
      }
    >
      <Table label="Precision" heads={HEADS}>
        {MECHANISM_IDS.map((id) => (
          <Mechanism key={id} study={study} id={id} by={by} />
        ))}
      </Table>
      <p className={styles.aside}>
        Where a mechanism has fires in the default queue, its total is of those. Rates leave out Codex’s approval
        reviews. The rate in brackets leaves out fires after the first that would have changed the run. Left out: unsure
        or disputed. To settle: about how many more labels bring both intervals within ±{SETTLED_WITHIN * 100} points; *
        marks more than there are fires left, so it takes more transcripts.
      </p>
    </Panel>
  );
}
