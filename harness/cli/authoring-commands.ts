import type { Cli } from './command.js';

export function addAuthoringCommands(_cli: Cli): void {}
