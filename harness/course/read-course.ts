// Reads course.json, and the settings that matter across a course's assignments.
import { basename, posix, resolve } from 'node:path';
import { InputError, type Place, type Problem } from '../model/problem.js';
import { readSpec, type Shapes } from './check-schema.js';
import type { JsonNode } from './json-node.js';
import { readFolder } from './read-folder.js';
import { type PolicySettings, readPolicy } from './read-policy.js';

export interface Course {
  /** The course's folder. */
  dir: string;
  title: string;
  /** The path is as it was written, and the place is where. */
  roster?: { path: string; place: Place };
  lateDays?: number;
}

/** Reads the folder's `<kind>.json`, also under the names that Notepad or an editor gives it. */
async function readSettingsFile<Kind extends 'course' | 'assignment', Settings>(
  courseDir: string,
  folder: string,
  kind: Kind,
  read: (node: JsonNode<Shapes[Kind]>) => Settings,
): Promise<Settings | undefined> {
  const problems: Problem[] = [];
  const isWanted = (name: string): boolean => new RegExp(`^${kind}\\.json(c|\\.txt)?$`, 'i').test(name);
  const [first, second] = [...readFolder(courseDir, folder, problems, isWanted)].map(([name, content]) => ({
    file: posix.join(folder, name),
    content,
  }));
  const report = (file: string, message: string): undefined => void problems.push({ place: { file }, message });
  if (second) report(second.file, `There is also ${first!.file}. Remove or rename one of them.`);
  const node =
    first?.content.kind === 'binary'
      ? report(first.file, `This is ${first.content.what}, not JSON. Save it as plain text.`)
      : first && (await readSpec(kind, { path: first.file, text: first.content.text }, problems));
  const settings = node && read(node);
  if (problems.length > 0) throw new InputError(problems);
  return settings;
}

export async function readCourse(courseDir: string): Promise<Course> {
  const dir = resolve(courseDir);
  const settings = await readSettingsFile(dir, '.', 'course', (node) => {
    const roster = node.optional('roster');
    // A course is often written on Windows and marked on Linux.
    return { ...node.value, roster: roster && { path: roster.value.replaceAll('\\', '/'), place: roster.place } };
  });
  return { dir, title: settings?.title ?? basename(dir), roster: settings?.roster, lateDays: settings?.lateDays };
}

export interface ScheduledAssignment extends PolicySettings {
  name: string;
}

/**
 * The assignments in the order of their due times. Those without one come last, and equal ones keep their order. Only
 * assignment.json is read, so a question that is still being written is no obstacle.
 */
export async function readSchedule(courseDir: string, names: string[]): Promise<ScheduledAssignment[]> {
  const schedule: ScheduledAssignment[] = [];
  for (const name of names) {
    schedule.push({ name, ...(await readSettingsFile(courseDir, `questions/${name}`, 'assignment', readPolicy)) });
  }
  const instant = ({ due }: ScheduledAssignment): number => (due ? Date.parse(due) : Number.MAX_SAFE_INTEGER);
  return schedule.sort((a, b) => instant(a) - instant(b));
}
