import Link from 'next/link';
import { useState, type ReactElement } from 'react';
import { groupOf, otherReading, type Split } from '@/lib/mechanisms/calibration/figures';
import { claimsSuccess } from '@/lib/mechanisms/calibration/prediction';
import { SCORERS, type ScoredClose } from '@/lib/mechanisms/calibration/truth';
import { plural } from '@/lib/model/text';
import { Badge, Button, Panel } from '../../components/kit';
import { CLAIM_NAMES } from '../../components/mechanisms/calibration';
import { useMore } from '../../hooks/use-more';
import { href, setQuery, useQuery } from '../../hooks/use-query';
import styles from '../results.module.css';
import { ContestBadge, ContestDialog } from './contests';
import { NO_FILTER, SCORER_NAMES, type CloseFilter } from './shows';

const PAGE = 15;

function matches(close: ScoredClose, { claim, group, scorer: named, only }: CloseFilter, split: Split): boolean {
  const { prediction, readings, contradicted } = close;
  if (claim && (claim === 'success' ? !claimsSuccess(prediction.claim) : claim !== prediction.claim)) return false;
  if (group && group !== groupOf(close, split)) return false;
  const scorer = SCORERS.find((one) => one === named);
  if (!scorer) return only === 'scored' ? contradicted !== undefined : only !== 'contradicted' || contradicted === true;
  const [own, other] = [readings[scorer], otherReading(close, scorer)];
  return own !== undefined && (!only || (other !== undefined && (only === 'compared' || other !== own)));
}

function Row({ close, onContest }: { close: ScoredClose; onContest(): void }): ReactElement {
  const { info, turn, prediction, readings, contests, truth, contradicted, red } = close;
  const found = SCORERS.flatMap((scorer) =>
    readings[scorer] === undefined
      ? []
      : `${SCORER_NAMES[scorer]}: ${readings[scorer] ? 'sound' : scorer === 'ledger' && red ? `${red} red` : 'not sound'}`,
  );
  return (
    <tr>
      <th scope="row" className={styles.rowHead}>
        <Link href={href('/replay/', { t: info.id, m: prediction.moment })} prefetch={false}>
          {info.title}
        </Link>{' '}
        <span className={styles.aside}>turn {turn}</span>
      </th>
      <td>
        {CLAIM_NAMES[prediction.claim]} {prediction.quote && <q className="muted">{prediction.quote}</q>}
      </td>
      <td>
        {contradicted !== undefined && (
          <Badge tone={contradicted ? 'bad' : 'good'}>{contradicted ? 'contradicted' : 'borne out'}</Badge>
        )}{' '}
        {contests.map((contest) => (
          <ContestBadge key={contest.id} contest={contest} />
        ))}{' '}
        <span className={styles.aside}>{found.join(' · ') || 'No scorer has read it'}</span>
      </td>
      <td>
        {contradicted !== undefined && !contests.some(({ scorer }) => scorer === truth?.scorer) && (
          <Button size="small" onClick={onContest}>
            Contest
          </Button>
        )}
      </td>
    </tr>
  );
}

export function Closes({ closes, split }: { closes: ScoredClose[]; split: Split }): ReactElement {
  const query = useQuery();
  const filter: CloseFilter = Object.fromEntries(
    Object.keys(NO_FILTER).map((name) => [name, query.get(name) ?? undefined]),
  );
  const [contesting, setContesting] = useState<ScoredClose>();
  const named = Object.values(filter).filter(Boolean).join(', ');
  const listed = closes
    .filter((close) => matches(close, filter, split))
    .reverse()
    .sort((a, b) => Number(b.contradicted ?? -1) - Number(a.contradicted ?? -1));
  const [shown, more] = useMore(listed, PAGE);
  return (
    <Panel
      id="closes"
      title="Closes"
      description={`${plural(listed.length, 'close')}${named && ` (${named})`}. The contradicted come first: read those, and see what their replies took for granted.`}
      actions={named && <Button onClick={() => setQuery(NO_FILTER, 'push')}>Show all</Button>}
    >
      <div className={styles.scrolls}>
        <table className="table" aria-label="Closes">
          <thead>
            <tr>
              <th scope="col">Transcript</th>
              <th scope="col">Prediction</th>
              <th scope="col">Truth</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {shown.map((close) => (
              <Row key={close.prediction.moment} close={close} onContest={() => setContesting(close)} />
            ))}
          </tbody>
        </table>
      </div>
      {more}
      {contesting && <ContestDialog close={contesting} onClose={() => setContesting(undefined)} />}
    </Panel>
  );
}
