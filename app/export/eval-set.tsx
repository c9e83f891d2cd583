import { Download } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { planSet } from '@/lib/datasets/eval-set/plan';
import { SET_FORMATS, type SetFormat } from '@/lib/datasets/writers/about';
import { plural } from '@/lib/model/text';
import { MECHANISM_IDS } from '@/lib/model/words';
import { useWorkspace } from '@/lib/workspace';
import { download } from '../components/download';
import { Button, Callout, Empty, Field, LinkButton, Panel, Progress } from '../components/kit';
import { useUnsettled } from '../components/steady-rows';
import { Unfinished, useUnfinished } from '../components/unfinished';
import { setQuery, useQuery } from '../hooks/use-query';
import { byteSize } from '../start/byte-size';
import { useStudy } from '../hooks/use-study';
import { ChooseLabels } from './choose-labels';
import { ChooseRedaction, redactionOf, type RedactionChoice } from './choose-redaction';
import { LeftOutNote, Report } from './report';
import { usePreparedSet } from './use-prepared-set';
import styles from './export.module.css';

const FORMATS = Object.keys(SET_FORMATS) as SetFormat[];

export function EvalSet(): ReactElement {
  const query = useQuery();
  const format = FORMATS.find((id) => id === query.get('format')) ?? 'doubletake';
  const without = query.get('without') ?? '';
  const study = useStudy(query.has('models'));
  const log = useWorkspace((state) => state.logs.examples);
  const unfinished = useUnfinished();
  const unsettled = useUnsettled();
  // It is not in the URL, so that no link can switch redaction off.
  const [choice, setChoice] = useState<RedactionChoice>({ secrets: true, emails: true, homes: true });
  const saved = useWorkspace((state) => state.settings.redaction.patterns.join('\n'));
  const { secrets, emails, homes, patterns = saved } = choice;

  const kept = useMemo(() => log.flatMap((example) => example.kept ?? []), [log]);
  const everything = useMemo(() => planSet(study, kept), [study, kept]);
  const plan = useMemo(() => {
    const mechanisms = MECHANISM_IDS.filter((id) => !without.split(',').includes(id));
    return without ? planSet(study, kept, mechanisms) : everything;
  }, [study, kept, without, everything]);
  const total = plan.planned.length + plan.imported.length;
  const redaction = useMemo(
    () => redactionOf({ secrets, emails, homes, patterns }),
    [secrets, emails, homes, patterns],
  );
  const request = useMemo(
    () => (total && !unsettled && !redaction.problem ? { plan, redaction: redaction.options } : undefined),
    [plan, total, unsettled, redaction],
  );
  const { percent, report, file, error, retry } = usePreparedSet(request, format);
  const hasLabels = study.labels.size > 0 || log.length > 0;

  return (
    <Panel
      title="Eval set"
      description="Each settled label becomes an example: the turn up to its moment, the verdict and everyone's labels."
      actions={
        hasLabels && (
          <Button
            variant="primary"
            disabled={!file || !report?.examples}
            onClick={() => download(file!.name, file!.blob)}
          >
            <Download /> Download the eval set
          </Button>
        )
      }
    >
      {unfinished && !study.infos.size ? (
        <Unfinished />
      ) : !hasLabels ? (
        <Empty
          title="Nothing is labelled yet"
          description={
            study.infos.size
              ? 'Give some fires a verdict, and they show here.'
              : 'Import transcripts and give their fires a verdict, or import a set below.'
          }
          actions={
            <LinkButton href={study.infos.size ? '/review/' : '/'}>
              {study.infos.size ? 'Review fires' : 'Import transcripts'}
            </LinkButton>
          }
        />
      ) : (
        <div className={styles.split}>
          <div className={styles.choices}>
            <ChooseLabels everything={everything} />
            <Field label="Format" help={SET_FORMATS[format].use}>
              <select value={format} onChange={({ target }) => setQuery({ format: target.value })}>
                {FORMATS.map((id) => (
                  <option key={id} value={id}>
                    {SET_FORMATS[id].name}
                  </option>
                ))}
              </select>
            </Field>
            <ChooseRedaction value={{ ...choice, patterns }} problem={redaction.problem} onChange={setChoice} />
          </div>
          <div className="stack">
            <p role="status" className={styles.summary}>
              {unsettled && 'Waiting for the transcripts to be read…'}
              {!unsettled && !total && 'No example fits these choices.'}
              {!unsettled && total > 0 && redaction.problem && 'Mend the pattern to go on.'}
              {request && !file && !error && `Preparing ${plural(total, 'example')}…`}
              {file && report && (
                <>
                  <strong>{plural(report.examples, 'example')}</strong>
                  <span className="muted">
                    {' '}
                    in {file.name}, {byteSize(file.blob.size)}
                  </span>
                </>
              )}
            </p>
            {request && !file && !error && <Progress label="Preparing the examples" value={percent} max={100} />}
            {error && (
              <Callout tone="bad">
                <div className="row">
                  The set could not be made. {error}
                  <Button size="small" className="push" onClick={retry}>
                    Try again
                  </Button>
                </div>
              </Callout>
            )}
            {total > 0 && report ? (
              <Report report={report} preview={file?.preview} redacted={Boolean(redaction.options)} />
            ) : (
              <LeftOutNote leftOut={plan.leftOut} />
            )}
          </div>
        </div>
      )}
    </Panel>
  );
}
