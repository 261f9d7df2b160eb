import { prompted } from '../node/ask.js';
import type { World } from '../world.js';
import { share } from './support/share.js';

interface Options {
  ask?: string;
  /** What an empty answer stands for. */
  value?: string;
}

export default (world: World): object => {
  function prompt(question?: string | Options, fallback?: string | Options): string | null {
    const options: Options = [question, fallback].find((argument) => typeof argument === 'object') ?? {};
    const text = typeof question === 'object' ? options.ask : question;
    return prompted(world, text, typeof fallback === 'string' ? fallback : options.value);
  }
  share(world, Object.assign(prompt, { hide: (question?: string) => prompt(question) }));
  return share(world, () => prompt);
};
