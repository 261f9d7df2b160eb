// One question: its heading and prompt on one side, and the student's work on the other.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../model/problem.js';
import { handFeedbackHtml, promptHtml } from '../../../report/html/feedback-html.js';
import type { AssignmentDetail, QuestionDetail } from '../../api.js';
import { pathOf, request } from '../api.js';
import { Loaded, useLoaded } from '../loading.js';
import { PageTitle } from '../page-title.js';
import { hrefTo } from '../router.js';
import { QuestionNav, StateBadge } from './question-nav.js';
import { ReportHtml } from './results.js';
import { standingText } from './wording.js';
import { Workspace } from './workspace.js';

interface QuestionPageProps {
  person: string;
  assignment: AssignmentDetail;
  id: string;
  /** Called when a mark or a flag has changed. */
  onChange(): void;
}

const PENDING_POLL_MS = 2_000;

export function QuestionPage({ person, assignment, id, onChange }: QuestionPageProps): VNode {
  const path = pathOf('assignments', assignment.id, 'questions', id);
  const loading = useLoaded<QuestionDetail>(path);
  const reload = (): void => {
    loading.reload();
    onChange();
  };
  // The student may have worked in another window, and staff may have replied.
  useEffect(() => {
    addEventListener('focus', reload);
    return () => removeEventListener('focus', reload);
  }, []);
  // A Check goes on after a reload or a lost connection, and its result then has to be fetched.
  useEffect(() => {
    const isPending = loading.data?.history.some(({ status }) => status === 'pending');
    const timer = isPending ? setTimeout(reload, PENDING_POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [loading.data, loading.error]);

  const index = assignment.questions.findIndex((one) => one.id === id);
  const [previous, next] = [assignment.questions[index - 1], assignment.questions[index + 1]];
  return (
    <>
      <div class="heading">
        <nav class="trail" aria-label="Breadcrumb">
          <a href={hrefTo()}>Assignments</a> <a href={hrefTo('assignments', assignment.id)}>{assignment.title}</a>
        </nav>
        <QuestionNav assignment={assignment} current={id} />
      </div>
      <Loaded from={loading}>
        {(question) => (
          <div class="question-page">
            <section class="task card" aria-label="The question" tabIndex={0}>
              <PageTitle>{`Question ${index + 1}: ${id}`}</PageTitle>
              <div class="row standing">
                <StateBadge state={question.state} />
                <span class="quiet">{standingText(question)}</span>
                <FlagButton path={path} flagged={question.flagged} onChange={reload} />
                {question.holdNote && <p class="quiet">{question.holdNote}</p>}
                {assignment.adjustments.map(
                  ({ question: about, reason }) => about === id && <p class="quiet">{reason}</p>,
                )}
              </div>
              <ReportHtml
                class="prompt-text"
                content={promptHtml([question.prompt, ...question.instructions].join('\n\n'))}
              />
            </section>
            <div>
              {question.byHand && (
                <section class="result card" aria-label="From your marker">
                  <div class="verdict open">
                    <h2>From your marker</h2>
                    <span>{standingText(question)}</span>
                  </div>
                  <ReportHtml class="feedback" content={handFeedbackHtml(question.byHand)} />
                </section>
              )}
              <Workspace {...{ person, assignment, question, path }} onChange={reload} />
              <nav class="row steps-nav" aria-label="Previous and next question">
                {previous && (
                  <a class="button" href={hrefTo('assignments', assignment.id, previous.id)}>
                    Previous question
                  </a>
                )}
                <a
                  class={`button onward ${question.state === 'correct' ? 'primary' : ''}`}
                  href={hrefTo('assignments', assignment.id, ...(next ? [next.id] : []))}
                >
                  {next ? 'Next question' : 'See all your marks'}
                </a>
              </nav>
            </div>
          </div>
        )}
      </Loaded>
    </>
  );
}

function FlagButton({ path, flagged, onChange }: { path: string; flagged: boolean; onChange(): void }): VNode {
  const [error, setError] = useState<string>();
  const toggle = (): void => {
    setError(undefined);
    request('PUT', `${path}/flag`, { flagged: !flagged }).then(onChange, (failure) => setError(messageOf(failure)));
  };
  return (
    <>
      <button class={`plain flag ${flagged ? 'flagged' : ''}`} onClick={toggle}>
        {flagged ? 'Remove flag' : 'Flag question'}
      </button>
      {error && <span role="alert">{error}</span>}
    </>
  );
}
