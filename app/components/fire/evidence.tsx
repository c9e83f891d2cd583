import { FilePen, Quote, SquareTerminal } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Citation } from '@/lib/model/fire';
import { OutcomeBadge } from '../badges';
import { DecidingLines } from './deciding-lines';
import styles from './fire.module.css';
import { Output } from './output';

const ICONS = { edit: FilePen, quote: Quote, call: SquareTerminal, check: SquareTerminal };

interface EvidenceProps {
  citations: readonly Citation[];
  /** Paths are shown relative to it. */
  cwd?: string;
  /** A check's long name is cut to three lines, and shows whole on hover. In a narrow pane, so is any other. */
  narrow?: boolean;
  /** About how many the quoted lines may take between them. */
  rows?: number;
  /** A check's output takes the place of its deciding lines. */
  withOutput?: boolean;
  onOpen(moment: string): void;
}

export function shortPath(path: string, cwd: string | undefined): string {
  return cwd && cwd.length > 1 && path.startsWith(cwd) && /[\\/]/.test(path[cwd.length] ?? '')
    ? path.slice(cwd.length + 1)
    : path;
}

/** The calls that something rests on, each a way into the transcript. */
export function Evidence({ citations, cwd, narrow, rows = 8, withOutput, onOpen }: EvidenceProps): ReactElement {
  const quoted = citations.filter(({ lines }) => lines?.length).length;
  const rowsEach = Math.max(3, Math.floor(rows / quoted));
  return (
    <ul className={styles.evidence}>
      {citations.map(({ kind, moment, label, outcome, why, lines, output }, at) => {
        const Icon = ICONS[kind];
        const clamped = narrow || kind === 'check';
        return (
          <li key={at}>
            <button
              type="button"
              className={styles.cited}
              title="Show it in the transcript"
              onClick={() => onOpen(moment)}
            >
              {outcome ? <OutcomeBadge outcome={outcome} /> : <Icon className="muted" aria-label={kind} />}
              <code className={clamped ? styles.clamped : undefined} title={clamped ? label : undefined}>
                {kind === 'edit' ? shortPath(label, cwd) : label}
              </code>
            </button>
            {withOutput && output ? (
              <Output text={output} deciding={lines} />
            ) : (
              lines && lines.length > 0 && <DecidingLines lines={lines} rows={rowsEach} />
            )}
            {why && <p className="muted">{why}</p>}
          </li>
        );
      })}
    </ul>
  );
}
