import type { Action, Call } from './case.js';
import { counted, cutText, isIdentifier, quote } from './show-text.js';
import { showArguments } from './show-value.js';
import type { Subject } from './spec.js';

const ROOM = 4_000;

/** Words that a class's name may turn into, and that a variable may not be called. */
const RESERVED =
  /^(await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|eval|export|false|finally|for|function|if|import|in|interface|let|new|null|package|private|protected|public|return|static|super|switch|this|throw|true|try|var|void|while|with|yield|arguments)$/;

/** A case's input as code that a student can paste; for a program its file, and for a suite the test's name. */
export function showCall(subject: Subject | undefined, call: Call, instance = instanceName(subject)): string {
  switch (call.kind) {
    case 'function':
      return `${nameOf(subject)}(${showArguments(call.args)})`;
    case 'code':
      return cutText(call.code.trim(), ROOM);
    case 'class': {
      const creation = `const ${instance} = new ${nameOf(subject)}(${showArguments(call.args, ROOM / 2)});`;
      return [creation, ...lastLines(call.actions.map((action) => statement(instance, action)))].join('\n');
    }
    case 'program':
      return nameOf(subject);
    case 'suite':
      return cutText(call.name, ROOM);
  }
}

/** One action as an expression, or a wait as a comment. */
export function showAction(subject: Subject | undefined, action: Action): string {
  return actionOn(instanceName(subject), action);
}

function actionOn(instance: string, action: Action): string {
  if (action.kind === 'wait') return `// wait ${action.ms} ms`;
  if (action.kind === 'get') return instance + showMember(action.member);
  return `${instance}${showMember(action.method)}(${showArguments(action.args, ROOM / 4)})`;
}

/** `.name`, or `['a name']`. */
export function showMember(name: string): string {
  const shown = cutText(name, 100);
  return isIdentifier(shown) ? `.${shown}` : `[${quote(shown)}]`;
}

function statement(instance: string, action: Action): string {
  return actionOn(instance, action) + (action.kind === 'wait' ? '' : ';');
}

/** A sequence that is too long loses its beginning, since a difference is at its end. */
function lastLines(lines: string[]): string[] {
  let first = lines.length;
  for (let left = ROOM; first > 0 && left > 0;) left -= lines[--first]!.length + 1;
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
