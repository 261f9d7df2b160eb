import type { Case } from '../../model/case.js';
import type { Observation, Outcome, Tally } from '../../model/observation.js';
import type { Comparison } from '../../model/spec.js';
import { childrenOf, UNDEFINED, type Value } from '../../model/value.js';
import { outcomesOf, showExpected } from '../endings.js';
import { changedFiles, matchesPattern, printedByTest, transcriptOf } from '../output.js';
import { loosened, trimmed } from '../text.js';
import type { ValueRules } from '../value-facts.js';
import { listDatum, Normaliser, type Datum } from './datum.js';

/** How often something happened: among the reference's runs, and among the submission's. */
export type Counts = [reference: number, student: number];

/** A column is one observed thing, such as the returned value. `name` is how a message refers to it. */
export interface SampleColumn {
  name: string;
  data: (Datum | undefined)[];
}

/** This pools the runs of the reference and the submission. A row is one distinct observation of one side. */
export interface PooledSample {
  counts: Counts[];
  /** The first says how each run ended. */
  columns: SampleColumn[];
  /** The lists among the arguments, as they were before the call. */
  inputLists: Datum[][];
  normaliser: Normaliser;
}

interface ColumnReader {
  name: string;
  read(observation: Observation): Value | undefined;
  /** The value is a list of results, to each of which `unordered` applies. */
  isList?: true;
  unordered?: ValueRules['unordered'];
}

export const ENDING = 'the way that the call ends';

/** Reduces every run to what the comparison looks at. */
export function poolSamples(comparison: Comparison, input: Case, reference: Tally, student: Tally): PooledSample {
  const rows = [...reference, ...student].map(([observation]) => observation);
  const args =
    input.call.kind === 'function' ? (rows.find((row) => row.argsBefore)?.argsBefore ?? input.call.args) : [];
  const readers = [
    ...outcomeReaders(comparison, reference),
    ...(comparison.args ? args.map((arg, index) => argumentReader(arg, index, args.length)) : []),
    { name: 'the printed text', read: (row: Observation) => printedText(comparison, input, row) },
    { name: 'the text of the written files', read: (row: Observation) => writtenFiles(input, row) },
  ];
  const values = readers.map(({ read }) => rows.map(read));
  const within = (start: number, end?: number): Value[] =>
    values.map((column) => column.slice(start, end).map((value) => value ?? null));
  const normaliser = new Normaliser(within(0, reference.length), within(reference.length), comparison);

  const columns = readers.map(({ name, unordered, isList }: ColumnReader, index) => {
    const reduce = (value: Value): Datum => normaliser.reduce(value, unordered);
    const toDatum = (value: Value): Datum => (isList ? listDatum(childrenOf(value).map(reduce)) : reduce(value));
    return { name, data: values[index]!.map((value) => (value === undefined ? undefined : toDatum(value))) };
  });
  return {
    counts: [...reference.map(([, count]): Counts => [count, 0]), ...student.map(([, count]): Counts => [0, count])],
    columns: [...columns, ...together(columns)],
    inputLists: args.map((arg) => normaliser.reduce(typeof arg === 'string' ? [...arg] : arg).parts ?? []),
    normaliser,
  };
}

function outcomeReaders(comparison: Comparison, reference: Tally): ColumnReader[] {
  const outcomes = reference.flatMap(([row]) => outcomesOf(row));
  const errorNames = new Set(outcomes.flatMap((outcome) => (outcome.kind === 'threw' ? outcome.error.name : [])));
  const ending = (outcome: Outcome | undefined): string => {
    if (!outcome || outcome.kind === 'returned') return 'returns';
    if (outcome.kind !== 'threw') return showExpected(outcome, comparison);
    const { error } = outcome;
    const name = [error.name, ...error.ancestors].find((candidate) => errorNames.has(candidate)) ?? error.name;
    return showExpected({ kind: 'threw', error: { ...error, name } }, comparison);
  };
  const { unordered } = comparison;
  const result = (outcome: Outcome): Value => (outcome.kind === 'returned' ? outcome.value : ending(outcome));
  const endings = { name: ENDING, read: (row: Observation) => ending(outcomesOf(row).find(isAbrupt)) };
  if (!reference[0]?.[0].moments) {
    const read = ({ outcome }: Observation): Value | undefined => (isAbrupt(outcome) ? undefined : result(outcome));
    return [endings, { name: 'the returned value', read, unordered }];
  }
  const results = (row: Observation): Value[] => outcomesOf(row).slice(1, -1).map(result);
  const changes = ({ moments = [] }: Observation): Value => moments.map(({ argsAfter }) => argsAfter ?? UNDEFINED);
  return [
    endings,
    { name: 'the list of results', read: results, unordered, isList: true },
    ...(comparison.args ? [{ name: 'the list of changed arguments', read: changes }] : []),
  ];
}

const isAbrupt = (outcome: Outcome): boolean => outcome.kind !== 'returned';

function argumentReader(before: Value, index: number, count: number): ColumnReader {
  const name = count > 1 ? `argument ${index + 1} after the call` : 'the argument after the call';
  return { name, read: ({ argsAfter }) => (argsAfter ? argsAfter[index] : before) };
}

function printedText({ prints }: Comparison, { call }: Case, row: Observation): string | undefined {
  if (!prints) return call.kind === 'code' ? trimmed(printedByTest(row).unechoed) : undefined;
  const transcript = transcriptOf(row);
  if (typeof prints === 'object' && matchesPattern(prints, transcript)) return `a match for /${prints.pattern}/`;
  return prints === 'loose' ? loosened(transcript.unechoed) : trimmed(transcript.unechoed);
}

function writtenFiles({ files }: Case, row: Observation): Value {
  if (!row.written) return '';
  return [...changedFiles(files, row)].map(([name, text]) => `${name}: ${trimmed(text ?? '(removed)')}`).join('\n');
}

export function varies({ data }: SampleColumn): boolean {
  const first = data.find(Boolean)?.hash;
  return data.some((datum) => datum && datum.hash !== first);
}

/** If several columns vary, this adds their combination, since their joint odds must be right too. */
function together(columns: SampleColumn[]): SampleColumn[] {
  const varying = columns.filter(varies);
  if (varying.length < 2) return [];
  const data = varying[0]!.data.map((_, row) => listDatum(varying.flatMap((column) => column.data[row] ?? [])));
  return [{ name: `the list of ${varying.map(({ name }) => name).join(' and ')}`, data }];
}
