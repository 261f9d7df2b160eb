import type { Cli } from './command.js';
import { addExplainCommand } from './grading/explain-command.js';
import { addGradeCommand } from './grading/grade-command.js';
import { addRestoreCommand } from './grading/restore-command.js';
import { addReviewCommand } from './grading/review-command.js';
import { addWorkerCommand } from './grading/worker-command.js';

export function addGradingCommands(cli: Cli): void {
  addGradeCommand(cli);
  addReviewCommand(cli);
  addExplainCommand(cli);
  addRestoreCommand(cli);
  addWorkerCommand(cli);
}
