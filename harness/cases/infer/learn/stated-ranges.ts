// Reads the ranges that a prompt states, such as "between 0 and 7", "at most 20 items" or "1 <= n <= 10^4".
import { wordsOf, type InputClues, type StatedRange } from './clues.js';

type Ends = [min: number, max: number];

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const NUMERAL = String.raw`-?\d+(?:[,_]\d{3})*(?:\.\d+)?(?:e\d+|(?: ?[*×·] ?10)?(?:\^|\*\*)\d+)?`;
const NUMBER = String.raw`(?<![\w-]|\d\.)(${NUMERAL}|${NUMBER_WORDS.join('|')})(?![\w^]|,\d{3}|\.\d| ?[*×·/+] ?\w)`;
const NOT = String.raw`\b(?:no|not|never|cannot)(?: \w+)?`;
const MORE = '(?:(?:more|greater|larger|bigger|higher|longer) than|above|over|exceeds?)';
const LESS = '(?:(?:less|fewer|smaller|lower|shorter) than|below|under)';
/** Moves the end of a range such as `n < 10` inside it, also for numbers with decimals. */
const STEP = 1e-6;

/** Each phrase comes with the range that its numbers give. Where two phrases overlap, the earlier one is used. */
const PHRASES: [pattern: string, ends: (a: number, b: number, text: string) => Ends][] = [
  [
    String.raw`# ?<=? ?[a-z][\w.,()[\] ]*? ?<=? ?#`,
    (a, b, text) => [/^[^<]*<=/.test(text) ? a : a + STEP, /<=[^<]*$/.test(text) ? b : b - STEP],
  ],
  [String.raw`# ?<=? ?[a-z][\w.[\]]*`, (a, _b, text) => [text.includes('=') ? a : a + STEP, Infinity]],
  [String.raw`between #(?: \(?inclusive\)?)? and #`, (a, b) => [a, b]],
  [String.raw`#(?: (?:up to|to|through|until) | ?(?:\.{2,3}|–) ?)#`, (a, b) => [a, b]],
  [String.raw`(?<![\w.-])(\d+)-(\d+)(?![\w-]|\.\d| ?=)`, (a, b) => [a, b]],
  [String.raw`(?:range|interval|in) \[#, ?#[\])]`, (a, b, text) => [a, text.endsWith(')') ? b - STEP : b]],
  [`(?:at most|up to|maximum of|<=|${LESS} or equal to|${NOT} ${MORE}) ?#`, (a) => [-Infinity, a]],
  [`(?:at least|minimum of|>=|${MORE} or equal to|${NOT} ${LESS}) ?#`, (a) => [a, Infinity]],
  ['# or (?:less|fewer|below|under)', (a) => [-Infinity, a]],
  ['# or (?:more|greater|above|over)', (a) => [a, Infinity]],
  [`(?:\\b${LESS}|<) ?#`, (a) => [-Infinity, a - STEP]],
  [`(?:\\b${MORE}|(?<![=>-])>) ?#`, (a) => [a + STEP, Infinity]],
  [
    String.raw`(?<=\b(?:is|are|be|a|two|(?<!number |sum |count )of) (?:always |all )?)(?:positive|non-?negative)`,
    (_a, _b, text) => [text === 'positive' ? STEP : 0, Infinity],
  ],
];

const ABOUT_LENGTH_BEFORE = /\b(length|len|size of)\b/;
const ABOUT_LENGTH_AFTER =
  /^ (\w+ )?(items?|elements?|entr(y|ies)|numbers|integers|values|characters?|letters?|digits?|words?|lines?|rows?)\b/;
const CONDITION = /\b(if|when|whether|unless|otherwise|example|instance|e\.g)\b/;
const ABOUT_RESULT =
  /\b(returns?|gives?|prints?|result|answer|output|stays?|keeps?)\b( +\S+){0,4} *$|\b(clamp|cap|limit)s?\b/;

function valueOf(text = '0'): number {
  if (NUMBER_WORDS.includes(text)) return NUMBER_WORDS.indexOf(text);
  const plain = text.replace(/[,_ ]/g, '');
  const [, sign, factor = '1', base, exponent] = /^(-?)(?:([\d.]+)[*×·])?([\d.]+)(?:\^|\*\*)(\d+)$/.exec(plain) ?? [];
  return base === undefined ? Number(plain) : Number(sign + factor) * Number(base) ** Number(exponent);
}

/** `names` are those of the parameters and their fields, and `constants` are the numbers in the reference's code. */
export function readRanges(prompt: string, names: string[], constants: number[]): StatedRange[] {
  const sentences = prompt
    .replace(/```[^]*?```/g, '\n\n')
    .split(/(?<!e\.g|\.)[.!?;](?=\s|$)|\n\s*(?:\n|[-*] |(?=@))|:\s*\n/)
    .map((sentence) => sentence.replace(/[`$]|(?<!\d ?)\*+|(?<=\d)\*+(?![ *]?\d)/g, '').replace(/\s+/g, ' '))
    .map((sentence) => sentence.replaceAll('≤', '<=').replaceAll('≥', '>=').replaceAll('−', '-'));
  return sentences.flatMap((sentence) => rangesIn(sentence, names.map(wordsOf), constants));
}

function rangesIn(sentence: string, names: string[], constants: number[]): StatedRange[] {
  const found: { start: number; end: number; ends: Ends }[] = [];
  for (const [pattern, endsOf] of PHRASES) {
    for (const match of sentence.matchAll(new RegExp(pattern.replaceAll('#', NUMBER), 'gi'))) {
      const [text, a, b] = match.map((part) => part.toLowerCase());
      const [start, end] = [match.index, match.index + text!.length];
      const ends = endsOf(valueOf(a), valueOf(b), text!);
      if (ends[0] <= ends[1] && found.every((other) => other.end <= start || other.start >= end))
        found.push({ start, end, ends });
    }
  }
  found.sort((a, b) => a.start - b.start);
  let about: string[] = [];
  return found.map(({ start, end, ends: [min, max] }, at) => {
    const lead = sentence.slice(found[at - 1]?.end ?? 0, start);
    const [own, rest] = [sentence.slice(start, end), sentence.slice(end)];
    // In "n is at least 1 and at most 9", the second range has the subject of the first.
    about = [namesIn(own, names), namesIn(lead, names), about].find(({ length }) => length > 0) ?? [];
    const isLength = ABOUT_LENGTH_BEFORE.test(lead + own) || ABOUT_LENGTH_AFTER.test(rest);
    // "Orders under 50 pay for postage" names a boundary that the reference tests for, and both sides need tests.
    const isBoundary =
      !Number.isFinite(max - min) &&
      constants.some((constant) => [min, max].some((each) => Math.abs(each - constant) <= 1)) &&
      !/positive|negative|[<>]/.test(own) &&
      !(about.length > 0 && /\b(is|are|be|has|have|and)\b[\w ]{0,10}$/.test(lead));
    const before = sentence.slice(0, start).toLowerCase();
    const isOfResult = ABOUT_RESULT.test(before) && !/\b(for|given|of)\b/.test(ABOUT_RESULT.exec(before)![0]);
    const isLimit = !isBoundary && !isOfResult && !CONDITION.test(before);
    return { min, max, of: isLength ? 'length' : 'value', about, isLimit };
  });
}

function namesIn(text: string, names: string[]): string[] {
  const words = ` ${wordsOf(text.replace(/\ba (?!and |is |must |<|>)/gi, ''))} `;
  return names.filter((name) =>
    [name, `${name}s`, name.replace(/(?<=..)s$/, '')].some((form) => words.includes(` ${form} `)),
  );
}

/**
 * Returns the narrowest limits that the prompt states for one place in the input. A limit counts only if every sample
 * obeys it, and if no other range starts there, as "60 to 69" does after "0 to 59".
 */
export function statedLimits(of: StatedRange['of'], [least, most]: Ends, { ranges, name }: InputClues): Ends {
  const own = ranges.filter((range) => range.of === of && (range.about.length === 0 || range.about.includes(name)));
  const limits = own.filter(({ isLimit }) => isLimit);
  const meet = (lower: StatedRange, upper: StatedRange): boolean =>
    lower.min < upper.min && lower.max < upper.max && upper.min >= lower.max && upper.min <= lower.max + 1;
  const floors = limits.filter((range) => range.min <= least && !own.some((other) => meet(other, range)));
  const tops = limits.filter((range) => range.max >= most && !own.some((other) => meet(range, other)));
  return [Math.max(...floors.map(({ min }) => min)), Math.min(...tops.map(({ max }) => max))];
}
