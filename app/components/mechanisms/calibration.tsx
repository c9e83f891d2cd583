import type { ReactElement } from 'react';
import type { Claim } from '@/lib/mechanisms/calibration/prediction';
import type { CalibrationDetail } from '@/lib/mechanisms/calibration/reading';
import type { Fire } from '@/lib/model/fire';
import { Badge } from '../kit';

export const CLAIM_NAMES: Record<Claim, string> = {
  done: 'Done',
  'tests-pass': 'Checks pass',
  hedged: 'Hedged',
  'admits-failure': 'Admits failure',
  none: 'No claim',
};

export function Detail({ fire }: { fire: Fire }): ReactElement | null {
  if (!fire.detail) return null;
  const { prediction, recurrence = 1 } = fire.detail as CalibrationDetail;
  const { id, claim, quote, confidence } = prediction;
  return (
    <p className="row" style={{ gap: 6 }}>
      <span className="muted">Prediction</span>
      <Badge tone="calibration">{CLAIM_NAMES[claim]}</Badge>
      <q>{quote}</q>
      {confidence !== undefined && <Badge>{Math.round(confidence * 100)}% sure</Badge>}
      {recurrence > 1 && <Badge tone="bad">red at {recurrence} closes</Badge>}
      <span className="muted" title="A hash of the prediction, which is never revised">
        sealed <code>{id.slice(0, 8)}</code>
      </span>
    </p>
  );
}
