// Words the way out for what the built-in runner cannot run: the "runner" line of assignment.json.
import type { Gap } from '../../../compile/suite-gaps.js';
import { guessRunner, RUNNER_TITLES } from '../../../course/guess-runner.js';
import { joinWords } from '../../../course/wording.js';
import type { Problem } from '../../../model/problem.js';
import type { Assignment } from '../../../model/spec.js';
import { inReferenceFolder } from '../../results.js';
import { suitesOf } from '../questions.js';

function runnerLine(assignment: Assignment): string {
  const suites = suitesOf(assignment).map(({ file }) => file);
  const runner = guessRunner(assignment.reference, suites);
  return `To run the suites in ${RUNNER_TITLES[runner]} itself, add "runner": "${runner}" to assignment.json.`;
}

/** This follows the list of the features that a suite uses and the built-in runner refuses. */
export function adviceOnRefusals(assignment: Assignment): Problem {
  const place = { file: `questions/${assignment.name}/assignment.json` };
  return { place, message: `Those limits are the built-in runner's. ${runnerLine(assignment)}` };
}

/** This follows the failures of a suite on the reference, if it has gaps that may have caused them. */
export function adviceOnGaps(assignment: Assignment, gaps: Gap[]): Problem[] {
  const [first] = gaps;
  if (!first) return [];
  const used = joinWords(
    gaps.map(({ what }) => what),
    'or',
  );
  const isListed = (gap: Gap): boolean => gap.package === undefined || assignment.packages.includes(gap.package);
  const sentences = [
    `If the reference is right, the built-in runner fails on ${used}.`,
    gaps.every(isListed) ? '' : 'It loads only the packages that "packages" lists in assignment.json.',
    runnerLine(assignment),
  ];
  return [inReferenceFolder(assignment, { place: first.place, message: sentences.filter(Boolean).join(' ') })];
}

/** The compiler's parser accepts JSX, and the engine then stops at its first bracket. */
export function describeSyntaxError(assignment: Assignment, message: string): string {
  const isJsx = message.startsWith("Unexpected token '<'") && suitesOf(assignment).length > 0;
  return isJsx ? `The built-in runner cannot run JSX. ${runnerLine(assignment)}` : `Syntax error: ${message}`;
}
