import type { VNode } from 'preact';
import { TONE_SIGNS } from '../../../report/wording.js';
import type { AssignmentDetail, QuestionState } from '../../api.js';
import { hrefTo } from '../router.js';
import { STATES } from './wording.js';

export function StateBadge({ state }: { state: QuestionState }): VNode {
  return <span class={`badge ${STATES[state].tone ?? ''}`}>{STATES[state].words}</span>;
}

/** A numbered box for each question. A sign shows its state, so that colour is not the only clue. */
export function QuestionNav({ assignment, current }: { assignment: AssignmentDetail; current: string }): VNode {
  return (
    <nav class="question-nav" aria-label="Questions">
      {assignment.questions.map(({ id, state, flagged }, index) => {
        const { words, tone } = STATES[state];
        const label = `Question ${index + 1}, ${id}: ${words}${flagged ? ', flagged' : ''}`;
        return (
          <a
            key={id}
            href={hrefTo('assignments', assignment.id, id)}
            class={`${tone ?? ''} ${flagged ? 'flagged' : ''}`}
            title={label}
            aria-label={label}
            aria-current={id === current ? 'page' : undefined}
            data-sign={tone && TONE_SIGNS[tone]}
          >
            {index + 1}
          </a>
        );
      })}
    </nav>
  );
}
