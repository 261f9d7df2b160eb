import { expect, test } from 'vitest';
import * as library from '../../harness/index.js';

// A name that is listed here is promised for good: add one with care, and never take one away.
test('the library exports these names', () => {
  expect(Object.keys(library).sort()).toMatchInlineSnapshot(`
    [
      "EXPORT_FORMATS",
      "InputError",
      "POST_PLATFORMS",
      "SystemError",
      "audit",
      "auditText",
      "backUp",
      "caseText",
      "classSummary",
      "disputeText",
      "earlierResults",
      "explain",
      "exportResults",
      "exportToCodeRunner",
      "findSimilarity",
      "grade",
      "gradebook",
      "init",
      "invite",
      "kit",
      "newAssignment",
      "play",
      "post",
      "precheck",
      "precheckText",
      "progressBar",
      "readResults",
      "restore",
      "review",
      "revoke",
      "serve",
      "settleDispute",
      "similarityText",
      "startWorker",
      "submit",
      "submitText",
      "validate",
      "watchPrecheck",
      "writeAutograderZip",
      "writeReports",
      "writeSimilarityPage",
    ]
  `);
});
