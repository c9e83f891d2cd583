import { X } from 'lucide-react';
import { useCallback, useDeferredValue, useMemo, type ReactElement } from 'react';
import { disagreements, strandedLabels, type LabelIndex } from '@/lib/labels';
import { ABOUT } from '@/lib/mechanisms/about';
import { clip } from '@/lib/model/text';
import { FIRE_VERDICTS, HINTS, MECHANISM_IDS } from '@/lib/model/words';
import { useWorkspace } from '@/lib/workspace';
import type { QueueChoice } from '@/lib/workspace/queues';
import { Button, Segmented } from '../components/kit';
import { useUnfinished } from '../components/unfinished';
import { useLabels, useTargetCount } from '../hooks/use-labels';
import { href, setQuery } from '../hooks/use-query';
import { useTranscript } from '../hooks/use-transcript';
import styles from './review.module.css';

type Options = (readonly [value: string, label: string])[];

const STATUSES: Options = [
  ['', 'Any label'],
  ['todo', 'To do'],
  ...[...FIRE_VERDICTS, 'unsure'].map((verdict) => [verdict, `Labelled ${verdict}`] as const),
];
const ORDERS: Options = [
  ['', 'Shuffled'],
  ['cause', 'Grouped by cause'],
];
const HINT_OPTIONS: Options = [
  ['', 'Any hint'],
  ...Object.entries(HINTS),
  ...Object.entries(HINTS).map(([hint, text]) => [`!${hint}`, `Not: ${text.toLowerCase()}`] as const),
];

const showQueue = (queue: string): void => history.pushState(null, '', href(location.pathname, { queue }));

function Filter(props: {
  name: keyof QueueChoice;
  label: string;
  options: Options;
  choice: QueueChoice;
}): ReactElement {
  const { name, label, options, choice } = props;
  return (
    <select
      aria-label={label}
      value={choice[name] ?? ''}
      data-set={Boolean(choice[name])}
      onChange={({ target }) =>
        setQuery({ f: undefined, ...(name === 'mechanism' && { reason: undefined }), [name]: target.value }, 'push')
      }
    >
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

function FireFilters({ choice }: { choice: QueueChoice }): ReactElement {
  const fires = useWorkspace((state) => state.fires);
  const whole = !choice.ids && !choice.queue;
  const { mechanism } = choice;
  const reasons = useMemo(() => {
    const shown = fires.filter((fire) =>
      mechanism ? mechanism === 'all' || fire.mechanism === mechanism : !whole || fire.queued,
    );
    return [...new Set(shown.map((fire) => fire.reason))].sort();
  }, [fires, mechanism, whole]);
  const mechanisms: Options = [
    ['', whole ? 'Default queue' : 'As listed'],
    ['all', 'All mechanisms'],
    ...MECHANISM_IDS.map((id) => [id, ABOUT[id].name] as const),
  ];
  const likely = choice.order === 'likely';
  return (
    <>
      <Filter name="mechanism" label="Mechanism" options={mechanisms} choice={choice} />
      <Filter
        name="reason"
        label="Reason"
        options={[['', 'Any reason'], ...reasons.map((reason) => [reason, reason] as const)]}
        choice={choice}
      />
      <Filter name="hint" label="Hint" options={HINT_OPTIONS} choice={choice} />
      <Filter name="status" label="Label" options={STATUSES} choice={choice} />
      {!likely && <Filter name="order" label="Order" options={ORDERS} choice={choice} />}
      <Button
        aria-pressed={likely}
        title="A half-done queue in this order is no fair sample: it flatters precision."
        onClick={() => setQuery({ order: likely ? undefined : 'likely', f: undefined }, 'push')}
      >
        Likely catches first
      </Button>
    </>
  );
}

export function Toolbar({ choice, subset }: { choice: QueueChoice; subset: string | null }): ReactElement {
  const fires = useWorkspace((state) => state.fires);
  const packs = useWorkspace((state) => state.logs.queues);
  const transcript = useTranscript(choice.t);
  // Deferred, so that these counts never hold up the next card.
  const labels = useDeferredValue(useLabels());
  const unfinished = useUnfinished();
  const chooseDisputed = useCallback((some: LabelIndex) => disagreements(some, fires), [fires]);
  const chooseGone = useCallback(
    (some: LabelIndex) => (unfinished ? [] : strandedLabels(some, fires).gone),
    [fires, unfinished],
  );
  const disputed = useTargetCount(labels, chooseDisputed);
  const gone = useTargetCount(labels, chooseGone);
  const queue = choice.queue ?? '';
  const queues = [
    { value: '', label: 'Fires' },
    { value: 'audit', label: 'Audit' },
    ...(disputed || queue === 'disagreements'
      ? [{ value: 'disagreements', label: `Disagreements (${disputed})` }]
      : []),
    ...(gone || queue === 'gone' ? [{ value: 'gone', label: `Fire gone (${gone})` }] : []),
    ...packs.map(({ id, document }) => ({ value: id, label: `Pack: ${clip(String(document.name || id), 24)}` })),
  ];
  const narrowed = transcript ? transcript.info.title : (subset ?? ((choice.ids || choice.t) && 'A selection'));
  return (
    <div className={styles.toolbar}>
      <Segmented label="Queue" value={queue} options={queues} onChange={showQueue} />
      {narrowed && (
        <Button aria-pressed title="Show the whole queue" onClick={() => showQueue('')}>
          {clip(narrowed, 40)} <X />
        </Button>
      )}
      {!['audit', 'disagreements', 'gone'].includes(queue) && <FireFilters choice={choice} />}
    </div>
  );
}
