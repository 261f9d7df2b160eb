import { gradebook } from '../index.js';
import { logSafe, plainText } from '../model/plain-text.js';
import { counted } from '../model/show.js';
import { type Cli, say, TEXT_OPTION } from './command.js';

export function addGradebookCommand(cli: Cli): void {
  cli.command(
    'gradebook',
    'Write the marks of all assignments in one sheet',
    (command) =>
      command
        .option('results', {
          ...TEXT_OPTION,
          describe: "The folder that holds each assignment's reports",
          defaultDescription: 'reports',
        })
        .option('out', {
          ...TEXT_OPTION,
          describe: 'The file to write',
          defaultDescription: 'gradebook.csv in that folder',
        })
        .example('$0 gradebook', 'Write reports/gradebook.csv'),
    async ({ course, results, out }) => {
      const { title, assignments, students, maxMark, notices, file } = await gradebook({ course, results, out });
      const open = students.filter(({ total }) => total === null).length;
      const lines = [
        `${title}: ${counted(students.length, 'student')} and ${counted(assignments.length, 'assignment')}, out of ${maxMark}.`,
        ...(open > 0
          ? [`There is no total yet for ${counted(open, 'student')}, since a question has no mark yet.`]
          : []),
        ...notices,
        `Wrote ${file}.`,
      ];
      say(logSafe(plainText(lines.join('\n'))));
    },
  );
}
