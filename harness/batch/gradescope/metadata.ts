// Gradescope's submission_metadata.json.
import { readGivenFile } from '../../files/read-given-file.js';
import { InputError, messageOf } from '../../model/problem.js';
import type { QuestionResult } from '../../model/results.js';

/** What is kept of a submission, since Gradescope does not hand its code back. */
export interface RecordedAttempt {
  handedInAt: string;
  /** The digest of its files. It is absent if the submission held no code. */
  digest?: string;
  questions: Pick<QuestionResult, 'id' | 'status' | 'mark'>[];
}

/** The `extra_data` of our results. */
export interface AttemptRecord {
  seedmarkAttempts: RecordedAttempt[];
}

interface Previous {
  submission_time: string;
  score?: number | string | null;
  autograder_error?: boolean;
  results?: { extra_data?: Partial<AttemptRecord> | null } | null;
}

interface MetadataJson {
  created_at?: string;
  assignment?: { due_date?: string | null };
  users?: { assignment?: { due_date?: string | null } }[];
  previous_submissions?: Previous[];
}

export interface Metadata {
  handedInAt: string;
  /** The latest due time that Gradescope has granted to one of the submitters. */
  extension?: string;
  /** The latest submissions before this one, oldest first. */
  recorded: RecordedAttempt[];
  /** Still earlier submissions. Gradescope returns only the last one's results, so a failed run loses the record. */
  unrecorded: { handedInAt: string; score: number }[];
}

export async function readMetadata(file: string): Promise<Metadata> {
  const text = (await readGivenFile(file, "submission's metadata")).toString();
  try {
    return metadataOf(JSON.parse(text) as MetadataJson);
  } catch (error) {
    const message = `This is not as Gradescope writes it (${messageOf(error)}). Run the autograder again.`;
    throw new InputError([{ place: { file }, message }]);
  }
}

function metadataOf({ created_at: handedInAt = '', assignment, users, previous_submissions }: MetadataJson): Metadata {
  const now = Date.parse(handedInAt);
  if (Number.isNaN(now)) throw new Error('"created_at" is no time');
  const earlier = (previous_submissions ?? [])
    .filter((each) => !each.autograder_error && Date.parse(each.submission_time) < now)
    .sort((a, b) => Date.parse(a.submission_time) - Date.parse(b.submission_time));
  const recorded = earlier.at(-1)?.results?.extra_data?.seedmarkAttempts ?? [];
  const unrecorded = earlier
    .slice(0, Math.max(0, earlier.length - recorded.length))
    .map((each) => ({ handedInAt: each.submission_time, score: Number(each.score) || 0 }));
  const extension = (users ?? [])
    .flatMap((user) => user.assignment?.due_date ?? [])
    .filter((due) => Date.parse(due) > Date.parse(assignment?.due_date ?? ''))
    .sort((a, b) => Date.parse(a) - Date.parse(b))
    .at(-1);
  return { handedInAt, extension, recorded, unrecorded };
}
