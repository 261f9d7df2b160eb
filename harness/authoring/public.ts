export { audit, type AuditOptions } from './audit/audit.js';
export type { Audit, QuestionAudit, Survivor } from '../model/audit.js';
export { type NewAssignment, newAssignment, type NewOptions } from './draft/new-assignment.js';
export { init, type InitOptions } from './init.js';
export type { BuiltKit, KitOptions } from './kit/build-kit.js';
