import { grade, type GradedAssignment, type GradeOptions, InputError, progressBar } from '../../index.js';
import { lateOptimiser, setFlags } from '../../isolate/v8-flags.js';
import { type Cli, NUMBER_OPTION, say, warn, TEXT_OPTION, TRUST_OPTION } from '../command.js';
import { faultsOf, gradeText, shortfallOf } from './grade-text.js';
import { untilInterrupted } from './interrupt.js';
import { safeLines } from './words.js';

/** How long Ctrl-C waits for the sandboxes to end and for Redis to be cleared. */
const CLEAN_UP_MS = 8_000;

const OPTIONS = {
  submissions: {
    ...TEXT_OPTION,
    describe: "A folder, or a platform's zip",
    defaultDescription: "the last run's, or submissions/<assignment>",
  },
  site: { type: 'boolean', describe: "Mark the attempts that the site has stored (see 'seedmark serve')" },
  out: { ...TEXT_OPTION, describe: 'Where the reports go', defaultDescription: 'reports/<assignment>' },
  roster: {
    ...TEXT_OPTION,
    describe: 'A CSV file of the students who should hand in; --no-roster marks without one',
    defaultDescription: "the last run's",
  },
  student: { ...TEXT_OPTION, describe: "Mark this student again, and keep the others' results" },
  'keep-higher': { type: 'boolean', describe: 'Let no change to a question lower a mark, until --no-keep-higher' },
  force: { type: 'boolean', describe: 'Mark the submissions even if they seem to be the wrong ones' },
  release: { type: 'boolean', describe: "Show the hidden tests in the students' reports" },
  seed: { ...TEXT_OPTION, describe: "The root of the random tests, instead of the assignment's" },
  jobs: { ...NUMBER_OPTION, describe: 'How many submissions to mark at once', defaultDescription: 'one for each core' },
  cache: { type: 'boolean', default: true, describe: 'Reuse earlier work; --no-cache neither reads nor writes it' },
  'fail-under': { ...TEXT_OPTION, describe: "Exit with 1 if a student's mark is under this percentage" },
  'require-isolation': { type: 'boolean', describe: 'Refuse to mark without bubblewrap' },
  ...TRUST_OPTION,
  queue: { ...TEXT_OPTION, describe: "Have the workers of this Redis server mark (see 'seedmark worker')" },
  'queue-wait': { ...NUMBER_OPTION, describe: 'Seconds to wait while no worker answers', defaultDescription: '15' },
} as const;

function readPercent(given: string): number {
  const percent = /^\d+(\.\d+)?%?$/.test(given) ? parseFloat(given) : NaN;
  if (percent <= 100) return percent;
  throw new InputError(`--fail-under takes a percentage from 0 to 100, such as 50, but it is "${given}".`);
}

/** Marks with a progress bar. On Ctrl-C it ends its processes, and then itself by the same signal. */
function gradeAtTerminal(options: GradeOptions): Promise<GradedAssignment[]> {
  let bar: ReturnType<typeof progressBar> | undefined;
  const onProgress = (assignment: string, done: number, total: number): void => {
    if (done === 0) bar = progressBar(assignment);
    bar?.update(done, total);
    if (done === total) bar?.stop();
  };
  return untilInterrupted(async (signal) => {
    const stop = (): void => {
      bar?.stop();
      warn(options.cache ? 'Stopped. The next run goes on from here.' : 'Stopped.');
      process.kill(process.pid, signal.reason as string);
    };
    signal.addEventListener('abort', () => setTimeout(stop, CLEAN_UP_MS));
    try {
      return await grade({ ...options, signal, onProgress, onNotice: (notice) => warn(safeLines([notice])) });
    } finally {
      if (signal.aborted) stop();
      bar?.stop();
    }
  });
}

export function addGradeCommand(cli: Cli): void {
  cli.command(
    'grade [assignment]',
    'Mark a class and write its reports',
    (command) =>
      command
        .positional('assignment', { type: 'string', describe: 'Default: every assignment' })
        .options(OPTIONS)
        .example('$0 grade', 'Mark every assignment')
        .example('$0 grade lab-1 --submissions download.zip', "Mark a platform's download")
        .example('$0 grade lab-1 --student s001', 'Mark one late or mended submission')
        .example('$0 grade lab-1 --keep-higher', 'Mark again after mending a question')
        .example('$0 grade lab-1 --release', 'Open the hidden tests after the deadline'),
    async ({ failUnder, roster, ...options }) => {
      const percent = failUnder === undefined ? undefined : readPercent(failUnder);
      // This process mostly waits, and keeps little but the results. So it leaves CPU time and memory to the sandboxes.
      setFlags([...lateOptimiser(15), '--heap-growing-percent=40']);
      // yargs gives false for --no-roster.
      const noRoster = (roster as string | false | undefined) === false;
      const graded = await gradeAtTerminal({ ...options, ...(noRoster ? { noRoster } : { roster }) });
      if (graded.length > 0) say(graded.map(gradeText).join('\n\n'));

      const shortfalls = percent === undefined ? [] : graded.map((each) => shortfallOf(each, percent));
      const complaints = [...graded.map(faultsOf), ...shortfalls];
      const lines = complaints.flatMap((complaint) => complaint.lines);
      if (lines.length > 0) warn(safeLines(lines));
      process.exitCode = Math.max(0, ...complaints.map(({ exitCode }) => exitCode));
    },
  );
}
