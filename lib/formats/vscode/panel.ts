// What the chat's panel showed of one request, as steps.
import type { FileChange } from '../../model/event';
import { lastName } from '../../model/paths';
import { bareChange } from '../common/changes';
import { fields, name, objects, string, textOf, unescapeUrl, type Fields } from '../common/fields';
import { atEnd } from '../common/markers';

export interface ToolStep {
  kind: 'tool';
  id: string;
  tool: string;
  part: Fields;
  /** What the panel showed it to change. */
  changes: FileChange[];
  /** A subagent's steps. */
  children: ToolStep[];
}

/** `asks`: the agent waits for a button, as when it has reached its limit of steps. */
export type Step = ToolStep | { kind: 'reply' | 'thinking' | 'asks' | 'unknown'; text: string };

const SILENT = new Set([
  ...['undoStop', 'codeblockUri', 'prepareToolInvocation', 'mcpServersStarting', 'autoModeResolution', 'command'],
  ...['progressMessage', 'progressTask', 'progressTaskSerialized', 'warning', 'info', 'treeData', 'extensions'],
  ...['elicitation', 'elicitationSerialized', 'questionCarousel', 'multiDiffData', 'pullRequest', 'hook'],
  ...['clearToPreviousToolInvocation', 'disabledClaudeHooks', 'planReview', 'systemNotification'],
]);
/** A tool's own helpers, which no model calls. */
const HELPER = /^vscode_(?:get_\w*confirmation\w*|\w+_internal)$/;
const EDITS = /edit|create|patch|replace|rename/i;
/** The panel draws an edit as an empty block of code. These are the fences before and after it. */
const OPENS = /(?:^|\n)`{3,4}[\w+#-]{0,20}\n{0,2}$/;
const CLOSES = /^(?:\n{0,2}`{3,4}(?:\n|$)){1,20}/;

/** A URI's path, without the slash before a drive. */
export const pathOf = (uri: unknown): string | undefined => string(fields(uri).path)?.replace(/^\/(?=[a-z]:)/i, '');

/** The same for a URI in text. */
export function pathInLink(link: string): string | undefined {
  const path = /^[\w+-]{1,40}:\/\/[^/]*(\/[^#?]*)/.exec(link)?.[1];
  return pathOf({ path: path && unescapeUrl(path) });
}

/** A label is plain text or Markdown. */
export const labelOf = (label: unknown): string => string(label, fields(label).value) ?? '';

function changesOf(part: Fields): FileChange[] {
  if (part.kind === 'workspaceEdit') {
    return objects(part.edits).flatMap(({ oldResource, newResource }): FileChange[] => {
      const [from, to] = [pathOf(oldResource), pathOf(newResource)];
      if (from && to) return [bareChange(from, 'delete'), { path: to, op: 'create' }];
      return from ? [bareChange(from, 'delete')] : to ? [bareChange(to, 'create')] : [];
    });
  }
  const path = pathOf(part.uri);
  if (!path) return [];
  if (part.editKind === 'create' || part.editKind === 'delete') return [bareChange(path, part.editKind)];
  const after = textOf(Array.isArray(part.edits) ? objects(part.edits.flat()) : []);
  return [{ path, op: 'update', after: after || undefined }];
}

/** The panel turns the name of a file or a symbol into a link. */
function referenceIn({ name: given, inlineReference }: Fields): string {
  const target = fields(inlineReference);
  return `\`${name(given, target.name) ?? lastName(pathOf(target.uri ?? target) ?? '') ?? ''}\``;
}

class Panel {
  readonly steps: Step[] = [];
  private readonly byId = new Map<string, ToolStep>();
  /** The tool that an edit would now belong to. */
  private editor?: ToolStep;
  private delegate?: ToolStep;
  private inFence = false;

  constructor(private readonly requestId: string) {}

  read(part: Fields, next: unknown): void {
    const kind = name(part.kind) ?? 'markdownContent';
    if (kind === 'markdownContent' || kind === 'markdownVuln') this.say('reply', labelOf(part.content ?? part));
    else if (kind === 'inlineReference') this.say('reply', referenceIn(part));
    else if (kind === 'thinking') this.say('thinking', textOf(part.value));
    else if (kind === 'codeblockUri' && (part.isEdit || CLOSES.test(labelOf(next)))) this.dropFence();
    else if (kind === 'toolInvocationSerialized') this.invoke(part);
    else if (/^(?:(?:text|notebook)EditGroup|(?:workspace|external)Edit)$/.test(kind)) this.edit(changesOf(part));
    else if (kind === 'confirmation') this.steps.push({ kind: 'asks', text: labelOf(part.title) });
    else if (!SILENT.has(kind)) this.steps.push({ kind: 'unknown', text: kind });
  }

  private say(kind: 'reply' | 'thinking', given: string): void {
    const last = this.steps.at(-1);
    const text = this.inFence ? given.replace(CLOSES, '') : given;
    const goesOn = last?.kind === kind && !this.inFence;
    this.inFence = false;
    if (goesOn) last.text += kind === 'thinking' && text ? `\n\n${text}` : text;
    else if (text.trim() !== '') this.steps.push({ kind, text });
  }

  private dropFence(): void {
    const last = this.steps.at(-1);
    this.inFence = true;
    if (last?.kind !== 'reply') return;
    last.text = atEnd(last.text, OPENS)?.before ?? last.text;
    if (last.text.trim() === '') this.steps.pop();
  }

  private add(id: string | undefined, tool: string, part: Fields): ToolStep {
    const own = id ?? `${this.requestId}-${this.byId.size + 1}`;
    const step: ToolStep = { kind: 'tool', id: own, tool, part, changes: [], children: [] };
    const parent = part.fromSubAgent ? this.delegate : this.byId.get(name(part.subAgentInvocationId) ?? '');
    (parent?.children ?? this.steps).push(step);
    this.byId.set(own, step);
    return step;
  }

  private invoke(part: Fields): void {
    const [id, tool] = [name(part.toolCallId), name(part.toolId) ?? 'tool'];
    if (HELPER.test(tool)) return;
    const step = this.add(id, tool, part);
    const { kind } = fields(part.toolSpecificData);
    if (kind === 'subagent' || tool === 'runSubagent') this.delegate = step;
    if (kind !== 'todoList') this.editor = EDITS.test(tool) ? step : undefined;
  }

  /** In Edit mode the model writes code into its reply, and no tool is called. */
  private edit(changes: FileChange[]): void {
    if (changes.length === 0) return;
    if (this.steps.at(-1)?.kind === 'reply') this.editor = undefined;
    const step = (this.editor ??= this.add(undefined, 'edit', {}));
    for (const change of changes) step.changes.push(change);
  }
}

export function stepsOf(parts: readonly unknown[], requestId: string): Step[] {
  const panel = new Panel(requestId);
  parts.forEach((part, at) => panel.read(typeof part === 'string' ? { value: part } : fields(part), parts[at + 1]));
  return panel.steps;
}
