// Sorts the test files into vitest's projects. `npx vitest list --filesOnly` shows where each one went.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { repository } from './folders.js';

/** A test starts the product if it imports one of these, itself or through a helper. Every other test is a unit test. */
const STARTS_PROCESSES = [
  'node:child_process',
  'playwright-core',
  'harness/index.js',
  'harness/engine/',
  'harness/isolate/',
  'harness/realm/sandbox.js',
  'harness/compile/compiler.js',
];

/** The files that would take `npm test` past four minutes on two cores. Every area keeps some tests outside this list. */
const SLOW = [
  'assignments/grid-game-page',
  'authoring/audit',
  'authoring/bank',
  'authoring/instructors-page',
  'authoring/kit',
  'authoring/kit-secrets',
  'authoring/new-project',
  'batch/cache',
  'batch/queue',
  'batch/regrade',
  'batch/review',
  'batch/term',
  'batch/week',
  'cases/inferred-course',
  'compile/snapshot',
  'docs/manual',
  'docs/tutorial',
  'feedback/page',
  'lint/lint-kind',
  'marking/generated-styles',
  'marking/repeatable',
  'marking/styles',
  'marking/unruly',
  'package/install',
  'page/commands',
  'page/marking',
  'page/repeatable',
  'play/grid-game',
  'play/terminal',
  'publish/github',
  'publish/gradescope',
  'publish/workflows',
  'realm/busy-machine',
  'report/pages',
  'report/staff-pages',
  'site/access',
  'site/coderunner',
  'site/counting',
  'site/editor-routes',
  'site/every-kind',
  'site/hosting',
  'site/lasting',
  'site/lti-browser',
  'site/lti-launch',
  'site/lti-scores',
  'site/same-marks',
  'site/student-pages',
  'site/submit',
  'runners/course',
  'runners/verdicts',
  'runners/wall',
  'site/staff',
  'site/staff-pages',
  'suites/fairness',
  'suites/runner-advice',
  'suites/same-as-vitest',
  'suites/styles',
  'types/type-kind',
  'types/typed-suites',
].map((name) => `tests/${name}.test.ts`);

const gone = SLOW.filter((path) => !existsSync(join(repository, path)));
if (gone.length > 0) console.warn(`tests/support/projects.ts lists slow files that do not exist: ${gone.join(', ')}`);

function startsProduct(file: string): boolean {
  const imports = readFileSync(file, 'utf8').matchAll(/^import (?!type )[^';]*'([^']+)';/gm);
  return [...imports].some(([, path]) => {
    const helper = join(dirname(file), path.replace(/\.js$/, '.ts'));
    const isHelper = path.endsWith('.js') && !path.includes('harness/') && existsSync(helper);
    return isHelper ? startsProduct(helper) : STARTS_PROCESSES.some((name) => path.includes(name));
  });
}

function projectOf(path: string) {
  if (SLOW.includes(path)) return 'slow';
  return startsProduct(join(repository, path)) ? 'product' : 'unit';
}

export function filesOf(project: ReturnType<typeof projectOf>) {
  return readdirSync(join(repository, 'tests'), { recursive: true, encoding: 'utf8' })
    .map((path) => `tests/${path.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith('.test.ts') && !path.includes('/fixtures/') && projectOf(path) === project);
}
