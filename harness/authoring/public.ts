export { audit, type AuditOptions } from './audit/audit.js';
export type { Audit, QuestionAudit, Survivor } from './audit/findings.js';
