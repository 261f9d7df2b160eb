import type { Cli } from './command.js';

export function addPostCommand(_cli: Cli): void {}
