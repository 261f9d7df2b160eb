import { createRequire } from 'node:module';
import type { AST } from '@eslint-community/regexpp';
import type { Draw } from '../../model/draw.js';
import { LruMap } from '../../model/lru-map.js';
import { DIGITS, LOWER, times, UPPER } from '../values.js';
import { regexOf, type SchemaBounds } from './schema.js';

const PRINTABLE = [...`${LOWER}${UPPER}${DIGITS} !"#$%&'()*+,-./:;<=>?@[\\]^_\`{|}~`];
const OPEN_REPEATS = 8;
const MOST_OF_A_RANGE = 256;

const trees = new LruMap<string, AST.Pattern>(1_000);
const alphabets = new WeakMap<AST.Node, string[]>();

interface PatternState {
  draw: Draw;
  flags: string;
  /** How many more times than its least a `*` or `+` may repeat. */
  room: number;
  groups: Map<AST.Node, string>;
}

/** Draws a string for a pattern. The caller must check lookarounds and the length. */
export function drawMatch(pattern: string, [min, max]: SchemaBounds, draw: Draw): string {
  const { flags } = regexOf(pattern);
  const longest = Math.min(max, 1000, Number.isFinite(max) ? max : min + OPEN_REPEATS);
  const room = draw.pick([Math.min(longest, OPEN_REPEATS), longest]);
  const text = drawNode(treeOf(pattern, flags), { draw, flags, room, groups: new Map() });
  // A pattern without anchors matches part of a string, so more may follow.
  return text + times(min - [...text].length, () => draw.pick([...LOWER])).join('');
}

function treeOf(pattern: string, flags: string): AST.Pattern {
  if (!trees.has(pattern)) {
    // The parser is loaded on first use, because few questions have a pattern.
    const { RegExpParser } = createRequire(import.meta.url)(
      '@eslint-community/regexpp',
    ) as typeof import('@eslint-community/regexpp');
    trees.set(pattern, new RegExpParser().parsePattern(pattern, 0, pattern.length, { unicode: flags === 'u' }));
  }
  return trees.get(pattern)!;
}

function drawNode(node: AST.Pattern | AST.Element, state: PatternState): string {
  switch (node.type) {
    case 'Pattern':
    case 'Group':
    case 'CapturingGroup': {
      const { elements } = node.alternatives.length === 1 ? node.alternatives[0]! : state.draw.pick(node.alternatives);
      const text = elements.map((element) => drawNode(element, state)).join('');
      state.groups.set(node, text);
      return text;
    }
    case 'Quantifier': {
      const repeats = state.draw.int(node.min, Number.isFinite(node.max) ? node.max : node.min + state.room);
      // Repeats within repeats would multiply.
      const inner = { ...state, room: Math.min(state.room, OPEN_REPEATS - 2, Math.ceil(state.room / 1.5)) };
      return times(repeats, () => drawNode(node.element, inner)).join('');
    }
    case 'Character':
      return String.fromCodePoint(node.value);
    case 'Backreference':
      return [node.resolved].flat().reduce((text, group) => state.groups.get(group) ?? text, '');
    case 'Assertion':
      return '';
    default:
      return state.draw.pick(alphabetOf(node, state.flags));
  }
}

/** Returns the printable ASCII characters that a class matches, and any others that it names. */
function alphabetOf(node: AST.Element, flags: string): string[] {
  if (!alphabets.has(node)) {
    const named = node.type === 'CharacterClass' && !node.negate ? node.elements.flatMap(namedCharacters) : [];
    const matcher = new RegExp(`^${node.raw}$`, flags);
    const matching = (characters: string[]): string[] => characters.filter((character) => matcher.test(character));
    const usual = matching([...new Set([...PRINTABLE, ...named])]);
    const alphabet = usual.length > 0 ? usual : matching(times(0x3000, (code) => String.fromCodePoint(code)));
    alphabets.set(node, alphabet.length > 0 ? alphabet : ['']);
  }
  return alphabets.get(node)!;
}

function namedCharacters(element: AST.CharacterClassElement): string[] {
  if (element.type === 'Character') return [String.fromCodePoint(element.value)];
  if (element.type !== 'CharacterClassRange') return [];
  const size = Math.min(element.max.value - element.min.value + 1, MOST_OF_A_RANGE);
  return times(size, (offset) => String.fromCodePoint(element.min.value + offset));
}
