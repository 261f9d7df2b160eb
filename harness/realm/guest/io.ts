// A case's input, output and files.
import type { Case } from '../../model/case.js';
import type { Observation } from '../../model/observation.js';
import type { EndOfInput } from '../protocol.js';
import { config } from './config.js';
import { refusal } from './errors.js';
import { endingSoFar, halt, stop } from './meter.js';
import { append, keys, mapList } from './primordials.js';

/** How much is kept of printing that is not compared: enough for a hint to say "you printed it". */
const UNCOMPARED_CHARACTERS = 2_000;

type PrintedRange = [start: number, end: number];

class Io {
  printed = '';
  readonly echoes: PrintedRange[] = [];
  readonly bySolution: PrintedRange[] = [];
  uncomparedLeft = UNCOMPARED_CHARACTERS;
  position = 0;
  ranOut = false;
  files: Map<string, string> | undefined;

  /** Without an input, a file is being loaded. */
  constructor(
    readonly input?: Case,
    readonly atEnd?: EndOfInput,
    readonly givenFiles = input?.files ?? {},
  ) {}
}

/** Input from and output to a person, in place of a case's fixed input and recorded output. */
export interface LiveIo {
  print(text: string): void;
  echo(answer: string): void;
  readLine(): string | null;
}

let liveIo: LiveIo | undefined;
let io = new Io();
let isTestPrinting = false;
const endsOfInput = new WeakSet<object>();

/** A file's top level has no input, but it may read the case's files. */
export function startLoading(files?: Case['files']): void {
  io = new Io(undefined, undefined, files);
  isTestPrinting = false;
}

export function attach(input: Case, atEnd?: EndOfInput): void {
  io = new Io(input, atEnd);
  isTestPrinting = false;
}

/** Output and changes to files are not recorded until the returned function is called. */
export function pauseRecording(): () => void {
  const paused = io;
  io = new Io(paused.input);
  return () => void (io = paused);
}

/** This is never undone, since a live job is the last job of its process. */
export function attachLive(given: LiveIo): void {
  liveIo = given;
}

export function isLoading(): boolean {
  return io.input === undefined;
}

export function isPrinting(): boolean {
  if (isLoading() || endingSoFar()) return false;
  return config.comparesOutput || isTestPrinting || io.uncomparedLeft > 0;
}

/** Whatever `work` prints is the test's own, and not the solution's. */
export function printingAsTest<Result>(work: () => Result): Result {
  const before = isTestPrinting;
  isTestPrinting = true;
  try {
    return work();
  } finally {
    isTestPrinting = before;
  }
}

function extend(spans: PrintedRange[], start: number): void {
  const last = spans[spans.length - 1];
  if (last?.[1] === start) last[1] = io.printed.length;
  else append(spans, [start, io.printed.length]);
}

export function print(text: string): void {
  if (!isPrinting()) return;
  if (liveIo) return liveIo.print(text);
  const start = io.printed.length;
  const isCompared = config.comparesOutput || isTestPrinting;
  const room = isCompared
    ? config.limits.outputKb * 1024 + UNCOMPARED_CHARACTERS - io.uncomparedLeft - start
    : io.uncomparedLeft;
  const kept = text.length > room ? text.slice(0, room) : text;
  io.printed += kept;
  if (!isCompared) io.uncomparedLeft -= kept.length;
  if (!isTestPrinting && io.input?.call.kind === 'code') extend(io.bySolution, start);
  if (isCompared && kept !== text) stop('output');
}

export function echo(answer: string): void {
  if (liveIo) return liveIo.echo(answer);
  const start = io.printed.length;
  print(`${answer}\n`);
  if (io.printed.length > start) append(io.echoes, [start, io.printed.length]);
}

/** Gives a function that reads what has been printed since this call. Each test of a suite may print as much as a case. */
export function watchPrinting(): () => string {
  const start = io.printed.length;
  io.uncomparedLeft = UNCOMPARED_CHARACTERS;
  return () => io.printed.slice(start, start + UNCOMPARED_CHARACTERS);
}

export function printedLength(): number {
  return io.printed.length;
}

function unread(): string {
  if (!io.input) return halt({ kind: 'out-of-input' });
  return io.input.stdin ?? '';
}

export function readLine(): string | null {
  const text = unread();
  if (liveIo) return liveIo.readLine();
  const start = io.position;
  if (start >= text.length) return null;
  const lineBreak = text.indexOf('\n', start);
  const end = lineBreak < 0 ? text.length : lineBreak;
  io.position = end + 1;
  return text.slice(start, text[end - 1] === '\r' ? end - 1 : end);
}

export function readRest(): string {
  let rest = unread().slice(io.position);
  if (liveIo) for (let line; (line = liveIo.readLine()) !== null;) rest += `${line}\n`;
  io.position += rest.length;
  return rest;
}

/** Code may catch this once, to finish its work. If it asks for input again, it is retrying in a loop, and is halted. */
export function endOfInput(): never {
  const isFinal = io.ranOut || io.atEnd === 'stops' || isLoading();
  io.ranOut = true;
  if (isFinal) halt({ kind: 'out-of-input' });
  const error = refusal('There is no more input.');
  endsOfInput.add(error);
  throw error;
}

export function noAnswer(): null {
  if (io.ranOut || io.atEnd !== 'gives-null') endOfInput();
  io.ranOut = true;
  return null;
}

export function isEndOfInput(thrown: unknown): boolean {
  return endsOfInput.has(thrown as object);
}

const tidyName = (name: string): string => name.replace(/^(\.\/)+/, '');

export function files(): Map<string, string> {
  const given = io.givenFiles;
  return (io.files ??= new Map(mapList(keys(given), (name) => [tidyName(name), given[name] ?? ''])));
}

export function hasUsedFiles(): boolean {
  return io.files !== undefined;
}

function written(after: Map<string, string>): Observation['written'] {
  const before = new Map(Object.entries(io.givenFiles).map(([name, text]) => [tidyName(name), text]));
  const changes = [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .sort()
    .map((name) => [name, after.get(name) ?? null] as const);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

export function noteEffects(seen: Partial<Observation>): void {
  seen.printed = io.printed;
  if (io.echoes.length > 0) seen.echoes = io.echoes;
  if (io.input?.call.kind === 'code') seen.printedBySolution = io.bySolution;
  if (io.files) seen.written = written(io.files);
  if (io.ranOut) seen.ranOutOfInput = true;
}
