// A student's files on the marking page, with the comments on their lines.
import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type LineComment, quotedLine } from '../../../model/hand-marking.js';
import { isCodeFile } from '../../../model/submission.js';
import { highlightLines } from '../../../report/html/highlight.js';
import { escapeHtml } from '../../../report/html/markup.js';
import type { MarkingSheet } from '../../staff/api.js';
import { MOST_TEXT } from './parts.js';
import type { Marker } from './use-marking.js';

/** Further files start folded, and are laid out only when they are opened. */
const OPEN_FILES = 5;
const MOST_LINES = 5_000;
const MOST_SUGGESTIONS = 6;

interface CodeProps {
  /** Comments that markers have written before, commonest first. */
  remembered: string[];
  marker: Marker;
}

export function CommentedCode({ sheet: { files, untouched }, ...props }: CodeProps & { sheet: MarkingSheet }): VNode {
  const { marker } = props;
  const own = Object.keys(files).filter((path) => !untouched.includes(path));
  const ordered = [...own.filter(isCodeFile), ...own.filter((path) => !isCodeFile(path))];
  const isInPlace = ({ file, line, code }: LineComment): boolean => quotedLine(files[file] ?? '', line) === code;
  const { lineComments } = marker.marking;
  return (
    <>
      {lineComments
        .filter((comment) => !isInPlace(comment))
        .map((comment) => (
          <Remark comment={comment} marker={marker} hasMoved />
        ))}
      {[...ordered, ...untouched].map((path, index) => (
        <File
          key={path}
          {...props}
          path={path}
          text={files[path]!}
          comments={lineComments.filter((comment) => comment.file === path && isInPlace(comment))}
          startsOpen={index < Math.min(OPEN_FILES, ordered.length)}
        />
      ))}
    </>
  );
}

function Remark({ comment, marker, hasMoved }: { comment: LineComment; marker: Marker; hasMoved?: boolean }): VNode {
  const { file, line, code, text } = comment;
  const remove = (): void =>
    marker.change(({ lineComments }) => ({ lineComments: lineComments.filter((one) => one !== comment) }));
  return (
    <div class="remark row">
      <p class="grows">
        {hasMoved && (
          <span class="quiet">
            {file}:{line} was <code>{code.trim()}</code>
            <br />
          </span>
        )}
        {text}
      </p>
      <button class="plain" aria-label={`Remove the comment on line ${line}`} onClick={remove}>
        Remove
      </button>
    </div>
  );
}

interface FileProps extends CodeProps {
  path: string;
  text: string;
  comments: LineComment[];
  startsOpen: boolean;
}

function File({ startsOpen, ...props }: FileProps): VNode {
  const [isOpen, setOpen] = useState(startsOpen || props.comments.length > 0);
  return (
    <details class="file commented" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span class="grows">{props.path}</span>
      </summary>
      {isOpen && <Lines {...props} />}
    </details>
  );
}

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20 };

function Lines({ path, text, comments, remembered, marker }: Omit<FileProps, 'startsOpen'>): VNode {
  const list = useRef<HTMLOListElement>(null);
  /** Tab reaches only this line's number, and the arrows move between them. */
  const [current, setCurrent] = useState(1);
  const [writingAt, setWritingAt] = useState<number>();
  const all = useMemo(() => text.replace(/\n$/, '').split('\n'), [text]);
  const lines = useMemo(() => {
    const shown = all.slice(0, MOST_LINES);
    return isCodeFile(path) ? highlightLines(shown.join('\n')).map(({ html }) => html) : shown.map(escapeHtml);
  }, [all]);

  function focusLine(line: number): void {
    list.current?.querySelectorAll<HTMLElement>('.line-number')[Math.max(1, Math.min(lines.length, line)) - 1]?.focus();
  }
  const moveFrom = (line: number) => (event: TargetedKeyboardEvent<HTMLElement>) => {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    focusLine(line + step);
  };
  function finish(line: number, written?: string): void {
    setWritingAt(undefined);
    focusLine(line);
    if (!written) return;
    const comment = { file: path, line, code: quotedLine(text, line)!, text: written };
    marker.change(({ lineComments }) => ({ lineComments: [...lineComments, comment] }));
  }

  const lineOf = (html: string, line: number): VNode => (
    <li key={line}>
      <button
        class="line-number"
        tabIndex={line === current ? 0 : -1}
        aria-label={`Comment on line ${line}`}
        onFocus={() => setCurrent(line)}
        onKeyDown={moveFrom(line)}
        onClick={() => setWritingAt(line)}
      >
        {line}
      </button>
      <code dangerouslySetInnerHTML={{ __html: html }} />
      {comments.map((comment) => comment.line === line && <Remark comment={comment} marker={marker} />)}
      {writingAt === line && <CommentForm remembered={remembered} onDone={(written) => finish(line, written)} />}
    </li>
  );
  return (
    <>
      <ol ref={list}>{lines.map((html, index) => lineOf(html, index + 1))}</ol>
      {all.length > MOST_LINES && <p class="callout partly">Only the first {MOST_LINES} lines are shown.</p>}
    </>
  );
}

/** Enter saves, and Escape gives up. Tab leads to the remembered comments that hold the words typed so far. */
function CommentForm({ remembered, onDone }: { remembered: string[]; onDone(text?: string): void }): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState('');
  useLayoutEffect(() => field.current?.focus(), []);
  const words = text.toLowerCase().split(/\s+/);
  const suggestions = remembered.filter((one) => words.every((word) => one.toLowerCase().includes(word)));
  const save = (): void => onDone(field.current!.value.trim());
  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    // The page's single keys must not act while a comment is being chosen.
    event.stopPropagation();
    if (event.key === 'Escape') onDone();
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.target !== field.current) return;
    event.preventDefault();
    save();
  }
  return (
    <div class="remark comment-form" onKeyDown={onKeyDown}>
      <textarea
        ref={field}
        rows={2}
        aria-label="Comment"
        maxLength={MOST_TEXT}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      {suggestions.slice(0, MOST_SUGGESTIONS).map((suggestion) => (
        <button key={suggestion} class="plain suggestion" onClick={() => onDone(suggestion)}>
          {suggestion}
        </button>
      ))}
      <p class="row">
        <button onClick={save}>Save the comment</button>
        <button class="plain" onClick={() => onDone()}>
          Cancel
        </button>
      </p>
    </div>
  );
}
