import { logSafe, plainLine } from '../../model/plain-text.js';
import { counted, cutText } from '../../model/show.js';
import type { Similarity } from '../../model/similarity.js';
import { percent, SIMILARITY_CAUTION } from '../wording.js';
import { columnsText, type Column } from './columns.js';
import { prose } from './layout.js';
import { standardScreen } from './screen.js';

const MOST_LISTED = 15;

const COLUMNS: Column[] = [
  { heading: 'Alike', alignRight: true },
  { heading: 'Student', yields: 'width' },
  { heading: 'Student', yields: 'width' },
  { heading: 'Passages', alignRight: true, yields: 'whole' },
];

export function similarityText({ title, compared, pairs, notices }: Similarity): string {
  const screen = standardScreen();
  const say = (text: string): string[] => prose(text, 0, screen.width);
  const rows = pairs.slice(0, MOST_LISTED).map(({ students, score, matches }) => {
    return [percent(score, 1), ...students.map(({ id }) => plainLine(cutText(id, 60))), `${matches.length}`];
  });
  const more = pairs.length > rows.length ? [`… and ${counted(pairs.length - rows.length, 'more pair')}.`] : [];
  const found = [...columnsText(COLUMNS, rows, screen), ...more, '', ...say(SIMILARITY_CAUTION)];
  const lines = [
    ...say(`${title}: compared ${counted(compared, 'student')}.`).map(screen.paint.bold),
    ...notices.flatMap(say),
    '',
    ...(pairs.length > 0 ? found : say('No two students are notably alike.')),
  ];
  return logSafe(lines.join('\n'));
}
