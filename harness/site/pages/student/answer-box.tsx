// The box in which a student writes an answer: its files, the editor, and whether the draft is saved.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Place } from '../../../model/problem.js';
import type { Files, StartingPoint } from '../../api.js';
import { CodeEditor } from './code-editor.js';
import { type DraftKeeper, isSameAnswer } from './draft.js';
import { FileTools, pathsOf } from './file-tools.js';
import { problemCount, ProblemList, useProblems } from './problems.js';

interface AnswerBoxProps {
  draft: DraftKeeper;
  questionPath: string;
  starter: Files;
  givenFiles: Files;
  startAt: StartingPoint;
  /** Whether the student may add, upload and delete files. */
  managesFiles: boolean;
  /** The line that the student last asked to see. */
  target?: Place;
  onGoTo(place: Place): void;
}

export function AnswerBox(props: AnswerBoxProps): VNode {
  const { draft, questionPath, starter, givenFiles, startAt, managesFiles, target, onGoTo } = props;
  const { files } = draft.answer;
  const problems = useProblems(questionPath, files);
  // A tab's choice stands until the student asks for another line.
  const [choice, setChoice] = useState<{ path?: string; since?: Place }>({ path: startAt.file });
  const own = pathsOf(draft.answer);
  const paths = [...new Set([...own, ...Object.keys(givenFiles)])];
  const wanted = choice.since === target ? choice.path : target?.file;
  const open = paths.find((path) => path === wanted) ?? paths[0];
  const isOwn = open !== undefined && own.includes(open);
  const text = open === undefined ? undefined : (isOwn ? files : givenFiles)[open];
  const isChanged = !isSameAnswer(draft.answer, { files: starter });
  const edit = (path: string, typed: string): void =>
    draft.change({ ...draft.answer, files: { ...draft.answer.files, [path]: typed } });

  return (
    <>
      <Replacement draft={draft} />
      <div class="answer card">
        {managesFiles && (
          <FileTools {...{ draft, questionPath, open, givenFiles }} onOpen={(file) => onGoTo({ file })} />
        )}
        <div class="tabs" role="group" aria-label="Files">
          {paths.map((path) => (
            <button key={path} aria-pressed={path === open} onClick={() => setChoice({ path, since: target })}>
              {path}
              {!own.includes(path) && <span class="quiet"> (given)</span>}
            </button>
          ))}
        </div>
        {open !== undefined && text !== undefined ? (
          <CodeEditor
            path={open}
            text={text}
            onChange={isOwn ? edit : undefined}
            problems={problems}
            startAt={startAt.name}
            target={target}
          />
        ) : (
          <p class="no-text quiet">This file is not text, so it cannot be edited here. It is part of your answer.</p>
        )}
        <div class="status-line quiet">
          <span role="status">{problemCount(problems)}</span>
          <span>{draft.isSaved ? isChanged && 'Draft saved' : draft.error ? 'Draft not saved' : 'Saving…'}</span>
          {isChanged && (
            <button class="plain" onClick={() => draft.replace({ files: starter }, 'The starter code is back.')}>
              Reset answer
            </button>
          )}
        </div>
        <ProblemList found={problems.diagnostics} onGoTo={onGoTo} />
      </div>
      <SavingProblem draft={draft} />
    </>
  );
}

function Replacement({ draft }: { draft: DraftKeeper }): VNode {
  return (
    <div role="status">
      {draft.replaced && (
        <p class="callout open row">
          <span>{draft.replaced.why}</span>
          <button onClick={() => draft.settleReplacement('undo')}>Undo</button>
          <button onClick={() => draft.settleReplacement('keep')}>Keep</button>
        </p>
      )}
    </div>
  );
}

function SavingProblem({ draft: { error, isStored } }: { draft: DraftKeeper }): VNode | null {
  if (!error) return null;
  return (
    <p class="callout partly" role="alert">
      {error.status === 0 ? 'The site cannot be reached.' : error.message}{' '}
      {isStored
        ? 'Your changes are kept in this browser, and are saved as soon as the site takes them.'
        : 'Keep this page open, or copy your code: this browser cannot keep your changes.'}
    </p>
  );
}
