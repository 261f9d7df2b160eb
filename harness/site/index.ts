// The one way into the site. It is built into a file of its own, which is loaded on first use and which a kit leaves out.
export { backUp } from './backup.js';
export { exportToCodeRunner } from './coderunner/export.js';
export { invite, revoke } from './invite.js';
export { StoredRecords } from './records.js';
export { serve } from './serve.js';
