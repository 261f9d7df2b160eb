// The student's side of a question: the answer, the buttons that try it, and what came of them.
import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { CustomInput, CustomRun } from '../../../model/custom-run.js';
import type { Place } from '../../../model/problem.js';
import type { Answer, AssignmentDetail, CheckReply, PrecheckReply, Progress, QuestionDetail } from '../../api.js';
import { type ApiError, request } from '../api.js';
import { Waiting } from '../loading.js';
import { AnswerBox } from './answer-box.js';
import { Appeals } from './appeals.js';
import { Attempts, LastAttempt } from './attempts.js';
import { isSameAnswer, useDraft } from './draft.js';
import { headlineOf, type Result, ResultCard } from './results.js';
import { costText } from './wording.js';

interface WorkspaceProps {
  person: string;
  assignment: AssignmentDetail;
  question: QuestionDetail;
  /** The question's path in the API. */
  path: string;
  onChange(): void;
}

type Action = Result['action'];

const PROGRESS_POLL_MS = 2_000;
const CHECK_MAY_HAVE_ARRIVED =
  'The connection was lost, so your answer may not have arrived. Send it again: the same answer never costs a second attempt.';

export function Workspace({ person, assignment, question, path, onChange }: WorkspaceProps): VNode {
  const { sharesFiles, givenFiles, lateWarning } = assignment;
  const { starter, isMarkedByHand, history } = question;
  const draftKey = JSON.stringify(['draft', person, assignment.id, sharesFiles ? '' : question.id]);
  const draft = useDraft(draftKey, `${path}/draft`, { files: starter }, question.draft);
  const [target, setTarget] = useState<Place>();
  const [input, setInput] = useState(question.customInput);
  const [showsInput, setShowsInput] = useState(false);
  const [running, setRunning] = useState<Action>();
  const [result, setResult] = useState<Result>();
  const [error, setError] = useState<string>();
  const outcome = useRef<HTMLDivElement>(null);
  const goTo = (place: Place): void => setTarget({ ...place });

  async function send(action: Action, answer: Answer): Promise<Result> {
    const post = <Reply,>(body: object): Promise<Reply> => request<Reply>('POST', `${path}/${action}`, body);
    if (action === 'run') return { action, answer, run: await post<CustomRun>({ files: answer.files, input }) };
    if (action === 'precheck') return { action, answer, reply: await post<PrecheckReply>(answer) };
    return { action, answer, attempt: await post<CheckReply>(answer).finally(onChange) };
  }

  function start(action: Action): void {
    if (running) return;
    setShowsInput(action === 'run');
    setRunning(action);
    setError(undefined);
    send(action, draft.answer)
      .then(setResult, ({ status, message }: ApiError) => {
        setResult(undefined);
        setError(action === 'check' && status === 0 ? CHECK_MAY_HAVE_ARRIVED : message);
      })
      .finally(() => setRunning(undefined));
  }

  function restore(answer: Answer, why: string): void {
    draft.replace(answer, why);
    const [file] = Object.keys(answer.files);
    if (file !== undefined) goTo({ file });
  }

  useEffect(() => {
    if (result || error) outcome.current?.querySelector('.verdict, .callout')?.scrollIntoView({ block: 'nearest' });
  }, [result, error]);

  /** Check has no key, since it may cost marks. */
  const onShortcut = (action: Action) => (event: TargetedKeyboardEvent<HTMLElement>) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !isMarkedByHand) start(action);
  };
  const button = (action: Action, label: string, more?: object): VNode => (
    <button aria-disabled={running !== undefined} onClick={() => start(action)} {...more}>
      {label}
    </button>
  );
  const card = (shown: Result): VNode => (
    <ResultCard result={shown} isOutdated={!isSameAnswer(shown.answer, draft.answer)} onGoTo={goTo} />
  );

  return (
    <>
      <section aria-label="Your answer" onKeyDown={onShortcut('precheck')}>
        <AnswerBox
          {...{ draft, starter, givenFiles, target }}
          questionPath={path}
          startAt={question.startAt}
          managesFiles={sharesFiles || Object.keys(starter).length > 1}
          onGoTo={goTo}
        />
      </section>
      {lateWarning && (
        <p class="callout partly" id="late-warning">
          {lateWarning}
        </p>
      )}
      <div class="row actions">
        {input && button('run', 'Run', { title: 'Try your code on a call or input of your own' })}
        {!isMarkedByHand && button('precheck', 'Precheck', { title: 'Run the examples (Ctrl+Enter)' })}
        {button('check', isMarkedByHand ? 'Hand in' : 'Check', {
          class: 'primary',
          'aria-describedby': lateWarning ? 'late-warning cost' : 'cost',
        })}
        {running && <QueuePlace />}
      </div>
      <p class="quiet cost">
        {!isMarkedByHand && `${input ? 'Run and Precheck are' : 'Precheck is'} free. `}
        <span id="cost">{costText(assignment, question)}</span>
      </p>
      {input && showsInput && <InputFields input={input} onInput={setInput} onKeyDown={onShortcut('run')} />}
      <p class="visually-hidden" role="status">
        {result && !running && headlineOf(result).words}
      </p>
      <div ref={outcome} class={running && 'superseded'}>
        {error && (
          <p class="callout bad" role="alert">
            {error}
          </p>
        )}
        {result ? card(result) : !running && <LastAttempt path={path} history={history} show={card} />}
      </div>
      <Attempts {...{ path, history }} zone={assignment} onRestore={restore} />
      <Appeals {...{ path, question, onChange }} zone={assignment} />
    </>
  );
}

interface InputFieldsProps {
  input: CustomInput;
  onInput(input: CustomInput): void;
  onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void;
}

function InputFields({ input, onInput, onKeyDown }: InputFieldsProps): VNode {
  const field = (name: keyof CustomInput, label: string, help: string): VNode => (
    <div>
      <label class="label" for={`run-${name}`}>
        {label}
      </label>
      <textarea
        id={`run-${name}`}
        value={input[name]}
        rows={Math.min(8, Math.max(2, (input[name] ?? '').split('\n').length))}
        spellcheck={false}
        autocapitalize="off"
        aria-describedby={`run-${name}-help`}
        onInput={({ currentTarget }) => onInput({ ...input, [name]: currentTarget.value })}
      />
      <p id={`run-${name}-help`} class="quiet">
        {help}
      </p>
    </div>
  );
  return (
    <section class="run-input" aria-label="What Run tries" onKeyDown={onKeyDown}>
      {input.code !== undefined && field('code', 'Call', 'Leave this empty to run your file from its first line.')}
      {field('stdin', 'Input', 'One line for each answer that your code asks for.')}
    </section>
  );
}

/** Says whether the student's code is running, or how many others are ahead of it. */
function QueuePlace(): VNode {
  const [progress, setProgress] = useState<Progress>();
  useEffect(() => {
    const ask = (): void => void request<Progress>('GET', 'progress').then(setProgress, () => {});
    const timer = setInterval(ask, PROGRESS_POLL_MS);
    return () => clearInterval(timer);
  }, []);
  if (progress?.state !== 'waiting') return <Waiting>Running…</Waiting>;
  return (
    <Waiting>{progress.ahead === 0 ? 'Waiting: you are next…' : `Waiting: ${progress.ahead} ahead of you…`}</Waiting>
  );
}
