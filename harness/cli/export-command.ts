import type { Cli } from './command.js';

export function addExportCommand(_cli: Cli): void {}
