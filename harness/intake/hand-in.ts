import { groupBy } from '../model/group-by.js';
import type { HandIn } from '../model/submission.js';
import { instantOf, zonedTime } from '../files/written-time.js';
import type { Naming } from './choose-solution.js';
import { findFiles } from './find-files.js';
import type { Part } from './layouts/layout.js';
import { readWork, type Work } from './read-work.js';

type Attempt = Work & Pick<Part, 'time' | 'origin'>;

/** Reads all that one student handed in. The last attempt that holds code is their submission. */
export async function readHandIn(id: string, parts: Part[], naming: Naming, due: string | undefined): Promise<HandIn> {
  const byTime = groupBy(parts, ({ time }) => (time ? instantOf(time, due) : 0));
  const attempts: Attempt[] = [];
  for (const [, group] of [...byTime].sort(([a], [b]) => a - b)) {
    const findings = await findFiles(group.flatMap(({ entries }) => entries));
    attempts.push({ ...(await readWork(findings, naming)), time: group[0].time, origin: group[0].origin });
  }
  const usable = attempts.filter(({ refusal }) => !refusal);
  const last = usable.at(-1) ?? attempts.at(-1);
  const passedOver = attempts
    .filter((attempt) => attempt.refusal && attempt !== last)
    .map(({ time, refusal }) => `The attempt of ${time?.clock ?? 'an unknown time'} does not count. ${refusal}`);
  const earlier = usable
    .slice(0, -1)
    .map(({ time, files }) => withoutBlanks({ handedInAt: zonedTime(time, due), files }));
  return {
    id,
    files: last?.files ?? [],
    ...withoutBlanks({
      refusal: last?.refusal,
      name: parts.find(({ name }) => name)?.name,
      handedInAt: zonedTime(last?.time, due),
      flaggedLate: parts.find(({ flaggedLate }) => flaggedLate)?.flaggedLate,
      origin: last?.origin,
      otherIds: [...new Set(parts.flatMap(({ otherIds }) => otherIds ?? []))],
      intakeNotes: [...new Set(parts.flatMap(({ notes }) => notes ?? [])), ...passedOver, ...(last?.notes ?? [])],
      earlierAttempts: earlier,
    }),
  };
}

/** Leaves out the fields that are undefined or empty lists. */
export function withoutBlanks<Fields extends object>(fields: Fields): Fields {
  const isBlank = (value: unknown): boolean => value === undefined || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isBlank(value))) as Fields;
}
