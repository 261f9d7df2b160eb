// An assignment's own page, which lists its questions, or else the page of one of them.
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { DAY } from '../../../model/time.js';
import { OPEN_TOTAL, signed } from '../../../report/wording.js';
import type { AssignmentDetail } from '../../api.js';
import { pathOf } from '../api.js';
import { Loaded, useLoaded } from '../loading.js';
import { PageTitle } from '../page-title.js';
import { hrefTo } from '../router.js';
import { TotalMark } from './assignment-list.js';
import { QuestionPage } from './question-page.js';
import { StateBadge } from './question-nav.js';
import { dueText, showMark } from './wording.js';

export function AssignmentPage({ person, id, question }: { person: string; id: string; question?: string }): VNode {
  const loading = useLoaded<AssignmentDetail>(pathOf('assignments', id));
  // A page that is open when the due time passes must start to warn of lateness.
  useEffect(() => {
    const leftMs = Date.parse(loading.data?.due ?? '') - Date.now();
    const timer = leftMs > 0 ? setTimeout(loading.reload, Math.min(leftMs + 1_000, DAY)) : undefined;
    return () => clearTimeout(timer);
  }, [loading.data]);
  return (
    <Loaded from={loading}>
      {(assignment) =>
        question === undefined ? (
          <Overview assignment={assignment} />
        ) : (
          <QuestionPage key={question} {...{ person, assignment }} id={question} onChange={loading.reload} />
        )
      }
    </Loaded>
  );
}

function Overview({ assignment }: { assignment: AssignmentDetail }): VNode {
  const { id, title, mark, maxMark, questions, adjustments, answeredCount } = assignment;
  const next = questions.find(({ state }) => state !== 'correct' && state !== 'awaiting-mark');
  return (
    <div class="narrow">
      <nav class="trail" aria-label="Breadcrumb">
        <a href={hrefTo()}>Assignments</a>
      </nav>
      <div class="heading">
        <div>
          <PageTitle>{title}</PageTitle>
          <p class="quiet">{dueText(assignment)}</p>
        </div>
        <TotalMark mark={mark} maxMark={maxMark} />
      </div>
      {mark === null && <p class="callout open">{OPEN_TOTAL}</p>}
      {next && (
        <p>
          <a class="button primary" href={hrefTo('assignments', id, next.id)}>
            {answeredCount === 0 ? 'Start' : `Continue with question ${questions.indexOf(next) + 1}`}
          </a>
        </p>
      )}
      <table class="card question-table">
        <thead>
          <tr>
            <th scope="col">Question</th>
            <th scope="col">State</th>
            <th scope="col" class="number">
              Mark
            </th>
          </tr>
        </thead>
        <tbody>
          {questions.map((one, index) => (
            <tr key={one.id}>
              <th scope="row">
                <a href={hrefTo('assignments', id, one.id)}>
                  {index + 1}. {one.id}
                </a>
                {one.bonus && <span class="quiet"> (bonus)</span>}{' '}
                {one.flagged && <span class="badge bad">Flagged</span>}
              </th>
              <td>
                <StateBadge state={one.state} />
              </td>
              <td class="number">
                {showMark(one.state === 'not-complete' ? null : one.bestMark)}{' '}
                <span class="quiet">/ {showMark(one.maxMark)}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {adjustments.length > 0 && (
        <section>
          <h2>How your mark was worked out</h2>
          <ul>
            {adjustments.map(({ question, reason, change }) => (
              <li>
                {question && `${question}: `}
                {reason} {change !== 0 && <strong>{signed(change)}</strong>}
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
