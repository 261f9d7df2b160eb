import { join } from 'node:path';
import { findSimilarity, readResults, similarityText, writeSimilarityPage } from '../index.js';
import { type Cli, say, TEXT_OPTION } from './command.js';

export function addSimilarityCommand(cli: Cli): void {
  cli.command(
    'similarity <assignment>',
    'Rank the pairs of students whose code is alike',
    (command) =>
      command
        .positional('assignment', {
          type: 'string',
          demandOption: true,
          describe: 'An assignment that has been graded',
        })
        .option('results', {
          ...TEXT_OPTION,
          describe: 'The folder of results.json',
          defaultDescription: 'reports/<assignment>',
        })
        .option('out', {
          ...TEXT_OPTION,
          describe: 'The page to write',
          defaultDescription: 'similarity.html beside the results',
        })
        .option('json', { type: 'boolean', describe: 'Print the pairs and their passages as JSON' })
        .example('$0 similarity lab-1', 'List the closest pairs, and write a page that shows them side by side')
        .example('$0 similarity lab-1 --out pairs.html', 'Write that page elsewhere'),
    async ({ course, assignment, results = join(course, 'reports', assignment), out, json }) => {
      const similarity = await findSimilarity(await readResults(results, assignment));
      const file = await writeSimilarityPage(similarity, out ?? join(results, 'similarity.html'));
      say(json ? JSON.stringify(similarity, null, 2) : `${similarityText(similarity)}\nSide by side: ${file}`);
    },
  );
}
