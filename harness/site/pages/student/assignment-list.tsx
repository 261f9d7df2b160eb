import type { VNode } from 'preact';
import { counted } from '../../../model/show.js';
import { showTime } from '../../../model/time.js';
import type { AssignmentSummary } from '../../api.js';
import { Loaded, useLoaded } from '../loading.js';
import { PageTitle } from '../page-title.js';
import { hrefTo } from '../router.js';
import { dueText, showMark } from './wording.js';

export function AssignmentList(): VNode {
  const assignments = useLoaded<AssignmentSummary[]>('assignments');
  return (
    <div class="narrow">
      <PageTitle>Assignments</PageTitle>
      <Loaded from={assignments}>
        {(all) =>
          all.length === 0 ? <p>No assignment is open yet.</p> : <ul class="assignments">{all.map(assignmentCard)}</ul>
        }
      </Loaded>
    </div>
  );
}

function assignmentCard(assignment: AssignmentSummary): VNode {
  const { id, title, opens, mark, maxMark, questionCount, answeredCount } = assignment;
  return (
    <li class="card" key={id}>
      <div>
        <h2>
          <a href={hrefTo('assignments', id)}>{title}</a>
        </h2>
        <p class="quiet">{dueText(assignment)}</p>
        <p class="quiet">
          {answeredCount} of {counted(questionCount, 'question')} answered
        </p>
        {opens && Date.parse(opens) > Date.now() && (
          <p class="quiet">Students see nothing of it until {showTime(opens, assignment)}.</p>
        )}
      </div>
      <TotalMark mark={answeredCount === 0 && mark === 0 ? null : mark} maxMark={maxMark} />
    </li>
  );
}

export function TotalMark({ mark, maxMark }: Pick<AssignmentSummary, 'mark' | 'maxMark'>): VNode {
  return (
    <p class="total-mark number">
      <span class="visually-hidden">Mark: </span>
      <strong>{showMark(mark)}</strong> <span class="quiet">/ {showMark(maxMark)}</span>
    </p>
  );
}
