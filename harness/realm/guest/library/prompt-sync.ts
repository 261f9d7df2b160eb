import { prompted } from '../node/ask.js';
import type { RealmRuntime } from '../runtime.js';
import { share } from './support/share.js';

interface PromptOptions {
  ask?: string;
  /** What an empty answer stands for. */
  value?: string;
}

export default (runtime: RealmRuntime): object => {
  function prompt(question?: string | PromptOptions, fallback?: string | PromptOptions): string | null {
    const options: PromptOptions = [question, fallback].find((argument) => typeof argument === 'object') ?? {};
    const text = typeof question === 'object' ? options.ask : question;
    return prompted(runtime, text, typeof fallback === 'string' ? fallback : options.value);
  }
  share(runtime, Object.assign(prompt, { hide: (question?: string) => prompt(question) }));
  return share(runtime, () => prompt);
};
