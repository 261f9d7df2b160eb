import type { Cli } from './command.js';

export function addGradingCommands(_cli: Cli): void {}
