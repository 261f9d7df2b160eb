import type { Cli } from './command.js';

export function addValidateCommand(_cli: Cli): void {}
