// Shows texts, values and calls as a student would write them in TypeScript.
import type { Action, Call } from './case.js';
import type { Subject } from './spec.js';
import { childrenOf, isTagged, membersOf, type TaggedValue, type Value } from './value.js';

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\', "'": "\\'" };

/** Quotes, backslashes, and whatever cannot be seen or told from a space. */
const NEEDS_ESCAPE = /['\\\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]|(?! )\p{Zs}/gu;

function escapeCharacter(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return ESCAPES[character] ?? (hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, '0')}`);
}

/** A string literal. */
export function quote(text: string): string {
  return `'${text.replace(NEEDS_ESCAPE, escapeCharacter)}'`;
}

export function isIdentifier(name: string): boolean {
  return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name);
}

/** "1 item", "2,000 items". */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

/** A size such as "1.5 MB". It is rounded up, so that a size past a limit never looks equal to the limit. */
export function inMegabytes(bytes: number): string {
  return `${Math.ceil((bytes / 2 ** 20) * 10) / 10} MB`;
}

/** About `room` characters of a text, among them the one at `focus`. An ellipsis stands for what is left out. */
export function cutText(text: string, room: number, focus = 0): string {
  if (text.length <= room) return text;
  const start = focus < room * 0.75 ? 0 : Math.floor(focus - room / 2);
  const end = start + room;
  const kept = text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, '');
  return `${start > 0 ? '…' : ''}${kept}${end < text.length ? '…' : ''}`;
}

/**
 * The path to a part that must not be cut: at each level an index into `childrenOf`, and in a string an offset.
 */
export type Focus = readonly number[];

const ROOM = 2_000;
const LEAST_ROOM = 40;
/** This much room is reserved for the note that says how many items were left out. */
const NOTE_ROOM = 20;
const NEIGHBOURS = 2;
const FOCUS_LEVELS = 6;

/** A value that holds others. Each of its `length` parts is made of `width` children. */
interface Container {
  open: string;
  close: string;
  length: number;
  width?: number;
  part(index: number, room: number, focus?: Focus): string;
}

/** A value as TypeScript, cut to about `room` characters. */
export function showValue(value: Value, focus: Focus = [], room = ROOM): string {
  const fromStart = render(value, room);
  if (focus.length === 0 || (fromStart.length < room && !fromStart.includes('…'))) return fromStart;
  const outerLevels = focus.slice(0, -FOCUS_LEVELS);
  const inner = outerLevels.reduce<Value>((outer, index) => childrenOf(outer)[index] ?? null, value);
  const note = outerLevels.length > 0 ? `/* ${counted(outerLevels.length, 'level')} down */ ` : '';
  return note + render(inner, room / 4, focus.slice(-FOCUS_LEVELS));
}

/** What stands between the brackets of a call. A long argument does not crowd out the later ones. */
export function showArguments(args: Value[], room = 2 * ROOM): string {
  const whole = render(args, room).slice(1, -1);
  if (!whole.includes('…')) return whole;
  const shares = args.slice(0, room / LEAST_ROOM).map((arg) => render(arg, room / args.length));
  return [...shares, ...(shares.length < args.length ? ['…'] : [])].join(', ');
}

function render(value: Value, room: number, focus?: Focus): string {
  if (typeof value === 'string') return renderString(value, Math.max(room, LEAST_ROOM), focus?.[0]);
  if (Array.isArray(value)) return renderParts(list('[', value, ']'), room, focus);
  if (!isTagged(value)) return String(value);
  const shape = shapeOf(value);
  return typeof shape === 'string' ? cutText(shape, Math.max(room, LEAST_ROOM)) : renderParts(shape, room, focus);
}

function renderString(text: string, room: number, focus?: number): string {
  const literal = quote(cutText(text, room, focus));
  // An escape is up to nine times as long as its character.
  return literal.length > 2 * room ? quote(cutText(text, Math.ceil(room / 5), focus)) : literal;
}

function renderParts(container: Container, room: number, focus: Focus = []): string {
  const { open, close, length, width = 1 } = container;
  const [child, ...deeper] = focus;
  const focused = child === undefined ? -1 : Math.floor(child / width);
  const first = Math.max(0, Math.min(focused, length) - NEIGHBOURS);
  const parts = first > 0 ? [`/* …${counted(first, 'item')} */`] : [];
  let left = room - open.length - close.length;
  let index = first;
  for (; index < length && (left > 0 || index <= focused); index++) {
    const share = index < focused ? LEAST_ROOM : left - (index < length - 1 ? NOTE_ROOM : 0);
    const part = container.part(index, share, index === focused ? deeper : undefined);
    parts.push(part);
    left -= part.length + 2;
  }
  if (index < length) parts.push(`/* …${counted(length - index, 'more item')} */`);
  return parts.length === 0 ? open.trimEnd() + close.trimStart() : open + parts.join(', ') + close;
}

function list(open: string, items: Value[], close: string): Container {
  return { open, close, length: items.length, part: (index, room, focus) => render(items[index]!, room, focus) };
}

function showKey(name: string): string {
  if (name === '__proto__') return `['__proto__']`;
  return name.length <= 200 && isIdentifier(name) ? name : renderString(name, 200);
}

function shapeOf(value: TaggedValue): string | Container {
  switch (value.kind) {
    case 'object': {
      const members = membersOf(value);
      const part: Container['part'] = (index, room, focus) => {
        const key = showKey(members[index]![0]);
        return `${key}: ${render(members[index]![1], room - key.length - 2, focus)}`;
      };
      const open = value.className ? `${cutText(value.className, LEAST_ROOM)} { ` : '{ ';
      return { open, close: ' }', length: members.length, part };
    }
    case 'map': {
      const part: Container['part'] = (index, room, focus) => {
        const key = render(value.entries[index]![0], room / 2);
        return `[${key}, ${render(value.entries[index]![1], room - key.length - 4, focus)}]`;
      };
      return { open: 'new Map([', close: '])', length: value.entries.length, width: 2, part };
    }
    case 'set':
      return list('new Set([', value.items, '])');
    case 'typed-array':
      if (value.type === 'Buffer') return list('Buffer.from([', value.items, '])');
      if (value.type === 'ArrayBuffer') return list('new Uint8Array([', value.items, ']).buffer');
      return list(`new ${cutText(value.type, LEAST_ROOM)}([`, value.items, '])');
    case 'iterator':
      return list('[', value.items, value.more ? ' /* and more */].values()' : '].values()');
    case 'undefined':
      return 'undefined';
    case 'number':
      return value.text;
    case 'bigint':
      return `${value.text}n`;
    case 'symbol':
      // The sandbox gives this symbol for a method that returns its own object.
      if (value.description === 'this') return 'this';
      return `Symbol(${value.description && quote(value.description)})`;
    case 'function':
      return value.name ? `[Function ${value.name}]` : '[Function]';
    case 'date':
      return `new Date(${showTime(value.time)})`;
    case 'regexp':
      return `/${value.source}/${value.flags}`;
    case 'error':
      return `new ${value.name}(${quote(value.message)})`;
    case 'cycle':
      return `[Circular, ${counted(value.up, 'level')} up]`;
    case 'opaque':
      return `[${value.type}]`;
    case 'expression':
      return value.code;
  }
}

function showTime(time: number | null): string {
  const date = new Date(time ?? NaN);
  return Number.isNaN(date.getTime()) ? 'NaN' : quote(date.toISOString());
}

const CALL_ROOM = 4_000;

/** Words that a class's name may turn into, and that a variable may not be called. */
const RESERVED =
  /^(await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|eval|export|false|finally|for|function|if|import|in|interface|let|new|null|package|private|protected|public|return|static|super|switch|this|throw|true|try|var|void|while|with|yield|arguments)$/;

/** A case's input as code that a student can paste; for a program its file, and for a suite the test's name. */
export function showCall(subject: Subject | undefined, call: Call, instance = instanceName(subject)): string {
  switch (call.kind) {
    case 'function':
      return `${nameOf(subject)}(${showArguments(call.args)})`;
    case 'code':
      return cutText(call.code.trim(), CALL_ROOM);
    case 'class': {
      const creation = `const ${instance} = new ${nameOf(subject)}(${showArguments(call.args, CALL_ROOM / 2)});`;
      const lines = call.actions.map((each) => showAction(subject, each, instance) + (each.kind === 'wait' ? '' : ';'));
      return [creation, ...lastLines(lines)].join('\n');
    }
    case 'program':
      return nameOf(subject);
    case 'suite':
      return cutText(call.name, CALL_ROOM);
  }
}

/** One action as an expression, or a wait as a comment. */
export function showAction(subject: Subject | undefined, action: Action, instance = instanceName(subject)): string {
  if (action.kind === 'wait') return `// wait ${action.ms} ms`;
  if (action.kind === 'get') return instance + showMember(action.member);
  return `${instance}${showMember(action.method)}(${showArguments(action.args, CALL_ROOM / 4)})`;
}

/** `.name`, or `['a name']`. */
export function showMember(name: string): string {
  const shown = cutText(name, 100);
  return isIdentifier(shown) ? `.${shown}` : `[${quote(shown)}]`;
}

/** A sequence that is too long loses its beginning, since a difference is at its end. */
function lastLines(lines: string[]): string[] {
  let first = lines.length;
  for (let left = CALL_ROOM; first > 0 && left > 0;) left -= lines[--first]!.length + 1;
  return first === 0 ? lines : [`// …${counted(first, 'earlier line')}`, ...lines.slice(first)];
}

function nameOf(subject: Subject | undefined): string {
  if (!subject) return 'solution';
  return subject.kind === 'program' ? subject.file : subject.name;
}

/** `Stack` gives `stack`, and `LRUCache` gives `lruCache`. */
function instanceName(subject: Subject | undefined): string {
  const className = nameOf(subject);
  const name = className.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (capitals) => capitals.toLowerCase());
  return name === className || RESERVED.test(name) ? 'instance' : name;
}
