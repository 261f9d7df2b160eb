// Plays random weeks against the real command, and compares the marks with a model after every step.
// SEEDMARK_WEEKS=100 plays the seeds from 1 to 100.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { earlierVersions } from '../../harness/files/results-history.js';
import { zip } from '../intake/zip.js';
import { seedmark } from '../support/command.js';
import { makeFolder, writeTree } from '../support/folders.js';
import { marksOf, resultsIn, solution } from './lab.js';
import { killedAtRename, withoutProcesses } from './mishaps.js';
import * as week from './week-model.js';

const { SEEDMARK_WEEKS } = process.env;
const SEEDS = SEEDMARK_WEEKS ? Array.from({ length: Number(SEEDMARK_WEEKS) }, (_, at) => at + 1) : [1, 2];

/** One course, the model of it, and the things that can happen to both. */
function startWeek(random: () => number) {
  const course = makeFolder({
    'reference/lab/lab.ts': solution(),
    'questions/lab/assignment.json': week.SETTINGS,
    'roster.csv': week.ROSTER,
  });
  const reports = join(course, 'reports/lab');
  const model = new week.WeekModel();
  const versions = new Map<number, week.Stored>();
  let serial = 0;

  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  const shuffled = <Item>(items: Item[]) =>
    items
      .map((item) => ({ item, order: random() }))
      .sort((a, b) => a.order - b.order)
      .map(({ item }) => item);
  const quality = () => pick([...week.QUALITIES, 'careless'] as const);
  const newWork = (): week.Work => ({ double: quality(), shout: quality(), serial: ++serial });
  const filesOf = (work: Record<string, week.Work>) =>
    Object.fromEntries(Object.entries(work).map(([id, own]) => [`${id}/lab.ts`, week.textOf(own)]));
  const resultsText = () => readFileSync(join(reports, 'results.json'), 'utf8');

  function save(source: string, work: Record<string, week.Work>) {
    model.sources[source] = work;
    if (source.endsWith('.zip')) writeTree(course, { [source]: zip(filesOf(work)) });
    else writeTree(join(course, source), filesOf(work));
  }

  function saveDecisions(moreRows = '') {
    const rows = Object.entries(model.overrides).map(([id, mark]) => `${id},double,${mark},"Agreed, in class"\n`);
    writeTree(course, {
      'submissions/lab.overrides.csv': `student,question,mark,comment\n${moreRows}${rows.join('')}`,
    });
    for (const id of week.QUESTION_IDS)
      writeTree(course, { [`questions/lab/${id}.json`]: week.questionFile(id, model.strict[id]) });
  }

  async function command(line: string, exitCode = 0) {
    const { code, stderr } = await seedmark(line.split(' '), { cwd: course });
    expect(code, `${line}\n${stderr}`).toBe(exitCode);
  }

  async function regrade(flags = '', changes: Partial<week.Stored> = {}) {
    await command(`grade lab${flags}`);
    model.markClass(changes);
  }

  async function markLate(id: string) {
    const [work, deletesFolder] = [newWork(), random() < 0.5];
    const folder = `late-${work.serial}`;
    save(folder, { [id]: work });
    await command(`grade lab --student ${id} --submissions ${folder}`);
    model.markApart(id, work);
    if (deletesFolder) rmSync(join(course, folder), { recursive: true });
  }

  function handIn() {
    save(model.stored.source, { ...model.classWork, [pick(week.STUDENTS)]: newWork() });
  }

  function mend() {
    const id = pick(week.QUESTION_IDS);
    model.strict[id] = !model.strict[id];
    saveDecisions();
  }

  async function refused(flags: string) {
    const before = resultsText();
    await command(`grade lab${flags}`, 2);
    expect(resultsText()).toBe(before);
  }

  const steps: Record<string, () => unknown> = {
    'a hand-in': handIn,
    'a regrade': () => regrade(),
    'a mended question': mend,
    'late work': () => markLate(pick(week.STUDENTS)),
    'an override'() {
      model.overrides[pick(week.STUDENTS)] = pick([0, 1, 3]);
      saveDecisions();
    },
    'a new download'() {
      const source = `download-${++serial}.zip`;
      save(source, { ...model.classWork, [pick(week.STUDENTS)]: newWork() });
      return regrade(` --submissions ${source}`, { source });
    },
    'a mended question, with --keep-higher'() {
      mend();
      return regrade(' --keep-higher', { keepHigher: true });
    },
    'the end of --keep-higher': () => regrade(' --no-keep-higher', { keepHigher: false }),
    async 'three runs at once'() {
      const [one, other] = shuffled(week.STUDENTS);
      await Promise.all([markLate(one), markLate(other), regrade()]);
    },
    async 'a killed run'() {
      handIn();
      const { code } = await killedAtRename(pick([1, 2, 3, 4, 5, 6]), ['grade', 'lab'], course);
      if (code !== null) model.markClass();
    },
    async 'a fault of the machine'() {
      await regrade();
      expect((await withoutProcesses(['grade', 'lab'], course)).code).toBe(3);
    },
    async 'the wrong submissions'() {
      const files = filesOf(model.classWork);
      const [first] = Object.keys(files);
      const wrong = {
        empty: {},
        damaged: { ...files, [first]: { content: files[first], wrongChecksum: true as const } },
        other: Object.fromEntries(week.STUDENTS.map((id) => [`${id}/lab.ts`, `export const other${++serial} = 1;`])),
      };
      // A download that lacks the class loses nothing once everybody's work comes from other places.
      const isAnyInClass = Object.values(model.stored.students).some(({ work, apart }) => work && !apart);
      for (const [name, tree] of Object.entries({
        ...wrong,
        ...(isAnyInClass && { partial: { 'somebody/lab.ts': solution() } }),
      })) {
        writeTree(course, { [`${name}.zip`]: zip(tree) });
        await refused(` --submissions ${name}.zip`);
      }
    },
    async 'an open quotation mark'() {
      saveDecisions('s001,shout,1,"Good\ns002,shout,0,"Slow"\n');
      await refused('');
      saveDecisions();
    },
    async 'a restore'() {
      const version = pick(earlierVersions(reports).filter((kept) => versions.has(kept)));
      if (version === undefined) return;
      await command(`restore lab --to ${version}`);
      model.stored = versions.get(version);
    },
  };

  return {
    names: shuffled([...Object.keys(steps), 'a regrade', 'a regrade', 'a mended question']),
    async begin() {
      saveDecisions();
      save(model.stored.source, Object.fromEntries(week.STUDENTS.slice(0, -1).map((id) => [id, newWork()])));
      await regrade(' --roster roster.csv');
    },
    async play(name: string, story: string) {
      const [before, [newest = 0]] = [model.stored, earlierVersions(reports)];
      await steps[name]();
      // The first results that a step replaces are those from before it.
      if (earlierVersions(reports).includes(newest + 1)) versions.set(newest + 1, before);
      expect(marksOf(resultsIn(reports)), story).toEqual(model.totals);
    },
    /** The marks as the sheet and each student's report give them. */
    shownMarks: () => ({
      sheet: readFileSync(join(reports, 'marks.csv'), 'utf8')
        .match(/(?<=^s00\d,(?:[^,]*,){5})[\d.]+/gm)
        .map(Number),
      pages: week.STUDENTS.map((id) =>
        Number(/: (\S+) \//.exec(readFileSync(join(reports, `students/${id}.md`), 'utf8'))[1]),
      ),
    }),
    model,
  };
}

test.each(SEEDS)('in week %i, a mark changes only with the work or a decision', { timeout: 300_000 }, async (seed) => {
  const { names, begin, play, shownMarks, model } = startWeek(seedrandom(`week ${seed}`));
  await begin();
  const story = [...names, 'a regrade'];
  for (const [at, name] of story.entries()) await play(name, story.slice(0, at + 1).join('; '));
  const totals = week.STUDENTS.map((id) => model.totals[id]);
  expect(shownMarks()).toEqual({ sheet: totals, pages: totals });
});
