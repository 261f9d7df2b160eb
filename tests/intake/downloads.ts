// One small download for each platform, with the names that give trouble. The assignment's file is double-it.ts.
import { zip } from './zip.js';

export const RIGHT = 'export function double(n: number) {\n  return n * 2;\n}\n';
export const WRONG = 'export function double(n: number) {\n  return n + 2;\n}\n';
const IN_TWO_FILES = "import { times } from './helper.js';\nexport const double = (n: number) => times(n, 2);\n";
const HELPER = 'export const times = (a: number, b: number) => a * b;\n';

const project = (code: string) =>
  zip({
    'my project/src/double-it.ts': code,
    'my project/src/double-it.test.ts': "import { double } from './double-it';\n",
    'my project/node_modules/x/double-it.ts': WRONG,
    '__MACOSX/my project/src/._double-it.ts': '\0\x05\x16\x07',
  });

const receipt = (person: string) => `Name: ${person}\nAssignment: Lab_1\n\nFiles:\n\tOriginal filename: a.ts\n`;

export interface Download {
  layout: string;
  tree: Record<string, string | Buffer>;
  /** What each student's last attempt deserves, of 1. */
  marks: Record<string, number>;
}

export const DOWNLOADS: Record<string, Download> = {
  canvas: {
    layout: 'a Canvas download',
    tree: {
      'de_la_cruzjose\u0301_LATE_101_9001_double-it-2.ts': IN_TWO_FILES,
      'de_la_cruzjose\u0301_LATE_101_9002_helper-1.ts': HELPER,
      'leeann_102_9003_2024_10_project.zip': project(RIGHT),
      'leeann_103_9004_Double-It.TS': WRONG,
      'o_neilkim_104_text.html': '<p>see my email</p>',
      '李明_105_9005_double-it.ts': WRONG,
      '李明_105_9099_double-it-0f8fad5b-d9cb-469f-a165-70867728950e.ts': RIGHT,
      'LATE_anon_a8Xk2_9006_double-it (1).ts': RIGHT,
    },
    marks: { 101: 1, 102: 1, 103: 0, 104: 0, 105: 1, a8Xk2: 1 },
  },
  moodle: {
    layout: 'a Moodle download',
    tree: {
      'José de la Cruz_201_assignsubmission_file/double-it.ts': IN_TWO_FILES,
      'José de la Cruz_201_assignsubmission_file/helper.ts': HELPER,
      'José de la Cruz_201_assignsubmission_onlinetext/onlinetext.html': 'Enjoy',
      'Ann Lee_202_assignsubmission_file_/project.zip': project(RIGHT),
      'Ann Lee_203_assignsubmission_file_double-it.ts.txt': WRONG,
      "Kim O'Neil_204_assignsubmission_file/double-it.pdf": '%PDF-1.7',
      'Default group_assignsubmission_file/double_it.ts': RIGHT,
    },
    marks: { 201: 1, 202: 1, 203: 0, 204: 0, 'Default group': 1 },
  },
  blackboard: {
    layout: 'a Blackboard download',
    tree: {
      'Lab_1_j_cruz_attempt_2025-03-10-09-00-00.txt': receipt('José de la Cruz (j_cruz)'),
      'Lab_1_j_cruz_attempt_2025-03-10-09-00-00_double-it.ts': WRONG,
      'Lab_1_j_cruz_attempt_2025-03-11-21-26-00.txt': receipt('José de la Cruz (j_cruz)'),
      'Lab_1_j_cruz_attempt_2025-03-11-21-26-00_double-it(1).ts': RIGHT,
      'Lab_1_j_lee_attempt_2025-03-10-10-00-00_my_project.zip': project(WRONG),
      'Lab_1_j_neil_attempt_2025-03-10-11-00-00.txt': receipt("Jo O'Neil (j_neil)"),
    },
    marks: { j_cruz: 1, j_lee: 0, j_neil: 0 },
  },
  brightspace: {
    layout: 'a Brightspace download',
    tree: {
      'index.html': '<html></html>',
      '301-77 - José de la Cruz - Mar 11, 2025 926 PM/double-it.ts': RIGHT,
      '301-77 - José de la Cruz - Mar 11, 2025 1205 AM/double-it.ts': WRONG,
      '302-77 - Ann Lee-Smith - Mar 9, 2025 1130 AM/project.zip': project(RIGHT),
      "303-77 - Kim O'Neil - Mar 9, 2025 1130 AM - lab - final.ts": WRONG,
    },
    marks: { 301: 1, 302: 1, 303: 0 },
  },
  gradescope: {
    layout: 'a Gradescope export',
    tree: {
      'assignment_9_export/submission_metadata.yml': [
        '---',
        'submission_11:',
        '  :submitters:',
        '  - :name: José de la Cruz',
        '    :sid: 007',
        '    :email: cruz@example.edu',
        '  - :name: "Kim: O\'Neil"',
        '    :sid:',
        '    :email: kim@example.edu',
        '  :results:',
        '    output: |-',
        '      submission_12:',
        '  :created_at: 2025-03-11 21:26:03.120000000 -07:00',
        'submission_12:',
        '  :submitters:',
        "  - {:name: Ann Lee, :sid: '402'}",
        '  :created_at: 2025-03-09 10:00:00.000000000 Z',
        'submission_13:',
        '  :submitters:',
        "  - :sid: '403'",
      ].join('\n'),
      'assignment_9_export/submission_11/lab/double-it.ts': RIGHT,
      'assignment_9_export/submission_12/double-it.js': WRONG.replace(': number', ''),
    },
    marks: { '007': 1, 402: 0, 403: 0, 'kim@example.edu': 1 },
  },
  clones: {
    layout: 'cloned repositories',
    tree: {
      'lab-1-ann-lee/.git/HEAD': 'ref: refs/heads/main',
      'lab-1-ann-lee/src/double-it.ts': WRONG,
      'lab-1-ann-lee/dist/double-it.js': RIGHT.replace(': number', ''),
      'lab-1-ann-lee/tests/double-it.test.ts': RIGHT,
      'lab-1-jcruz/.git/HEAD': 'ref: refs/heads/main',
      'lab-1-jcruz/double-it.ts': RIGHT,
      'lab-1-jcruz/vitest.config.ts': "import 'vitest/config';",
      'lab-1-jcruz/node_modules/x/index.js': 'throw 1;',
    },
    marks: { 'lab-1-ann-lee': 0, 'lab-1-jcruz': 1 },
  },
};
