import { useEffect, useMemo, useState } from 'react';
import type { Plan } from '@/lib/datasets/eval-set/plan';
import type { ExportReport } from '@/lib/datasets/eval-set/report';
import type { RedactionOptions } from '@/lib/datasets/redaction';
import type { Written } from '@/lib/datasets/writers';
import type { SetFormat } from '@/lib/datasets/writers/about';
import { messageOf } from '@/lib/model/text';
import { prepareSet, type PreparedSet } from '@/lib/workspace/sets/export';

export interface SetRequest {
  plan: Plan;
  redaction?: RedactionOptions;
}

export interface Preparation {
  percent: number;
  /** The last one, which may be of earlier choices while `file` is absent. */
  report?: ExportReport;
  /** Only ever for the choices as they stand, so that nothing less redacted than what is shown can be saved. */
  file?: Written;
  error?: string;
  retry(): void;
}

/** Typing a pattern should not start a worker for each key. */
const SETTLE_MS = 250;

export function usePreparedSet(request: SetRequest | undefined, format: SetFormat): Preparation {
  const [tries, setTries] = useState(0);
  const job = useMemo(() => request && { ...request, tries }, [request, tries]);
  const [progress, setProgress] = useState<{ job: object; percent: number }>();
  const [prepared, setPrepared] = useState<{ job: object; set: PreparedSet }>();
  const [written, setWritten] = useState<{ job: object; format: SetFormat; file: Written }>();
  const [failed, setFailed] = useState<{ job: object; error: string }>();

  useEffect(() => {
    if (!job) return;
    const stop = new AbortController();
    let percent = 0;
    const onShare = (share: number): void => {
      if (Math.floor(share * 100) > percent) setProgress({ job, percent: (percent = Math.floor(share * 100)) });
    };
    const timer = setTimeout(() => {
      prepareSet(job.plan, job.redaction, { signal: stop.signal, onShare }).then(
        (set) => setPrepared({ job, set }),
        (error: unknown) => stop.signal.aborted || setFailed({ job, error: messageOf(error) }),
      );
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [job]);

  useEffect(() => {
    if (!job || prepared?.job !== job) return;
    let wanted = true;
    prepared.set.write(format).then(
      (file) => wanted && setWritten({ job, format, file }),
      (error: unknown) => wanted && setFailed({ job, error: messageOf(error) }),
    );
    return () => void (wanted = false);
  }, [job, prepared, format]);

  return {
    percent: job && progress?.job === job ? progress.percent : 0,
    report: prepared?.set.report,
    file: job && written?.job === job && written.format === format ? written.file : undefined,
    error: job && failed?.job === job ? failed.error : undefined,
    retry: () => setTries(tries + 1),
  };
}
