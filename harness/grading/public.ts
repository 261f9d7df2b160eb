export type { Changes, MarkChange } from './changes.js';
export { explain, type ExplainOptions, type Explanation } from './explain.js';
export type { GradedAssignment } from './grade-assignment.js';
export type { GradeOptions } from './options.js';
export { startWorker, type RunningWorker, type WorkerOptions } from './queue/worker.js';
