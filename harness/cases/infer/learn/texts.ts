// This file learns what kind of string the samples are: one of a few words, a number, a format, a list, or free text.
import { groupBy } from '../../../model/group-by.js';
import { keyOf } from '../../values.js';
import { decode, splitRuns } from '../shapes/codecs.js';
import { choice, coded, tupleOf, union, type Codec, type Shape, type Trait } from '../shapes/shape.js';
import { CLOSERS, hasTrait, neighboursIn, OPENERS } from '../shapes/traits.js';
import { alikeSigns, learnAlphabet } from './alphabet.js';
import { inside, type InputClues } from './clues.js';
import { isTextGrid, layoutOf, lengthsOf, noRepeats, sharedBy, sharedLength, sharedStep } from './lists.js';
import { learnNumber, withinStatedLimits } from './numbers.js';
import { learnRelations } from './relations.js';

const DEFAULT_SAMPLES = ['apple', 'fig', 'kiwi', 'mango'];
const SEPARATORS = ['; ', ';', ', ', ',', ' ', '\t', '|', '_', '-', '/', '.'];
/** These are the usual maximums of the parts of a date, a time or an address. */
const FIELD_TOPS = [12, 23, 31, 59, 99, 255];
const MOST_SLOTS = 24;

const isDigits = (run: string): boolean => /\d/.test(run);
const slotOf = (run: string): 'digits' | 'letters' => (isDigits(run) ? 'digits' : 'letters');

export function learnText(given: string[], clues: InputClues): Shape {
  const samples = given.length > 0 ? given : DEFAULT_SAMPLES;
  const filled = samples.filter((sample) => sample !== '');
  if (filled.length === 0) return choice(['']);
  const orEmpty = (shape?: Shape): Shape | undefined =>
    shape && filled.length < samples.length ? union([shape, choice([''])]) : shape;
  return (
    orEmpty(
      asWords(filled, clues) ?? asNumeral(filled, clues) ?? asFormat(filled, clues) ?? asTemplates(filled, clues),
    ) ??
    asSeparated(samples, clues) ??
    orEmpty(asFormats(filled, clues)) ??
    asCharacters(samples, clues)
  );
}

/** Recognises a fixed set of words: either the reference lists them, or the samples keep repeating them. */
function asWords(samples: string[], { constants }: InputClues): Shape | undefined {
  const shown = [...new Set(samples)];
  const listed = constants.groups.filter((group) => group.some((word) => shown.includes(word))).flat();
  const isListed = 2 * shown.filter((word) => listed.includes(word)).length >= shown.length;
  const isRepeated = samples.length >= 3 * shown.length || (samples.length >= 6 && samples.length >= 2 * shown.length);
  // Texts of one letter are often the shortest samples of longer ones.
  const isMixed = shown.some((word) => word.length > 1) && listed.every((word) => word.length === 1);
  if (isListed && !isMixed) return choice([...new Set([...shown, ...listed])]);
  return isRepeated ? choice(shown) : undefined;
}

function asNumeral(samples: string[], clues: InputClues): Shape | undefined {
  const isBinary = samples.every((sample) => /^[01]+$/.test(sample)) && samples.some((sample) => sample.length > 1);
  const width = samples.some((sample) => /^0\d/.test(sample)) ? samples[0]!.length : 0;
  const numbers = (codec: Codec): number[] | undefined => {
    const decoded = samples.map((sample) => decode(codec, sample));
    return decoded.every((each) => typeof each === 'number') ? decoded : undefined;
  };
  const roman = samples.some((sample) => sample.length > 1) && numbers({ kind: 'roman' });
  if (roman) {
    const range = { ...learnNumber(roman, clues), min: 1, max: 3999 };
    return coded({ kind: 'roman' }, withinStatedLimits(range, roman, clues));
  }
  // A long run of digits is an identifier, such as a card number or an ISBN, and not a quantity.
  const isShort = samples.every((sample) => sample.length <= 7);
  const decimal = !isBinary && isShort && numbers({ kind: 'numeral', width });
  if (!decimal) return undefined;
  const shape = learnNumber(decimal, clues);
  return coded({ kind: 'numeral', width }, width > 0 ? { ...shape, max: Math.min(shape.max, 10 ** width - 1) } : shape);
}

function formatOf(text: string): Extract<Codec, { kind: 'format' }> {
  const { fixed, runs } = splitRuns(text);
  return { kind: 'format', fixed, slots: runs.map(slotOf) };
}

/** Recognises samples with the same symbols in the same places, such as `12:30` or `ann@example.org`. */
function asFormat(samples: string[], clues: InputClues): Shape | undefined {
  const codec = formatOf(samples[0]!);
  const isPlainWords = !codec.slots.includes('digits') && codec.fixed.every((text) => text.trim() === '');
  const isOneRun = codec.slots.length < 2 && codec.fixed.join('') === '';
  if (isOneRun || (isPlainWords && !/\bname\b/.test(clues.name))) return undefined;
  if (codec.slots.length === 0 || codec.slots.length > MOST_SLOTS || new Set(samples).size < 2) return undefined;
  if (samples.some((sample) => keyOf(formatOf(sample)) !== keyOf(codec))) return undefined;
  return learnFormat(samples, clues);
}

/** Numbers among symbols, as in `(223) 456-7890` or `a=1&b=2`, follow a format. Each input keeps a sample's format. */
function asFormats(samples: string[], clues: InputClues): Shape | undefined {
  const isCode = (sample: string): boolean =>
    /\d/.test(sample) &&
    splitRuns(sample).runs.length > 1 &&
    (sample.length <= 3 || /[^\p{L}\d\s]|^\P{L}+$/u.test(sample));
  const isFree = (sample: string): boolean =>
    /\p{L}\W* \W*\p{L}/u.test(sample) || splitRuns(sample).runs.length > MOST_SLOTS;
  // Letters and digits that take each other's places, as in `#ff0080` and `#12ab34`, are characters of one kind.
  const areDigits = samples.every((sample) => /^(#|0x)[\da-f]+$/i.test(sample));
  if (areDigits || samples.some(isFree) || 3 * samples.filter(isCode).length < 2 * samples.length) return undefined;
  const groups = groupBy(samples, (sample) => keyOf(formatOf(sample)));
  return union([...groups.values()].map((group) => learnFormat(group, clues)));
}

function learnFormat(samples: string[], clues: InputClues): Shape {
  const codec = formatOf(samples[0]!);
  const rows = samples.map((sample) => splitRuns(sample).runs);
  const columns = codec.slots.map((_, at) => rows.map((row) => row[at]!));
  const items = columns.map((column) => learnSlot(column, codec.fixed, inside(clues)));
  const names = items.map((_, at) => String(at + 1));
  const tuple = tupleOf(items, names);
  const dates = learnRelations(rows, tuple, clues).filter(({ kind }) => kind === 'date');
  return coded(codec, { ...tuple, relations: dates });
}

function learnSlot(samples: string[], fixed: string[], clues: InputClues): Shape {
  if (new Set(samples).size === 1 && !/\d/.test(samples[0]!)) return choice([samples[0]!]);
  const isField = samples.every((sample) => /^\d{1,3}$/.test(sample)) && /[:.]|[-/].*[-/]/.test(fixed.join(''));
  // The groups of a telephone number keep their width.
  const { length } = samples[0]!;
  if (length >= 3 && samples.every((sample) => /^[1-9]\d{0,6}$/.test(sample) && sample.length === length)) {
    const numbers = learnNumber(samples.map(Number), clues);
    const [min, max] = [Math.max(numbers.min, 10 ** (length - 1)), Math.min(numbers.max, 10 ** length - 1)];
    return coded({ kind: 'numeral', width: 0 }, { ...numbers, min, max });
  }
  if (!isField) return asNumeral(samples, clues) ?? asWords(samples, clues) ?? asCharacters(samples, clues);
  const numbers = samples.map(Number);
  const width = samples.every((sample) => sample.length === samples[0]!.length) ? samples[0]!.length : 0;
  const max = FIELD_TOPS.find((top) => top >= Math.max(...numbers)) ?? Math.max(...numbers);
  // The parts of a time start at 0, except for the hours of a twelve-hour clock.
  const min = Math.min(...numbers, max > 12 && fixed.includes(':') ? 0 : 1);
  return coded({ kind: 'numeral', width }, { ...learnNumber(numbers, clues), min, max });
}

/**
 * Sums such as `3 4 + 2 *`, and commands such as `move 3 left`, have a grammar that a few samples cannot teach. So each
 * sample keeps its words and signs, and only its numbers change.
 */
function asTemplates(samples: string[], clues: InputClues): Shape | undefined {
  const isSum = samples.every((sample) => /^[\d\s()+*/-]+$/.test(sample)) && /[+*]/.test(samples.join(''));
  const templates = samples.map(splitRuns).filter(({ runs }) => runs.length <= MOST_SLOTS);
  if (!templates.some(({ runs }) => runs.length > 1) || !(isSum || areCommands(samples, clues))) return undefined;
  const numbers = samples.flatMap((sample) => splitRuns(sample).runs.filter(isDigits));
  const slot = numbers.every((run) => run.length === 1)
    ? asCharacters(numbers, clues)
    : learnText(numbers, inside(clues));
  const shapeOf = ({ fixed, runs }: (typeof templates)[number]): Shape => {
    const items = runs.map((run) => (isDigits(run) ? slot : choice([run])));
    const names = runs.map((_, at) => String(at + 1));
    return coded({ kind: 'format', fixed, slots: runs.map(slotOf) }, tupleOf(items, names));
  };
  return union(templates.map(shapeOf));
}

/** Recognises numbers among keywords, which are words that appear in several samples or in the reference's code. */
function areCommands(samples: string[], { constants }: InputClues): boolean {
  const runs = [...new Set(samples)].map((sample) => splitRuns(sample).runs);
  if (runs.length < 2 || !runs.every((each) => each.some(isDigits))) return false;
  const words = runs.flat().filter((run) => !isDigits(run));
  const isKeyword = (word: string): boolean =>
    word.length > 1 && [...runs, ...constants.groups].filter((each) => each.includes(word)).length > 1;
  const keywords = [...new Set(words)].filter(isKeyword);
  return (
    (separatorOf(samples) ?? ' ') === ' ' && 2 * words.filter((word) => keywords.includes(word)).length > words.length
  );
}

/** Recognises a list of words, lines or fields. */
function asSeparated(samples: string[], clues: InputClues): Shape | undefined {
  const separator = separatorOf(samples);
  if (separator === undefined) return undefined;
  const isEnded = samples.every((sample) => sample === '' || sample.endsWith(separator));
  const codec: Codec = { kind: 'separated', separator, ...(isEnded && { isEnded }) };
  const lists = samples.map((sample) => decode(codec, sample) as string[]);
  if (hasBalancedBrackets(samples) && !lists.flat().every((part) => hasTrait([...part], { kind: 'balanced' })))
    return undefined;
  const isRow = separator === '\n' ? layoutOf(lists).length > 0 : isTextGrid(lists) && !/[2-9]/.test(samples.join(''));
  const items = learnText(lists.flat(), { ...inside(clues), isRow });
  const [min, max] = lengthsOf(lists, 5, inside(clues));
  const isProse = separator === ' ' && !clues.isRow;
  const sides = { ...clues, isRow: isRow || clues.isRow };
  const traits = [
    ...(isProse ? [] : sharedLength(lists, sides)),
    ...(isRow ? sharedStep(lists, sides) : []),
    ...(isRow || (!isProse && items.kind === 'coded' && items.codec.kind === 'separated')
      ? layoutOf(lists, items)
      : []),
    ...(clues.depth === 0 && items.kind === 'coded' && items.codec.kind === 'numeral' ? noRepeats(lists, clues) : []),
  ];
  // A field that has parts of its own, such as the `5-7` of `1,5-7`, gets no more of them than a sample has.
  const most = lists.reduce((longest, { length }) => Math.max(longest, length), 0);
  const isField = clues.depth > 0 && !/\s/.test(separator);
  return coded(codec, { kind: 'list', items, min, max: isField ? Math.min(max, most) : max, traits });
}

/** A separator has to be the only sign between parts, or else common. A line break always is one. */
function separatorOf(samples: string[]): string | undefined {
  return samples.some((sample) => sample.includes('\n')) ? '\n' : SEPARATORS.find((each) => separates(each, samples));
}

function separates(separator: string, samples: string[]): boolean {
  const holders = samples.filter((sample) => sample.includes(separator));
  const parts = holders.flatMap((sample) => sample.split(separator));
  if (holders.length === 0 || parts.includes('')) return false;
  // The comma of "Hello, big world" is punctuation, and does not separate two fields.
  const isProse =
    separator !== ' ' && samples.some((sample) => sample.split(separator).some((part) => part.includes(' ')));
  if (isProse) return holders.length === samples.length && samples.length > 1 && !/[.!?]/.test(samples.join(''));
  return separator === ' ' || 2 * holders.length >= samples.length;
}

function hasBalancedBrackets(samples: string[]): boolean {
  const hasBrackets = samples.some((sample) => [...sample].some((character) => OPENERS.includes(character)));
  return hasBrackets && samples.every((sample) => hasTrait([...sample], { kind: 'balanced' }));
}

function asCharacters(samples: string[], clues: InputClues): Shape {
  const lists = samples.map((sample) => [...sample]);
  const characters = lists.flat();
  const items = learnAlphabet(characters, clues);
  const longest = lists.reduce((most, { length }) => Math.max(most, length), 0);
  // A text may be as short as one character, but a row of a grid must keep its width.
  const [min, max] = lengthsOf(lists, 8, clues, clues.isRow ? undefined : 1);
  const traits: Trait[] = [
    ...(longest >= 6 || clues.depth > 0 ? sharedLength(lists, clues) : []),
    ...sharedStep(lists, clues),
    ...(clues.widening === 'characters' ? [] : arrangement(lists, clues)),
    ...sought(lists, clues),
  ];
  if (hasBalancedBrackets(samples)) traits.push({ kind: 'balanced' });
  const zeroRules = [false, true].map((alone): Trait => ({ kind: 'no-leading-zero', alone }));
  if (items.values.includes('0')) traits.push(...sharedBy(lists, zeroRules).slice(0, 1));
  return coded({ kind: 'characters' }, { kind: 'list', items, min, max: longest === 1 ? 1 : max, traits });
}

/** If the reference searches for characters that every sample has, it may never check for -1. So inputs have them. */
function sought(lists: string[][], { constants: { names, groups } }: InputClues): Trait[] {
  if (!names.some((name) => /^(search|findIndex|indexOf|lastIndexOf)$/.test(name))) return [];
  const traits = groups.map((anyOf): Trait => ({ kind: 'holds', anyOf, soft: true }));
  return sharedBy(lists, traits);
}

/** Learns which characters may be neighbours. For example, two spaces in a row are drawn only if a sample has them. */
function arrangement(lists: string[][], clues: InputClues): Trait[] {
  const shown = [...new Set(lists.flat())];
  const alike = alikeSigns(shown, clues);
  const pairs = [...new Set(lists.flatMap((list) => neighboursIn(list, alike)))];
  const kinds = new Set(pairs.map((pair) => [...pair][1]!)).size - 1;
  const isSignsAlone =
    shown.every((character) => (OPENERS + CLOSERS).includes(character)) || !/[\p{L}\d\s]/u.test(shown.join(''));
  const isJumbled = pairs.length >= 0.75 * (kinds * kinds + 2 * kinds) && !shown.includes(' ');
  return kinds <= 1 || isSignsAlone || isJumbled ? [] : [{ kind: 'neighbours', pairs, alike }];
}
