import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import styles from './surfaces.module.css';

interface Headed {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

function Heading({ level: Level, title, description, actions }: Headed & { level: 'h1' | 'h2' }): ReactElement {
  return (
    <div className={styles.heading}>
      <div>
        <Level>{title}</Level>
        {description && <p className="muted">{description}</p>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

/** A screen that scrolls as a document. `fill` makes it as wide and as tall as the window instead. */
export function Page({ fill, children, ...heading }: Headed & { fill?: boolean }): ReactElement {
  return (
    <div className={fill ? styles.fill : styles.page}>
      <Heading level="h1" {...heading} />
      {children}
    </div>
  );
}

export function Panel({ id, children, ...heading }: Headed & { id?: string }): ReactElement {
  return (
    <section className={styles.panel} aria-label={heading.title} id={id}>
      <Heading level="h2" {...heading} />
      {children}
    </section>
  );
}

/** An empty, loading or error state. Say what to do next. */
export function Empty({ title, description, actions, children }: Headed): ReactElement {
  return (
    <div className={styles.empty}>
      <h2>{title}</h2>
      {description && <p className="muted">{description}</p>}
      {children}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

const ICONS = { accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

export function Callout({
  tone = 'accent',
  children,
}: {
  tone?: keyof typeof ICONS;
  children: ReactNode;
}): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div
      className={styles.callout}
      style={{ background: `var(--${tone}-soft)` }}
      role={tone === 'bad' ? 'alert' : undefined}
    >
      <Icon color={`var(--${tone})`} />
      <div>{children}</div>
    </div>
  );
}

/** Wrap one input, select or textarea. With `inline`, a checkbox. */
export function Field(props: {
  label: ReactNode;
  help?: ReactNode;
  inline?: boolean;
  children: ReactNode;
}): ReactElement {
  return (
    <div className={styles.field} data-inline={props.inline}>
      <label>
        <span>{props.label}</span>
        {props.children}
      </label>
      {props.help && <p className="muted">{props.help}</p>}
    </div>
  );
}

export function Progress({ label, value, max }: { label: string; value: number; max: number }): ReactElement {
  return (
    <div className={styles.progress} role="progressbar" aria-label={label} aria-valuenow={value} aria-valuemax={max}>
      <div style={{ width: `${max ? Math.min(100, (100 * value) / max) : 0}%` }} />
    </div>
  );
}
