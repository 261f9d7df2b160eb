import type { Cli } from './command.js';

export function addPrecheckCommand(_cli: Cli): void {}
