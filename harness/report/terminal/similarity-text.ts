import { logSafe, plainLine } from '../../model/plain-text.js';
import { counted, cutText } from '../../model/show.js';
import type { Similarity } from '../../model/similarity.js';
import { percent, SIMILARITY_CAUTION } from '../wording.js';
import { columnsText, type TableColumn } from './columns.js';
import { prose } from './layout.js';
import { standardTerminal } from './terminal.js';

const MOST_LISTED = 15;

const COLUMNS: TableColumn[] = [
  { heading: 'Alike', alignRight: true },
  { heading: 'Student', whenNarrow: 'cut' },
  { heading: 'Student', whenNarrow: 'cut' },
  { heading: 'Passages', alignRight: true, whenNarrow: 'hide' },
];

export function similarityText({ title, compared, pairs, notices }: Similarity): string {
  const terminal = standardTerminal();
  const say = (text: string): string[] => prose(text, 0, terminal.width);
  const rows = pairs.slice(0, MOST_LISTED).map(({ students, score, matches }) => {
    return [percent(score, 1), ...students.map(({ id }) => plainLine(cutText(id, 60))), `${matches.length}`];
  });
  const more = pairs.length > rows.length ? [`… and ${counted(pairs.length - rows.length, 'more pair')}.`] : [];
  const found = [...columnsText(COLUMNS, rows, terminal), ...more, '', ...say(SIMILARITY_CAUTION)];
  const lines = [
    ...say(`${title}: compared ${counted(compared, 'student')}.`).map(terminal.paint.bold),
    ...notices.flatMap(say),
    '',
    ...(pairs.length > 0 ? found : say('No two students are notably alike.')),
  ];
  return logSafe(lines.join('\n'));
}
