import type { Cli } from './command.js';

export function addRunCommand(_cli: Cli): void {}
