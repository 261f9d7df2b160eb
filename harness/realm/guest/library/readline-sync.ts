import { ask } from '../node/ask.js';
import type { RealmRuntime } from '../runtime.js';
import { type AnswerOptions, fillIn, guideTo, keysOf, listOf, matches, meaningOf } from './support/answer-rules.js';
import { share, unsupported } from './support/share.js';

const DEFAULTS: AnswerOptions = { prompt: '> ', limitMessage: 'Input another, please.$<( [)limit(])>' };
const MENU_KEYS = [...'123456789abcdefghijklmnopqrstuvwxyz'];
const UNSUPPORTED = 'questionEMail questionNewPassword questionPath promptCL promptCLLoop promptSimShell';

function askLine(runtime: RealmRuntime, query: unknown, options: AnswerOptions): string | boolean {
  const limit = listOf(options.limit);
  const values = {
    limit: guideTo(limit.filter((pattern) => Object(pattern) !== pattern).map(String)),
    defaultInput: options.defaultInput ?? '',
  };
  for (;;) {
    const typed = ask(runtime, fillIn(String(query ?? ''), values));
    const answer = (options.keepWhitespace ? typed : typed.trim()) || String(options.defaultInput ?? '');
    if (limit.length === 0 || matches(answer, limit, options)) return meaningOf(answer, options);
    if (options.limitMessage) runtime.print(`${fillIn(options.limitMessage, { ...values, lastInput: answer })}\n`);
  }
}

/** A key is the first character of a line. One that is not allowed is passed over unseen, as at a terminal. */
function askKey(runtime: RealmRuntime, query: unknown, options: AnswerOptions): string {
  const keys = keysOf(options.limit);
  runtime.print(fillIn(String(query ?? ''), { limit: guideTo(keys) }));
  for (;;) {
    const key = (runtime.readLine() ?? runtime.endOfInput()).slice(0, 1);
    if (keys.length > 0 && !matches(key, keys, options)) continue;
    runtime.echo(key);
    return key;
  }
}

function withGuide(query: string, guide: string, options: AnswerOptions | undefined): string {
  return options?.guide === false || query === ''
    ? query
    : `${query.trimEnd().replace(/:$/, '').trimEnd()} [${guide}]: `;
}

function keyInSelect(runtime: RealmRuntime, items: unknown[], query: string, options: AnswerOptions = {}): number {
  const menu = items.map((item, index) => [MENU_KEYS[index]!, String(item).trim()] as const);
  if (options.cancel !== false) menu.push(['0', typeof options.cancel === 'string' ? options.cancel.trim() : 'CANCEL']);
  const lines = menu.map(([key, label]) => `[${key}] ${label}\n`).join('');
  const limit = menu.map(([key]) => key);
  return MENU_KEYS.indexOf(
    askKey(runtime, `\n${lines}\n${withGuide(query, '$<limit>', options)}`, { limit }).toLowerCase(),
  );
}

export default (runtime: RealmRuntime): object => {
  let defaults = DEFAULTS;
  runtime.on('reset', () => (defaults = DEFAULTS));

  const question = (query?: unknown, options?: AnswerOptions): string | boolean =>
    askLine(runtime, query, { ...defaults, ...options });
  const prompt = (options?: AnswerOptions): string | boolean => question(options?.prompt ?? defaults.prompt, options);
  const questionNumber = (parse: (text: string) => number) => (query?: unknown, options?: AnswerOptions) => {
    const limit = (answer: string): boolean => !Number.isNaN(parse(answer));
    return parse(String(question(query, { limitMessage: 'Input valid number, please.', ...options, limit })));
  };
  const yesOrNo =
    (limit: string | null) =>
    (query = 'Are you sure? ', options?: AnswerOptions) => {
      const key = askKey(runtime, withGuide(query, 'y/n', options), { limit }).toLowerCase();
      return key === 'y' || key === 'n' ? key === 'y' : '';
    };

  return share(runtime, {
    question,
    questionInt: questionNumber((text) => parseInt(text, 10)),
    questionFloat: questionNumber(parseFloat),
    prompt,
    promptLoop(handle: (answer: unknown) => unknown, options?: AnswerOptions) {
      while (!handle(prompt(options))) continue;
    },
    keyIn: (query?: unknown, options: AnswerOptions = {}) => meaningOf(askKey(runtime, query, options), options),
    keyInYN: yesOrNo(null),
    keyInYNStrict: yesOrNo('yn'),
    keyInPause(query = 'Continue...', options?: AnswerOptions) {
      askKey(runtime, options?.guide === false || query === '' ? query : `${query.trimEnd()} (Hit any key)`, {});
    },
    keyInSelect: (items: unknown[], query = 'Choose one from list: ', options?: AnswerOptions) =>
      keyInSelect(runtime, items, query, options),
    setDefaultOptions: (options?: AnswerOptions) => ({ ...(defaults = { ...defaults, ...options }) }),
    ...unsupported(runtime, 'readline-sync', UNSUPPORTED),
  });
};
